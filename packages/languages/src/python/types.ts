import {
  builtIn,
  type Expression,
  functionOf,
  instanceOf,
  member,
  selfOf,
  shortName,
  tuple,
  UNKNOWN,
  union,
} from "@vital/model";
import { asAnyChild, asFirstChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";

/** Forms that are their first argument, as far as members go. */
const WRAPPERS: ReadonlySet<string> = new Set([
  "Optional",
  "Final",
  "ClassVar",
  "Annotated",
  "Required",
  "NotRequired",
  "ReadOnly",
  "InitVar",
  "Mapped",
  "Inject",
  "Injected",
  "FromDishka",
]);
const MAX_QUOTED = 500;
export const DOTTED_NAME = /[\p{L}_][\p{L}\p{N}_.]*/gu;

export function lowerDottedName(name: string, scope: Scope): Expression {
  const [first = "", ...rest] = name.split(".");
  return rest.reduce(member, scope.lookUp(first));
}

/** The class that a node names, without its type arguments. */
function lowerClassName(node: SyntaxNode | undefined, scope: Scope): Expression {
  if (node?.type === "type" || node?.type === "subscript" || node?.type === "generic_type") {
    return lowerClassName(node.first, scope);
  }
  return node?.type === "identifier" || node?.type === "attribute" ? lowerDottedName(node.text, scope) : UNKNOWN;
}

/** An instance of what an annotation names. */
export const lowerType: Lowerer = lowerer({
  type: asFirstChild,
  parenthesized_expression: asFirstChild,
  identifier: (node, scope) => lowerNamedType(node.text, scope),
  attribute: (node, scope) => lowerNamedType(node.text, scope),
  dotted_name: (node, scope) => lowerNamedType(node.text, scope),
  union_type: asAnyChild,
  binary_operator: asAnyChild,
  tuple: asAnyChild,
  generic_type: (node, scope) => lowerGeneric(node, node.child("type_parameter")?.children ?? [], scope),
  subscript: (node, scope) => lowerGeneric(node, node.fields("subscript"), scope),
  string: (node, scope) => lowerQuoted(node.child("string_content")?.text ?? "", scope),
  default: UNKNOWN,
});

function lowerNamedType(name: string, scope: Scope): Expression {
  if (shortName(name) === "Any") return UNKNOWN;
  if (shortName(name) !== "Self") return instanceOf(lowerDottedName(name, scope));
  const outer = scope.enclosingClass;
  return outer ? selfOf(outer.owner.expression) : UNKNOWN;
}

function lowerGeneric(node: SyntaxNode, parameters: readonly SyntaxNode[], scope: Scope): Expression {
  const name = node.first?.text ?? "";
  if (shortName(name) === "Callable") return lowerCallable(parameters, scope);
  const typeArguments = parameters.map((part) => lowerType(part, scope));
  // `tuple[int, ...]` has any length.
  return parameters.at(-1)?.text === "..." ? builtIn("tuple", ...typeArguments) : applied(name, typeArguments, scope);
}

function applied(name: string, typeArguments: Expression[], scope: Scope): Expression {
  const form = shortName(name);
  if (form === "Literal" || form === "Callable") return UNKNOWN;
  if (WRAPPERS.has(form)) return typeArguments[0] ?? UNKNOWN;
  if (form === "Union") return union(typeArguments);
  return /^[tT]uple$/.test(form) ? tupleOf(typeArguments) : instanceOf(lowerDottedName(name, scope), typeArguments);
}

export const tupleOf = (items: Expression[]): Expression => tuple(items, builtIn("tuple", union(items)));

function lowerCallable([takes, gives]: readonly SyntaxNode[], scope: Scope): Expression {
  const list = takes?.type === "type" ? takes.first : takes;
  const parameters = list?.type === "list" ? list.children.map((type) => lowerType(type, scope)) : [];
  return functionOf({ parameters, returns: lowerType(gives, scope) });
}

/** A base class, with its type arguments. It may also be any expression that gives a class. */
export function lowerBase(node: SyntaxNode, scope: Scope): Expression {
  const typeArguments = node.fields("subscript").map((part) => lowerType(part, scope));
  return instanceOf(lowerClassName(node, scope), typeArguments);
}

/** The names that may be a class's type variables: those that `Generic` lists, or else any that its bases are given. */
export function typeParametersOf(bases: SyntaxNode | undefined): SyntaxNode[] {
  const generics = bases?.children.filter(({ type }) => type === "subscript") ?? [];
  const listing = generics.find(({ first }) => /\b(Generic|Protocol)$/.test(first?.text ?? ""));
  const namesIn = (node: SyntaxNode): SyntaxNode[] =>
    node.type === "subscript" ? node.fields("subscript").flatMap(namesIn) : [node];
  return (listing ? [listing] : generics).flatMap(namesIn);
}

/** `Name: TypeAlias = …`, or a subscript that can only be a type's. */
export function isTypeAlias(annotation: SyntaxNode | undefined, value: SyntaxNode | undefined): boolean {
  if (annotation) return /\bTypeAlias"?$/.test(annotation.text);
  const name = value?.type === "subscript" ? shortName(value.first?.text ?? "") : "";
  return /^([A-Z][a-z]\w*|list|dict|set|tuple|type)$/.test(name);
}

/** A forward reference, such as `"Optional[Node]"` or `"Leaf | list[Tree]"`. It is text, so it has no tree. */
function lowerQuoted(text: string, scope: Scope): Expression {
  const tokens = text.slice(0, MAX_QUOTED).match(/[\p{L}_][\p{L}\p{N}_.]*|[[\],|]/gu) ?? [];
  const list = (): Expression[] => {
    const items: Expression[][] = [[]];
    for (let token = tokens.shift(); token && token !== "]"; token = tokens.shift()) {
      if (token === ",") items.push([]);
      else if (token === "[") list();
      else if (token !== "|") items.at(-1)?.push(named(token));
    }
    return items.map(union);
  };
  const named = (name: string): Expression => {
    if (tokens[0] !== "[") return name === "None" ? UNKNOWN : lowerNamedType(name, scope);
    tokens.shift();
    return applied(name, list(), scope);
  };
  return list()[0] ?? UNKNOWN;
}
