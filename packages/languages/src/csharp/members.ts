// What types, fields and methods are all written with.
import { overloads, PROTOCOL } from "@vital/model";
import type { Parameter } from "../facts/functions.ts";
import { variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { Lazy, Variable } from "../facts/variable.ts";
import { insideOf } from "../projects/namespaces.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { arrayOf } from "./frameworks/types.ts";
import { namespaces } from "./modules.ts";
import { lowerType, nameOf, visitType } from "./types.ts";

export const hasModifier = (node: SyntaxNode, word: string): boolean =>
  node.children.some(({ type, text }) => type === "modifier" && text === word);

export function visitAttributes(node: SyntaxNode, scope: Scope): void {
  for (const list of node.childrenOfType("attribute_list")) scope.visit(list);
}

export const isPartial = ({ owner }: Scope): boolean => owner.members.has(PROTOCOL.rest);

/** Where a class keeps a member. A partial one shares it, and finds even its own overloads among all the parts'. */
export function variableFor(key: string, scope: Scope): Variable {
  const { owner, file, qualifiedName = "" } = scope.enclosingClass ?? scope;
  const isOverloaded = key.endsWith("()") || key === PROTOCOL.construct;
  const combine = isOverloaded ? overloads : undefined;
  if (!isPartial(scope) || key === PROTOCOL.construct) return owner.member(key, combine);
  const shared = namespaces.share(insideOf(qualifiedName), key, file, combine);
  if (!isOverloaded) owner.members.set(key, shared);
  return shared;
}

export interface WrittenParameter {
  name: SyntaxNode | undefined;
  type: SyntaxNode | undefined;
  /** Nothing for `params`, whose parts the grammar puts in the list itself. */
  node: SyntaxNode | undefined;
}

export function writtenParameters(list: SyntaxNode | undefined): WrittenParameter[] {
  if (list?.type === "implicit_parameter") return [{ name: list, type: undefined, node: list }];
  const nodes = list?.childrenOfType("parameter") ?? [];
  const rest = list?.field("name") ? [{ name: list.field("name"), type: list.field("type"), node: undefined }] : [];
  return [...nodes.map((node) => ({ name: node.field("name"), type: node.field("type"), node })), ...rest];
}

export function parametersOf(
  written: WrittenParameter[],
  scope: Scope,
  bindName = (name: SyntaxNode, value: Lazy): void => scope.bind(variableKey(nameOf(name))).declare(value),
): Parameter[] {
  return written.map(({ name, type, node }) => {
    const byDefault = name && node?.last !== name && node !== name ? node?.last : undefined;
    if (node) visitAttributes(node, scope);
    visitType(type, scope);
    scope.visit(byDefault);
    const each = node ? type : itemTypeOf(type);
    return {
      name: nameOf(name),
      type: each && (() => lowerType(each, scope)),
      isOptional: byDefault !== undefined,
      isVariadic: !node,
      bind: (value) => name && bindName(name, node ? value : () => arrayOf(value())),
    };
  });
}

/** Of the array or the collection that `params` gathers into. */
function itemTypeOf(type: SyntaxNode | undefined): SyntaxNode | undefined {
  if (type?.type === "nullable_type") return itemTypeOf(type.first);
  return type?.type === "array_type" ? type.field("type") : type?.child("type_argument_list")?.first;
}
