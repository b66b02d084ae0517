import {
  type Entry,
  type Expression,
  imported,
  instanceOf,
  listOf,
  member,
  record,
  resultOf,
  UNKNOWN,
  union,
} from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { loadedSpecifier, memberName } from "./nodes.ts";

/** Built-in types that have the members of their first argument. */
const WRAPPERS: ReadonlySet<string> = new Set([
  "Partial",
  "Required",
  "Readonly",
  "NonNullable",
  "Pick",
  "Omit",
  "Awaited",
]);

/** The declaration that a type's name means, without its type arguments. */
export function lowerTypeName(node: SyntaxNode | undefined, scope: Scope): Expression {
  switch (node?.type) {
    case "type_identifier":
    case "identifier":
    case "this":
      return scope.lookUp(node.text);
    case "generic_type":
    case "constraint":
      return lowerTypeName(node.first, scope);
    case "nested_type_identifier":
    case "nested_identifier":
    case "member_expression":
      return member(lowerTypeName(node.first, scope), node.children.at(-1)?.text ?? "");
    default: {
      const specifier = loadedSpecifier(node);
      return specifier ? imported(specifier) : UNKNOWN;
    }
  }
}

/** An instance of a type. */
export function lowerType(node: SyntaxNode | undefined, scope: Scope): Expression {
  switch (node?.type) {
    case "type_annotation":
    case "parenthesized_type":
    case "readonly_type":
      return lowerType(node.first, scope);
    case "type_identifier":
    case "nested_type_identifier":
    case "member_expression":
      return instanceOf(lowerTypeName(node, scope));
    case "generic_type":
      return lowerGeneric(node, scope);
    case "union_type":
    case "intersection_type":
      return union(node.children.map((option) => lowerType(option, scope)));
    case "array_type":
      return listOf(lowerType(node.first, scope));
    case "type_query":
      return lowerTypeName(node.first, scope);
    case "this_type":
      return scope.lookUp("this");
    case "object_type":
      return record(node.children.flatMap((signature) => entriesOfSignature(signature, scope)));
    default:
      return UNKNOWN;
  }
}

function lowerGeneric(node: SyntaxNode, scope: Scope): Expression {
  const name = node.first?.text ?? "";
  const typeArguments = node.field("type_arguments")?.children.map((type) => lowerType(type, scope)) ?? [];
  const [first = UNKNOWN] = typeArguments;
  if (!scope.find(name)) {
    if (WRAPPERS.has(name)) return first;
    if (name === "ReturnType" || name === "InstanceType") return resultOf(first);
  }
  return instanceOf(lowerTypeName(node, scope), typeArguments);
}

function entriesOfSignature(signature: SyntaxNode, scope: Scope): Entry[] {
  const name = signature.field("name");
  if (!name) return [];
  const object = scope.file.objectOfNode.get(signature);
  return [[memberName(name), object?.expression ?? lowerType(signature.field("type"), scope)]];
}

/** A type parameter stands for its constraint. */
export function bindTypeParameters(node: SyntaxNode, scope: Scope): void {
  for (const parameter of node.field("type_parameters")?.children ?? []) {
    const name = parameter.field("name");
    if (name) scope.bind(name.text).declare(() => lowerTypeName(parameter.field("constraint"), scope));
    scope.visitChildren(parameter, name);
  }
}
