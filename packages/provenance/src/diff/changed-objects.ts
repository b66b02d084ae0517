import { redacted } from "@vital/languages/profiles";
import type { LineRange } from "@vital/model";
import { linesIn, squeezed } from "@vital/text";
import { diffArrays } from "diff";
import type { IndexedFile } from "../lookup.ts";
import { type ObjectSpan, objectsAround, objectsOnLines } from "../objects-at.ts";
import { type Row, rowsOn, type Side } from "./rows.ts";

const MOST_EDITS = 2000;

/** The objects that a hunk changes, given the lines that hold one of its sides. */
export function changedObjects(file: IndexedFile, range: LineRange, rows: Row[], side: Side): ObjectSpan[] {
  const present = rowsOn(side, rows).filter(({ text }) => text.trim());
  const lineOf = linesOfRows(present, file, range);
  const changed = present.flatMap((row) => (row.sign === " " ? [] : (lineOf.get(row) ?? [])));
  const spans = objectsOnLines(file, changed);

  const listed = new Set(spans.map(({ object }) => object));
  const [firstLine = range[0] + 1] = lineOf.values();
  let [before, read] = [firstLine - 1, 0];
  for (const [start, end] of changeRuns(rows)) {
    for (const row of rows.slice(read, start)) before = lineOf.get(row) ?? before;
    read = start;
    const own = rows.slice(start, end);
    if (own.some((row) => lineOf.has(row))) continue;
    // None of this change's lines is in the index, so it belongs to what holds the gap.
    const span = atGap(file, before, own.find(({ text }) => text.trim())?.text);
    if (!span || listed.has(span.object)) continue;
    listed.add(span.object);
    spans.push(span);
  }
  return spans.sort((a, b) => a.lines[0] - b.lines[0]);
}

function linesOfRows(rows: Row[], file: IndexedFile, range: LineRange): Map<Row, number> {
  const lines = linesIn(range).filter((line) => !file.text.isBlank(line));
  const written = rows.map(({ text }) => text);
  const asIndexed = file.text.isRedacted ? redacted(written.join("\n"), file.path).split("\n") : written;
  const [ours, theirs] = [asIndexed.map(squeezed), lines.map((line) => squeezed(file.text.line(line)))];
  const lineOf = new Map<Row, number>();
  let [row, line] = [0, 0];
  for (const { added, removed, count } of diffArrays(ours, theirs, { maxEditLength: MOST_EDITS }) ?? []) {
    for (let step = 0; step < count; step++) {
      if (!added && !removed) lineOf.set(rows[row] as Row, lines[line] as number);
      if (!added) row++;
      if (!removed) line++;
    }
  }
  return lineOf;
}

/** Each run of added and removed rows, from its first to the one after its last. */
function changeRuns(rows: Row[]): [number, number][] {
  const signs = rows.map(({ sign }) => sign).join("");
  return [...signs.matchAll(/[+-]+/g)].map(({ index, 0: run }) => [index, index + run.length]);
}

/** The object that text would be part of, if it stood after a line. */
function atGap(file: IndexedFile, before: number, text = ""): ObjectSpan | undefined {
  const line = Math.min(Math.max(1, before), file.text.lines.length);
  const indentOf = (code: string): number => code.search(/\S/);
  // Where no bracket closes a body, its last line may be followed by more.
  const isOpen = (end: number, header: number): boolean =>
    end > before || indentOf(text) > indentOf(file.text.line(header));
  const object = objectsAround(file, [before, before]).find(({ end, line: header }) => isOpen(end, header));
  const holder = object ?? file.outline[0];
  return holder && { object: holder, lines: [line, line] };
}
