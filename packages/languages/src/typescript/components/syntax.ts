// Reads the literals and calls by which components are declared.
import type { SyntaxNode } from "../../syntax/node.ts";
import { withoutCasts } from "../nodes.ts";
import { propertyName } from "../values.ts";

/** The text of a string that has no substitution. */
export function stringOf(node: SyntaxNode | undefined): string | undefined {
  const isPlain = node?.type === "string" || (node?.type === "template_string" && !node.child("template_substitution"));
  return isPlain ? node.text.slice(1, -1) : undefined;
}

export const isString = (node: SyntaxNode): boolean => node.type === "string" || node.type === "template_string";

export const argumentsOf = (call: SyntaxNode | undefined): readonly SyntaxNode[] =>
  call?.field("arguments")?.children ?? [];

/** What a call or a `new` calls, as it is written. */
export const calleeText = (call: SyntaxNode | undefined): string =>
  (call?.field("function") ?? call?.field("constructor"))?.text ?? "";

/** A method and a shorthand are their own values. */
export const valueOfProperty = (property: SyntaxNode | undefined): SyntaxNode | undefined =>
  property?.type === "pair" ? withoutCasts(property.field("value")) : property;

export const propertyOf = (literal: SyntaxNode | undefined, name: string): SyntaxNode | undefined =>
  literal?.type === "object"
    ? valueOfProperty(literal.children.findLast((property) => propertyName(property) === name))
    : undefined;

/** Whether a binary expression's operator is `|`, which the tree does not keep. */
export function isBar(node: SyntaxNode): boolean {
  const { first, last, start } = node;
  return (
    first !== undefined && last !== undefined && node.text.slice(first.end - start, last.start - start).trim() === "|"
  );
}
