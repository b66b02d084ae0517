// The parts of a call, and of the literals that it is given.
import type { SyntaxNode } from "../syntax/node.ts";

const SEQUENCES: ReadonlySet<string> = new Set(["list", "tuple", "set", "expression_list", "parenthesized_expression"]);

/** A lone generator needs no brackets of its own. */
export function argumentsOf(call: SyntaxNode | undefined): readonly SyntaxNode[] {
  const list = call?.field("arguments");
  return list?.type === "generator_expression" ? [list] : (list?.children ?? []);
}

export const keywordsOf = (call: SyntaxNode | undefined): SyntaxNode[] =>
  argumentsOf(call).filter(({ type }) => type === "keyword_argument");

export const positionalsOf = (call: SyntaxNode | undefined): SyntaxNode[] =>
  argumentsOf(call).filter(({ type }) => type !== "keyword_argument" && type !== "dictionary_splat");

/** What a call gives a parameter: by its name, or else at its position if it has one. */
export function argumentFor(call: SyntaxNode | undefined, name: string, position = -1): SyntaxNode | undefined {
  const keyword = keywordsOf(call).find(({ first }) => first?.text === name);
  return keyword?.field("value") ?? positionalsOf(call)[position];
}

/** `c` in `c`, `a.b.c`, `a.c[T]` and `a.c(…)`. */
export function lastNameOf(node: SyntaxNode | undefined): string {
  if (node?.type === "call" || node?.type === "subscript") return lastNameOf(node.first);
  if (node?.type === "attribute") return node.field("attribute")?.text ?? "";
  return node?.type === "identifier" ? node.text : "";
}

/** The text of a string that has no fields to fill in. */
export function stringOf(node: SyntaxNode | undefined): string | undefined {
  return node?.type === "string" && !node.child("interpolation") ? node.child("string_content")?.text : undefined;
}

/** The items of a literal sequence, or else the node itself. */
export function itemsOf(node: SyntaxNode | undefined): readonly SyntaxNode[] {
  if (!node) return [];
  return SEQUENCES.has(node.type) ? node.children.flatMap(itemsOf) : [node];
}

/** The keys of a literal dictionary. */
export const keysOf = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.type === "dictionary" ? node.children.flatMap((pair) => pair.field("key") ?? []) : [];
