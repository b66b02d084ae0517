import {
  builtIn,
  type Expression,
  firstOf,
  functionOf,
  imported,
  instanceOf,
  member,
  PROTOCOL,
  record,
  UNKNOWN,
  union,
} from "@vital/model";
import { squeezed } from "@vital/text";
import { asField, type Lowerer, lowerer } from "../facts/lowering.ts";
import { isCapitalised, lookUp, variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { BOOL } from "./built-ins.ts";
import { arrayOf } from "./frameworks/types.ts";

const DOTTED_NAME = /^(?:global::)?(?:[\p{L}_][\p{L}\p{N}_]*\.)*[\p{L}_][\p{L}\p{N}_]*$/u;

/** `Result` and `Result<T>` are different types. */
export const typeKey = (name: string, arity: number): string => (arity > 0 ? `${name}\`${arity}` : name);

export const qualify = (namespace: string, name: string): string => (namespace ? `${namespace}.${name}` : name);

/** Takes a name with any type arguments. `@` only lets a keyword be a name. */
export const nameOf = (node: SyntaxNode | undefined): string =>
  ((node?.type === "generic_name" ? node.first : node)?.text ?? "").replace(/^@/, "");

export const lastNameOf = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  node?.type.endsWith("qualified_name") ? node.field("name") : node;

export const typeArgumentsOf = (name: SyntaxNode | undefined, scope: Scope): Expression[] =>
  name?.child("type_argument_list")?.children.map((type) => lowerType(type, scope)) ?? [];

export function keyOfType(name: SyntaxNode | undefined): string {
  const list = name?.child("type_argument_list");
  return typeKey(nameOf(name), list ? list.children.length || list.text.split(",").length : 0);
}

/** The namespaces that a dotted name may spell, from each one around it. */
export function namespacesNamedBy(node: SyntaxNode | undefined, scope: Scope): Expression[] {
  const written = node && node.end - node.start < 200 ? squeezed(node.text) : "";
  if (written === "global") return [imported("")];
  if (!DOTTED_NAME.test(written)) return [];
  if (written.startsWith("global::")) return [imported(written.slice("global::".length))];
  const outers = scope.chain.flatMap(({ kind, qualifiedName }) => (kind === "class" ? [] : (qualifiedName ?? [])));
  // In an expression, a name in lower case is a variable's, unless the file's own namespace starts with it.
  const [first = ""] = written.split(".");
  const isOfValue = node?.parent?.type.endsWith("_access_expression");
  if (isOfValue && !isCapitalised(first) && !outers.includes(first)) return [];
  return outers.map((outer) => imported(qualify(outer, written)));
}

/** The declaration that a type's name means, without its type arguments. */
export function lowerTypeName(node: SyntaxNode | undefined, scope: Scope, suffix = ""): Expression {
  switch (node?.type) {
    case "identifier":
    case "generic_name":
      return lookUp(keyOfType(node).replace(/`|$/, `${suffix}$&`), node.start, scope);
    case "qualified_name":
    case "alias_qualified_name": {
      const key = keyOfType(node.field("name")) + suffix;
      const owners = [...namespacesNamedBy(node.first, scope), lowerTypeName(node.first, scope)];
      return firstOf(owners.map((owner) => member(owner, key)));
    }
    case "nullable_type":
      return lowerTypeName(node.first, scope);
    default:
      return UNKNOWN;
  }
}

/** An instance of a type. */
export const lowerType: Lowerer = lowerer({
  predefined_type: (node) => builtIn(node.text),
  array_type: (node, scope) => arrayOf(lowerType(node.field("type"), scope)),
  nullable_type: asField("type"),
  ref_type: asField("type"),
  scoped_type: asField("type"),
  pointer_type: asField("type"),
  tuple_type: (node, scope) =>
    tupleOf(node.children.map((part) => [part.field("name"), lowerType(part.field("type"), scope)])),
  default(node, scope): Expression {
    const name = lastNameOf(node);
    const typeArguments = typeArgumentsOf(name, scope);
    return libraryType(nameOf(name), typeArguments) ?? instanceOf(lowerTypeName(node, scope), typeArguments);
  },
});

export const tupleOf = (parts: [name: SyntaxNode | undefined, value: Expression][]): Expression =>
  record([
    ...parts.flatMap(([name, value], index) =>
      [String(index), variableKey(`Item${index + 1}`), ...(name ? [variableKey(name.text)] : [])].map(
        (key) => [key, value] as const,
      ),
    ),
    [PROTOCOL.rest, UNKNOWN],
  ]);

/** These take any number of type arguments, or stand for their only one. */
function libraryType(name: string, typeArguments: Expression[]): Expression | undefined {
  const last = typeArguments.at(-1);
  if (!last) return undefined;
  if (name === "Func") return functionOf({ parameters: typeArguments.slice(0, -1), returns: last });
  if (name === "Action" || name === "Predicate")
    return functionOf({ parameters: typeArguments, returns: name === "Action" ? UNKNOWN : BOOL });
  return name === "Nullable" || (name === "Expression" && last[0] === "function") ? last : undefined;
}

export const typeParametersOf = (node: SyntaxNode): readonly SyntaxNode[] =>
  node.child("type_parameter_list")?.children ?? [];

/** Gives the type variables, in order. */
export function bindTypeParameters(node: SyntaxNode, scope: Scope): Lazy[] {
  const clauses = node.childrenOfType("type_parameter_constraints_clause");
  return typeParametersOf(node).map((parameter) => {
    const name = nameOf(parameter.field("name"));
    const bounds =
      clauses.find(({ first }) => first?.text === name)?.children.flatMap((bound) => bound.field("type") ?? []) ?? [];
    for (const bound of bounds) visitType(bound, scope);
    return scope.bindTypeVariable(name, () => union(bounds.map((bound) => lowerType(bound, scope))));
  });
}

/** The grammar does not tell a type's name from a variable's, so whatever holds a type must say so. */
export function visitType(node: SyntaxNode | undefined, scope: Scope): void {
  if (!node) return;
  if (/^(identifier|generic_name|(alias_)?qualified_name)$/.test(node.type)) {
    scope.refer("type", () => lowerTypeName(node, scope));
    for (const type of lastNameOf(node)?.child("type_argument_list")?.children ?? []) visitType(type, scope);
  } else if (node.type === "tuple_type") for (const part of node.children) visitType(part.field("type"), scope);
  else visitType(node.field("type"), scope);
}
