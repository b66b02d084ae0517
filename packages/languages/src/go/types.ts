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
import { asAnyChild, asFirstChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";

const PREDECLARED = /^(any|bool|byte|rune|string|error|u?int(8|16|32|64|ptr)?|float(32|64))$/;

const isPredeclared = ({ text }: SyntaxNode, scope: Scope): boolean => PREDECLARED.test(text) && !scope.find(text);

export const sliceOf = (item: Expression): Expression => builtIn("slice", item);

/** The declaration that a type's name means, without its type arguments. */
export function lowerTypeName(node: SyntaxNode | undefined, scope: Scope): Expression {
  switch (node?.type) {
    case "type_identifier":
    case "package_identifier":
    case "identifier":
      return isPredeclared(node, scope) ? UNKNOWN : scope.lookUp(node.text, node.start);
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
export const lowerType: Lowerer = lowerer({
  pointer_type: asFirstChild,
  parenthesized_type: asFirstChild,
  negated_type: asFirstChild,
  unary_expression: asFirstChild,
  parenthesized_expression: asFirstChild,
  type_elem: asAnyChild,
  type_constraint: asAnyChild,
  slice_type: (node, scope) => sliceOf(lowerType(node.field("element"), scope)),
  array_type: (node, scope) => sliceOf(lowerType(node.field("element"), scope)),
  implicit_length_array_type: (node, scope) => sliceOf(lowerType(node.field("element"), scope)),
  map_type: (node, scope) => builtIn("map", lowerType(node.field("key"), scope), lowerType(node.field("value"), scope)),
  channel_type: (node, scope) => builtIn("chan", lowerType(node.field("value"), scope)),
  function_type: (node, scope) => functionOf(signatureOf(node, scope)),
  method_elem: (node, scope) => functionOf(signatureOf(node, scope)),
  struct_type: lowerAnonymous,
  interface_type: lowerAnonymous,
  default: lowerNamedType,
});

function lowerNamedType(node: SyntaxNode, scope: Scope): Expression {
  const isBuiltIn = node.type === "type_identifier" && node.text !== "any" && isPredeclared(node, scope);
  return isBuiltIn ? builtIn(node.text) : instanceOf(lowerTypeName(node, scope), typeArgumentsOf(node, scope));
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
