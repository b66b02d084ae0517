import type { Node } from "web-tree-sitter";
import type { Span, SyntaxNode } from "./node.ts";

export interface Parsed {
  root: SyntaxNode;
  /** What the parser skipped, and where it made up a token. */
  errors: Span[];
}

/** Parses text as if it stood at `offset` in the file. */
export type ParsePiece = (text: string, offset: number) => Parsed;

export function errorsIn(top: Node, text: string, offset: number): Span[] {
  const errors: Span[] = [];
  const waiting = top.hasError ? [top] : [];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const broken = node.isError ? [] : node.children.filter((child) => child.hasError);
    // A token that was made up may be a hidden one, which no child shows.
    if (broken.length === 0) errors.push({ start: offset + node.startIndex, end: offset + node.endIndex });
    for (const child of broken) waiting.push(child);
  }
  // A grammar may take a character that it does not know for the end of the file, and report nothing.
  const read = top.lastChild?.endIndex ?? 0;
  if (/[^\s;]/.test(text.slice(read))) errors.push({ start: offset + read, end: offset + text.length });
  return errors;
}
