import { fileId, type GraphObject, type LineRange, printable, printableLine } from "@vital/model";
import { cellsText, isRedacted, toRanges } from "@vital/text";
import type { Candidate } from "./candidate.ts";
import type { Source } from "./source.ts";

/** Longer lines are cut, since they crowd out code. */
const LONGEST_LINE = 1000;
const GAP = "…";
const CHARACTERS_PER_TOKEN = 4.4;
const FRAME_TOKENS = 9;

function displayed(line: string): string {
  if (!line.trim()) return "";
  return printable(line.length > LONGEST_LINE ? line.slice(0, LONGEST_LINE).toWellFormed() + GAP : line);
}

/** Whether a line is shown as its file has it, whitespace around it aside. */
export const isVerbatim = (line: string): boolean => displayed(line).trim() === line.trim() && !isRedacted(line);

const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? "";

function heading(object: GraphObject, ranges: LineRange[], cells: number[]): string {
  const place = object.repo ? fileId(object) : object.path || "(no path)";
  const lines = ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(",");
  // The code shows an object's own name, but not what it is a member of.
  const name = object.name.includes(".") ? ` ${object.name}` : "";
  return printableLine(`## ${place}:${lines}${name}${cells.length > 0 ? ` (${cellsText(cells)})` : ""}`);
}

/** A heading, then the lines in a fence that nothing in them can close, with a marker at each gap. */
export function renderItem({ object, source }: Candidate, lines: readonly number[]): string {
  const ranges = toRanges(lines);
  const texts = lines.map((line) => displayed(source.line(line)));
  const margin = texts.reduce((least, text) => (text ? Math.min(least, indentOf(text).length) : least), Infinity);
  const rows = texts.flatMap((text, index) => {
    const row = text.slice(margin);
    const followsGap = index > 0 && lines[index - 1] !== (lines[index] as number) - 1;
    return followsGap ? [indentOf(row) + GAP, row] : [row];
  });
  const last = lines.at(-1) ?? 0;
  const unfinished = object.kind === "module" ? source.ownerOf(last) : object;
  if (unfinished && unfinished.kind !== "module" && last < unfinished.end) rows.push(GAP);
  const body = rows.join("\n");
  const longestRun = (body.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${heading(object, ranges, source.cellsOf(lines))}\n${fence}\n${body}\n${fence}\n`;
}

/** Views are chosen by estimates, because counting is slow. Only the chosen ones are counted. */
export function estimateLine(line: string): number {
  const { length } = line.trim();
  return length > 0 ? 1.5 + Math.min(length, LONGEST_LINE) / CHARACTERS_PER_TOKEN : 0.1;
}

export const estimateLines = (source: Source, lines: number[]): number =>
  lines.reduce((total, line) => total + estimateLine(source.line(line)), 0);

export const estimateFrame = (object: GraphObject): number => FRAME_TOKENS + object.id.length / CHARACTERS_PER_TOKEN;
