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
const UTILITIES = new Map<string, (type: Expression) => Expression>([
  ...["Partial", "Required", "Readonly", "NonNullable", "NoInfer", "Pick", "Omit", "Exclude", "Extract"].map(
    (name) => [name, same] as const,
  ),
  ["Awaited", awaited],
  ["ReturnType", resultOf],
  ["InstanceType", constructed],
  ["Parameters", (type) => tuple(PARAMETER_POSITIONS.map((index) => parameterOf(type, index)))],
]);

export const arrayOf = (element: Expression): Expression => builtIn("Array", element);

export const tupleOf = (items: Expression[]): Expression => tuple(items, arrayOf(union(items)));

/** The declaration that a type's name means, without its type arguments. */
export function lowerTypeName(node: SyntaxNode | undefined, scope: Scope): Expression {
  switch (node?.type) {
    case "type_identifier":
    case "identifier":
    case "this":
      return scope.lookUp(node.text);
    case "generic_type":
    case "instantiation_expression":
      return lowerTypeName(node.first, scope);
    case "nested_type_identifier":
    case "nested_identifier":
    case "member_expression":
      return member(lowerTypeName(node.first, scope), node.last?.text ?? "");
    default: {
      const specifier = loadedSpecifier(node);
      return specifier ? imported(specifier) : UNKNOWN;
    }
  }
}

/** An instance of a type. */
export function lowerType(node: SyntaxNode | undefined, scope: Scope): Expression {
  const lower = (part: SyntaxNode | undefined): Expression => lowerType(part, scope);
  switch (node?.type) {
    case "type_annotation":
    case "type_predicate_annotation":
    case "parenthesized_type":
    case "readonly_type":
    case "optional_type":
    case "constraint":
    case "default_type":
      return lower(node.first);
    case "required_parameter":
    case "optional_parameter":
      return lower(node.field("type"));
    case "predefined_type":
      return PRIMITIVES.has(node.text) ? builtIn(node.text) : UNKNOWN;
    case "type_identifier":
    case "nested_type_identifier":
    case "member_expression":
      return instanceOf(lowerTypeName(node, scope));
    case "generic_type":
      return lowerGeneric(node, scope);
    case "union_type":
    case "intersection_type":
      return union(node.children.map(lower));
    case "conditional_type":
      return union([lower(node.field("consequence")), lower(node.field("alternative"))]);
    case "array_type":
      return arrayOf(lower(node.first));
    case "tuple_type":
      return tupleOf(node.children.map(lower));
    case "lookup_type":
      return lowerLookUp(lower(node.first), node.children[1]);
    case "type_query":
      return contentsOf(lowerTypeName(node.first, scope));
    case "this_type":
      return scope.enclosingClass ? selfOf(scope.enclosingClass.owner.expression) : UNKNOWN;
    case "type_predicate":
      // A shape adds to what the subject was, and so must not replace it.
      return node.field("type")?.type === "object_type" ? UNKNOWN : record([[GUARDED, lower(node.field("type"))]]);
    case "object_type":
      return lowerObjectType(node, scope);
    default:
      return (node && scope.file.valueOfNode(node)) ?? UNKNOWN;
  }
}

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
  const members = new Map<string, Expression[]>();
  for (const signature of node.children) {
    const written = signature.field("name");
    const name = protocolOf(signature) ?? (written && memberName(written));
    const value = scope.file.valueOfNode(signature) ?? lowerType(signature.field("type"), scope);
    if (name) members.set(name, [...(members.get(name) ?? []), value]);
  }
  return record([...members].map(([name, values]): Entry => [name, asOverloads(values)]));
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
