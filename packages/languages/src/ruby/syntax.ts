// The parts of a call, and the names that its literals spell.
import type { SyntaxNode } from "../syntax/node.ts";

/** A name that a symbol or a string spells. */
export interface Word {
  text: string;
  start: number;
  node: SyntaxNode;
}

/** A bare name is a call too, and so is the key of `{ name: }`. */
export const nameOfCall = (call: SyntaxNode): SyntaxNode | undefined =>
  call.type === "call" ? call.field("method") : call;

export const argumentsOf = (call: SyntaxNode): readonly SyntaxNode[] => call.field("arguments")?.children ?? [];

function textOf(node: SyntaxNode): string | undefined {
  if (node.type === "simple_symbol") return node.text.slice(1);
  if (node.type === "hash_key_symbol") return node.text;
  const isQuoted = /^(string|delimited_symbol|bare_symbol|bare_string)$/.test(node.type);
  return isQuoted && node.children.length === 1 && node.first?.type === "string_content" ? node.first.text : undefined;
}

/** Nothing, if it is computed, or is no name. */
export function wordOf(node: SyntaxNode | undefined): Word | undefined {
  const text = node && textOf(node);
  return node && text && !/\s/.test(text) ? { text, start: node.start, node } : undefined;
}

/** The words among some values, and in the lists among them. */
export const wordsOf = (values: readonly (SyntaxNode | undefined)[]): Word[] =>
  values.flatMap((value) => (value?.type.endsWith("array") ? wordsOf(value.children) : (wordOf(value) ?? [])));

export const symbolsOf = (values: readonly (SyntaxNode | undefined)[]): Word[] =>
  wordsOf(values).filter(({ node }) => node.type.endsWith("symbol"));

/** The keywords among some values, with or without braces. */
export function keywordsOf(values: readonly SyntaxNode[]): [key: Word, value: SyntaxNode | undefined][] {
  const pairs = values.flatMap((value) => (value.type === "hash" ? value.children : value));
  return pairs.flatMap((pair) => {
    const key = pair.type === "pair" ? wordOf(pair.field("key")) : undefined;
    return key ? [[key, pair.field("value")]] : [];
  });
}

export const optionOf = (call: SyntaxNode, name: string): SyntaxNode | undefined =>
  keywordsOf(argumentsOf(call)).find(([key]) => key.text === name)?.[1];

/** The block of `-> { }`, `lambda { }` or `proc { }`. */
export function blockOfLambda(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (node?.type === "lambda") return node.field("body");
  return /^(lambda|proc)$/.test(node?.field("method")?.text ?? "") ? node?.field("block") : undefined;
}
