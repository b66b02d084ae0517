// Finds what to blank in a file so that a function's body is left to be written, and blanks it.
import type { Layout } from "@vital/model";
import type { Node } from "web-tree-sitter";
import type { ParsedFile } from "./syntax.ts";
import { type Cut, importCuts } from "./unused-imports.ts";

/** Each is a whole body that names nothing. */
const STUBS: Record<string, string> = {
  python: "pass",
  typescript: "throw 0;",
  javascript: "throw 0;",
  java: "throw null;",
  go: "panic(0)",
  rust: "loop {}",
  csharp: "throw null;",
  c: "for (;;);",
  cpp: "throw 0;",
  ruby: "nil",
  php: "exit;",
  kotlin: "throw null!!",
};
const BLOCKS = ["block", "statement_block", "constructor_body", "compound_statement", "body_statement"];
const FUNCTION = /function|method|constructor/;

/** Lines count from 1, and columns count code points from 0. */
export interface Mask {
  from: [line: number, column: number];
  to: [line: number, column: number];
  put: string;
}

/** The statements and comments of a function, without its docstring. */
export interface Body extends Cut {
  firstLine: number;
  lastLine: number;
  /** The function's text before them, without its doc. */
  header: string;
  /** What its declaration holds above that. */
  overloads: string;
}

function positionAt(text: string, offset: number): Mask["from"] {
  const lines = text.slice(0, offset).split("\n");
  return [lines.length, [...(lines.at(-1) ?? "")].length];
}

/** From the end of what opens a block to the start of what closes it. */
function insideOf(block: Node, language: string): [start: number, end: number] {
  // Ruby's lies between a method's head and its `end`, with any comments.
  if (language === "ruby") {
    const head = block.parent?.childForFieldName("parameters") ?? block.parent?.childForFieldName("name");
    return [head?.endIndex ?? block.startIndex, block.parent?.lastChild?.startIndex ?? block.endIndex];
  }
  if (language !== "python") return [block.startIndex + 1, block.endIndex - 1];
  const first = block.firstNamedChild;
  // A comment above the first statement lies outside the block, but is part of the answer.
  const opener = first?.firstChild?.type === "string" ? first : block.parent?.children.find(({ type }) => type === ":");
  return [opener?.endIndex ?? block.startIndex, block.endIndex];
}

/**
 * Undefined unless it has one body, which starts on a line of its own. A getter with a setter has two. With a syntax
 * error anywhere in the file, a mask might land anywhere.
 */
export function bodyOf({ language, text, root }: ParsedFile, { start, end, signature }: Layout): Body | undefined {
  if (root.hasError) return undefined;
  const blocks = root
    .descendantsOfType(BLOCKS, { row: start - 1, column: 0 }, { row: end, column: 0 })
    .filter(({ parent }) => parent && FUNCTION.test(parent.type) && parent.startPosition.row >= start - 1);
  const [block] = blocks;
  const lastRow = (language === "ruby" ? block?.parent : block)?.endPosition.row;
  if (!block || lastRow !== end - 1 || blocks.some(({ endIndex }) => endIndex > block.endIndex)) {
    return undefined;
  }
  const [opened, closed] = insideOf(block, language);
  const inside = text.slice(opened, closed);
  if (!/^[ \t]*\n\s*\S/.test(inside)) return undefined;
  const [from, to] = [closed - inside.trimStart().length, opened + inside.trimEnd().length];
  const headerLines = text.slice(0, language === "ruby" ? opened : block.startIndex).split("\n");
  return {
    from,
    to,
    put: STUBS[language] ?? "",
    firstLine: positionAt(text, from)[0],
    lastLine: positionAt(text, to)[0],
    header: headerLines.slice(signature[0] - 1).join("\n"),
    overloads: headerLines.slice(start - 1, signature[0] - 1).join("\n"),
  };
}

export const canMask = (language: string): boolean => language in STUBS;

/** Blanks the cuts, and the imports that only they used. */
export function masksFor({ language, text, root }: ParsedFile, bodies: Cut[]): Mask[] {
  return [...importCuts(root, language, bodies), ...bodies]
    .sort((a, b) => a.from - b.from)
    .map(({ from, to, put }) => ({ from: positionAt(text, from), to: positionAt(text, to), put }));
}

/** Keeps every line end, so that line numbers stay as labelled. */
export function blank(text: string, masks: Mask[]): string {
  const cells = text.split("\n").map((line) => [...line]);
  for (const { from, to, put } of masks) {
    for (let line = from[0]; line <= to[0]; line++) {
      cells[line - 1]?.fill("", line === from[0] ? from[1] : 0, line === to[0] ? to[1] : undefined);
    }
    const first = cells[from[0] - 1] ?? [];
    first[from[1]] = put + (first[from[1]] ?? "");
  }
  return cells.map((line) => line.join("")).join("\n");
}
