import {
  builtIn,
  type Entry,
  type Expression,
  functionOf,
  instanceOf,
  member,
  PROTOCOL,
  record,
  type Signature,
  tuple,
  UNKNOWN,
  union,
} from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";

const PREDECLARED = /^(any|bool|byte|rune|string|error|u?int(8|16|32|64|ptr)?|float(32|64))$/;

export const sliceOf = (item: Expression): Expression => builtIn("slice", item);

/** The declaration that a type's name means, without its type arguments. */
export function lowerTypeName(node: SyntaxNode | undefined, scope: Scope): Expression {
  switch (node?.type) {
    case "type_identifier":
    case "package_identifier":
    case "identifier":
      return PREDECLARED.test(node.text) && !scope.find(node.text) ? UNKNOWN : scope.lookUp(node.text, node.start);
    case "qualified_type":
    case "selector_expression":
      return member(lowerTypeName(node.first, scope), node.last?.text ?? "");
    case "generic_type":
      return lowerTypeName(node.first, scope);
    default:
      return UNKNOWN;
  }
}

/** An instance of a type. A pointer has the members of what it points to. */
export function lowerType(node: SyntaxNode | undefined, scope: Scope): Expression {
  const lower = (part: SyntaxNode | undefined): Expression => lowerType(part, scope);
  switch (node?.type) {
    case "pointer_type":
    case "parenthesized_type":
    case "negated_type":
    case "unary_expression":
    case "parenthesized_expression":
      return lower(node.first);
    case "type_elem":
    case "type_constraint":
      return union(node.children.map(lower));
    case "slice_type":
    case "array_type":
    case "implicit_length_array_type":
      return sliceOf(lower(node.field("element")));
    case "map_type":
      return builtIn("map", lower(node.field("key")), lower(node.field("value")));
    case "channel_type":
      return builtIn("chan", lower(node.field("value")));
    case "function_type":
    case "method_elem":
      return functionOf(signatureOf(node, scope));
    case "struct_type":
    case "interface_type":
      return lowerAnonymous(node, scope);
    case "type_identifier":
      if (node.text !== "any" && PREDECLARED.test(node.text) && !scope.find(node.text)) return builtIn(node.text);
  }
  return instanceOf(lowerTypeName(node, scope), typeArgumentsOf(node, scope));
}

export const typeArgumentsOf = (node: SyntaxNode | undefined, scope: Scope): Expression[] =>
  node?.field("type_arguments")?.children.map((type) => lowerType(type, scope)) ?? [];

/** The fields of a struct, or the methods of an interface. One with no name is embedded. */
export const membersIn = (type: SyntaxNode): readonly SyntaxNode[] =>
  type.type === "struct_type" ? (type.first?.children ?? []) : type.children;

export const typeOfMember = (node: SyntaxNode, scope: Scope): Expression =>
  lowerType(node.type === "field_declaration" ? node.field("type") : node, scope);

function lowerAnonymous(node: SyntaxNode, scope: Scope): Expression {
  const members = membersIn(node);
  const embedded = members.filter((part) => !part.field("name")).map((part) => typeOfMember(part, scope));
  const named = members.flatMap((part) =>
    part.fields("name").map(({ text }): Entry => [text, typeOfMember(part, scope)]),
  );
  return record([...named, [PROTOCOL.rest, union(embedded)]]);
}

export interface Parameter {
  name: SyntaxNode | undefined;
  type: SyntaxNode | undefined;
  isVariadic: boolean;
}

/** `a, b int` is two. */
export function parametersIn(list: SyntaxNode | undefined): Parameter[] {
  if (list && !list.type.endsWith("parameter_list")) return [{ name: undefined, type: list, isVariadic: false }];
  return (list?.children ?? []).flatMap((group) => {
    const names = group.fields("name");
    const common = { type: group.field("type"), isVariadic: group.type.startsWith("variadic") };
    return (names.length > 0 ? names : [undefined]).map((name) => ({ name, ...common }));
  });
}

export function signatureOf(node: SyntaxNode, scope: Scope): Signature {
  const parameters = parametersIn(node.field("parameters"));
  const results = parametersIn(node.field("result")).map(({ type }) => lowerType(type, scope));
  return {
    parameters: parameters.map(({ type }) => lowerType(type, scope)),
    isVariadic: parameters.at(-1)?.isVariadic || undefined,
    returns: results.length > 1 ? tuple(results) : (results[0] ?? UNKNOWN),
  };
}

/** Gives the type variables, in order. */
export function bindTypeParameters(node: SyntaxNode, scope: Scope, nameOf?: (index: number) => string): Lazy[] {
  return parametersIn(node.field("type_parameters")).map(({ name, type }, index) => {
    scope.visit(type);
    return scope.bindTypeVariable(name?.text ?? "", () => lowerType(type, scope), nameOf?.(index));
  });
}
