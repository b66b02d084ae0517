import { type CodeObject, distinctFiles, type FileRef, fileId, type Ledger, type LineRange } from "@vital/model";
import { labelOf } from "./strings.ts";

export const toLf = (text: string): string => text.replace(/\r\n?/g, "\n");

/** Splits LF text. A final line end opens no further line. */
export const splitLines = (text: string): string[] => (text.endsWith("\n") ? text.slice(0, -1) : text).split("\n");

export const textOf = ({ start, end }: Pick<CodeObject, "start" | "end">, lines: readonly string[]): string =>
  lines.slice(start - 1, end).join("\n");

export function linesIn([first, last]: LineRange): number[] {
  const lines: number[] = [];
  for (let line = first; line <= last; line++) lines.push(line);
  return lines;
}

/** Groups ascending line numbers into runs. */
export function toRanges(lines: readonly number[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const line of lines) {
    const open = ranges.at(-1);
    if (open?.[1] === line - 1) open[1] = line;
    else ranges.push([line, line]);
  }
  return ranges;
}

type Span = Pick<CodeObject, "kind" | "start" | "end">;

/** Outer objects before the ones that they hold; of two with the same lines, the one listed first is the outer. */
export function outermostFirst<T extends Span>(objects: readonly T[]): T[] {
  const size = ({ kind, start, end }: Span): number => (kind === "module" ? Number.MAX_SAFE_INTEGER : end - start);
  return objects.toSorted((a, b) => size(b) - size(a));
}

/** The innermost object at each line of one file, indexed by line number. */
export function lineOwners<T extends Span>(outline: readonly T[]): (T | undefined)[] {
  const owners = new Array<T | undefined>(outline.reduce((last, { end }) => Math.max(last, end), 0) + 1);
  const ordered = outermostFirst(outline);
  for (const object of ordered) {
    // A one-line declaration keeps its line, rather than lose it to the last of its members.
    const owner = owners[object.start];
    const isSameSpan = owner?.start === object.start && owner.end === object.end && owner.kind !== "module";
    if (!isSameSpan) owners.fill(object, object.start, object.end + 1);
  }
  return owners;
}

/** Reads these files, and gives a way to quote any line of theirs. */
export async function codeLinesOf(refs: FileRef[], ledger: Ledger): Promise<(file: FileRef, line: number) => string> {
  const linesOf = linesOfFiles(await ledger.files(distinctFiles(refs)));
  return (file, line) => labelOf(linesOf(file)[line - 1] ?? "");
}

/** Gives the lines of any of these files, and none for any other. */
export function linesOfFiles(files: (FileRef & { text: string })[]): (file: FileRef) => string[] {
  const lines = new Map(files.map((file) => [fileId(file), splitLines(file.text)]));
  return (file) => lines.get(fileId(file)) ?? [];
}

/** In order, with none that overlap. */
export function mergedRanges(ranges: [start: number, end: number][]): [start: number, end: number][] {
  const runs: [number, number][] = [];
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const open = runs.at(-1);
    if (open && start <= open[1]) open[1] = Math.max(open[1], end);
    else runs.push([start, end]);
  }
  return runs;
}

/** How many of some ascending offsets are at or before one, by binary search. */
export function countUpTo(offsets: readonly number[], offset: number): number {
  let [low, high] = [0, offsets.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] as number) > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}
