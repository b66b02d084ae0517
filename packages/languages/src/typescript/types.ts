import {
  awaited,
  builtIn,
  constructed,
  contentsOf,
  type Entry,
  type Expression,
  imported,
  instanceOf,
  itemOf,
  member,
  PROTOCOL,
  parameterOf,
  record,
  resultOf,
  selfOf,
  tuple,
  UNKNOWN,
  union,
} from "@vital/model";
import { asAnyChild, asEitherBranch, asField, asFirstChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import type { Scope } from "../facts/scope.ts";
import { asOverloads, type Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { loadedSpecifier, memberName, unquoted } from "./nodes.ts";

/** The member of a type guard's result that says what it proves. */
export const GUARDED = "<guarded>";

const PRIMITIVES: ReadonlySet<string> = new Set(["string", "number", "boolean"]);
const PARAMETER_POSITIONS = [0, 1, 2];

const same = (type: Expression): Expression => type;

/** Built-in types that are worked out from their first argument. */
export const UTILITIES = new Map<string, (type: Expression) => Expression>([
  ...["Partial", "Required", "Readonly", "NonNullable", "NoInfer", "Pick", "Omit", "Exclude", "Extract"].map(
    (name) => [name, same] as const,
  ),
  ["Awaited", awaited],
  ["ReturnType", resultOf],
  ["InstanceType", constructed],
  ["Parameters", (type) => tuple(PARAMETER_POSITIONS.map((index) => parameterOf(type, index)))],
]);

export const knownOr = (type: Expression | undefined, otherwise: Lazy): Expression =>
  type && type !== UNKNOWN ? type : otherwise();

export const arrayOf = (element: Expression): Expression => builtIn("Array", element);

export const tupleOf = (items: Expression[]): Expression => tuple(items, arrayOf(union(items)));

/** The declaration that a type's name means, without its type arguments. */
export const lowerTypeName: Lowerer = lowerer({
  type_identifier: (node, scope) => scope.lookUp(node.text),
  identifier: (node, scope) => scope.lookUp(node.text),
  this: (node, scope) => scope.lookUp(node.text),
  generic_type: asFirstChild,
  instantiation_expression: asFirstChild,
  nested_type_identifier: (node, scope) => member(lowerTypeName(node.first, scope), node.last?.text ?? ""),
  nested_identifier: (node, scope) => member(lowerTypeName(node.first, scope), node.last?.text ?? ""),
  member_expression: (node, scope) => member(lowerTypeName(node.first, scope), node.last?.text ?? ""),
  default(node): Expression {
    const specifier = loadedSpecifier(node);
    return specifier ? imported(specifier) : UNKNOWN;
  },
});

/** An instance of a type. */
export const lowerType: Lowerer = lowerer({
  type_annotation: asFirstChild,
  type_predicate_annotation: asFirstChild,
  parenthesized_type: asFirstChild,
  readonly_type: asFirstChild,
  optional_type: asFirstChild,
  constraint: asFirstChild,
  default_type: asFirstChild,
  required_parameter: asField("type"),
  optional_parameter: asField("type"),
  predefined_type: ({ text }) => (PRIMITIVES.has(text) ? builtIn(text) : UNKNOWN),
  type_identifier: (node, scope) => instanceOf(lowerTypeName(node, scope)),
  nested_type_identifier: (node, scope) => instanceOf(lowerTypeName(node, scope)),
  member_expression: (node, scope) => instanceOf(lowerTypeName(node, scope)),
  generic_type: lowerGeneric,
  union_type: asAnyChild,
  intersection_type: asAnyChild,
  conditional_type: asEitherBranch,
  array_type: (node, scope) => arrayOf(lowerType(node.first, scope)),
  tuple_type: (node, scope) => tupleOf(node.children.map((item) => lowerType(item, scope))),
  lookup_type: (node, scope) => lowerLookUp(lowerType(node.first, scope), node.children[1]),
  type_query: (node, scope) => contentsOf(lowerTypeName(node.first, scope)),
  this_type: (_, { enclosingClass }) => (enclosingClass ? selfOf(enclosingClass.owner.expression) : UNKNOWN),
  // A shape adds to what the subject was, and so must not replace it.
  type_predicate: (node, scope) =>
    node.field("type")?.type === "object_type" ? UNKNOWN : record([[GUARDED, lowerType(node.field("type"), scope)]]),
  object_type: lowerObjectType,
});

export const typeArgumentsOf = (node: SyntaxNode, scope: Scope): Expression[] =>
  node.field("type_arguments")?.children.map((type) => lowerType(type, scope)) ?? [];

function lowerGeneric(node: SyntaxNode, scope: Scope): Expression {
  const name = node.first?.text ?? "";
  const typeArguments = typeArgumentsOf(node, scope);
  const utility = scope.find(name) ? undefined : UTILITIES.get(name);
  return utility ? utility(typeArguments[0] ?? UNKNOWN) : instanceOf(lowerTypeName(node, scope), typeArguments);
}

function lowerLookUp(owner: Expression, key: SyntaxNode | undefined): Expression {
  const literal = key?.type === "literal_type" ? key.first : undefined;
  return contentsOf(literal ? member(owner, unquoted(literal)) : itemOf(owner));
}

function lowerObjectType(node: SyntaxNode, scope: Scope): Expression {
  const mapped = mappedUnchanged(node);
  if (mapped) return lowerType(mapped, scope);
  const members = new Map<string, Expression[]>();
  for (const signature of node.children) {
    const written = signature.field("name");
    const name = protocolOf(signature) ?? (written && memberName(written));
    const value = scope.file.valueOfNode(signature) ?? lowerType(signature.field("type"), scope);
    if (name) members.set(name, [...(members.get(name) ?? []), value]);
  }
  return record([...members].map(([name, values]): Entry => [name, asOverloads(values)]));
}

/** The `T` of `{ [K in keyof T]?: T[K] }`. */
function mappedUnchanged({ first: signature }: SyntaxNode): SyntaxNode | undefined {
  const clause = signature?.type === "index_signature" ? signature.child("mapped_type_clause") : undefined;
  const [key, keys, renamed] = clause?.children ?? [];
  const source = keys?.type === "index_type_query" && !renamed ? keys.first : undefined;
  return source && signature?.last?.first?.text === `${source.text}[${key?.text}]` ? source : undefined;
}

/** The operator that a member with no name describes. */
export function protocolOf({ type }: SyntaxNode): string | undefined {
  if (type === "index_signature") return PROTOCOL.item;
  return type === "call_signature" || type === "construct_signature" ? PROTOCOL.call : undefined;
}

/** Gives the type variables, in order. One that nothing binds stands for its constraint, or else its default. */
export function bindTypeParameters(node: SyntaxNode, scope: Scope): Lazy[] {
  return (node.field("type_parameters")?.children ?? []).map((parameter) => {
    const name = parameter.field("name");
    const bound = parameter.field("constraint") ?? parameter.field("value");
    scope.visitChildren(parameter, name);
    return scope.bindTypeVariable(name?.text ?? "", () => lowerType(bound, scope));
  });
}
