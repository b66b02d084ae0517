// Tells the cells' source among a few lines of a notebook's JSON, as a diff or a search gives them.
import { splitLines } from "@vital/text";
import { storedSource } from "./read-notebook.ts";

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const ITEM = new RegExp(String.raw`^\s*(${STRING}),?\s*$`);
const SOURCE = new RegExp(String.raw`^\s*"(?:source|input)":\s*(?:\[\s*$|\[?\s*(${STRING})\s*\]?,?\s*$)`);
/** An item of `source` is four levels deep, or six in nbformat 3. */
const SOURCE_MARGIN = /^(?:\t{4}| {4}| {6}| {8}| {16})"/;
/** An output or a picture, on which a pattern would run out of stack. */
const LONGEST_LINE = 100_000;

export function sourceOnLines(written: string[]): (string[] | undefined)[] {
  const lines = written.map((line) => (line.length > LONGEST_LINE ? "" : line));
  // The list that they start in may have its key above them.
  let isInSource = SOURCE_MARGIN.test(lines[0] ?? "") && !isOutput(lines);
  return lines.map((line) => {
    const item = ITEM.exec(line)?.[1];
    if (item) return isInSource ? decoded(item) : undefined;
    const [key, value] = SOURCE.exec(line) ?? [];
    isInSource &&= line === "";
    if (key) isInSource = value === undefined;
    return value ? decoded(value) : undefined;
  });
}

/** A stream's text is six levels deep too, and is followed by the rest of its output. */
function isOutput(lines: string[]): boolean {
  const end = lines.findIndex((line) => !ITEM.test(line));
  const after = end < 0 ? [] : lines.slice(end, end + 4);
  const isCellOfFormat3 = after.some((line) => /^ {5}"(language|metadata)"/.test(line));
  return /^ {6}"/.test(lines[0] ?? "") && !isCellOfFormat3;
}

function decoded(string: string): string[] | undefined {
  try {
    return splitLines(storedSource(JSON.parse(string)));
  } catch {
    return undefined;
  }
}
