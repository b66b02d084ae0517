// The stored text of a file that is made of cells, such as a notebook: each cell's source, under a line that heads it.
import type { LineRange } from "@vital/model";
import { countUpTo, toRanges } from "./lines.ts";

const HEADING = /^# %% \[cell (\d+), ([^\s\]]+)\]$/;

export interface CellSource {
  /** One word. */
  language: string;
  /** With LF line ends. */
  source: string;
}

export interface Cell {
  /** Its place in the file, from 1. */
  number: number;
  language: string;
  /** The line of its heading. Its source follows. */
  heading: number;
  lines: string[];
}

/** An empty cell is counted and left out, since running the last cell adds one. */
export function joinCells(cells: CellSource[]): string {
  const texts = cells.flatMap(({ language, source }, index) => {
    const lines = source.trimEnd().split("\n");
    const body = lines.map((line) => (HEADING.test(line) ? ` ${line}` : line)).join("\n");
    return body ? `# %% [cell ${index + 1}, ${language}]\n${body}\n` : [];
  });
  return texts.join("\n");
}

/** Line for line. */
export const withoutCellHeadings = (text: string): string => text.replace(new RegExp(HEADING, "gm"), "");

/** None, for a text that `joinCells` did not write. */
export function cellsIn(lines: readonly string[]): Cell[] {
  if (!HEADING.test(lines[0] ?? "")) return [];
  const cells: Cell[] = [];
  for (const [index, line] of lines.entries()) {
    const [, number, language] = HEADING.exec(line) ?? [];
    if (language) cells.push({ number: Number(number), language, heading: index + 1, lines: [] });
    else cells.at(-1)?.lines.push(line);
  }
  return cells;
}

/** Gives the cell that holds a line. */
export function cellFinder(lines: readonly string[]): (line: number) => Cell | undefined {
  const cells = cellsIn(lines);
  const headings = cells.map(({ heading }) => heading);
  return (line) => cells[countUpTo(headings, line) - 1];
}

/** As in `cell 3` or `cells 2,5-7`. The numbers are ascending and distinct. */
export function cellsText(numbers: number[]): string {
  const spelt = ([first, last]: LineRange): string => (first === last ? `${first}` : `${first}-${last}`);
  return `${numbers.length > 1 ? "cells" : "cell"} ${toRanges(numbers).map(spelt).join(",")}`;
}
