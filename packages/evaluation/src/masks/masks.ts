// Finds a function's body in a file, and blanks it.
import type { BodyBounds } from "@vital/languages/profiles";
import type { Layout } from "@vital/model";
import type { Node } from "web-tree-sitter";
import type { ParsedFile } from "./syntax.ts";
import { type Cut, importCuts } from "./unused-imports.ts";

const USUAL_BLOCKS = ["block", "statement_block", "compound_statement"];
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

function insideBraces({ startIndex, endIndex, endPosition }: Node): BodyBounds {
  return { headerEnd: startIndex, from: startIndex + 1, to: endIndex - 1, lastRow: endPosition.row };
}

/**
 * Undefined unless it has one body, which starts on a line of its own. A getter with a setter has two. With a syntax
 * error anywhere in the file, a mask might land anywhere.
 */
export function bodyOf({ rules, text, root }: ParsedFile, { start, end, signature }: Layout): Body | undefined {
  if (root.hasError) return undefined;
  const blocks = root
    .descendantsOfType(rules.blocks ?? USUAL_BLOCKS, { row: start - 1, column: 0 }, { row: end, column: 0 })
    .filter(({ parent }) => parent && FUNCTION.test(parent.type) && parent.startPosition.row >= start - 1);
  const [block] = blocks;
  if (!block || blocks.some(({ endIndex }) => endIndex > block.endIndex)) return undefined;
  const bounds = (rules.boundsOf ?? insideBraces)(block);
  const inside = text.slice(bounds.from, bounds.to);
  if (bounds.lastRow !== end - 1 || !/^[ \t]*\n\s*\S/.test(inside)) return undefined;
  const [from, to] = [bounds.to - inside.trimStart().length, bounds.from + inside.trimEnd().length];
  const headerLines = text.slice(0, bounds.headerEnd).split("\n");
  return {
    from,
    to,
    put: rules.stub ?? "",
    firstLine: positionAt(text, from)[0],
    lastLine: positionAt(text, to)[0],
    header: headerLines.slice(signature[0] - 1).join("\n"),
    overloads: headerLines.slice(start - 1, signature[0] - 1).join("\n"),
  };
}

/** Blanks the cuts, and the imports that only they used. */
export function masksFor({ rules, text, root }: ParsedFile, bodies: Cut[]): Mask[] {
  const imports = rules.imports ? importCuts(root, rules.imports, bodies) : [];
  return [...imports, ...bodies]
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
