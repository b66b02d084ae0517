// A diff of a container, such as a notebook, shows its data. The index has only the text in that.
import { type Container, containerOf } from "@vital/languages/profiles";
import { groupBy } from "@vital/model";
import { structuredPatch } from "diff";
import type { Hunk } from "./read-diff.ts";
import { hasChanges, linesOn, type Row, rowsOn, SIDES, type Side } from "./rows.ts";

/** No line, and not the 0 of a side that has no file. */
const UNNUMBERED = { before: -1, after: -1 };
const MOST_EDITS = 5000;
const NO_TEXT = "it changes only outputs or metadata, which are not indexed";

export const isUnnumbered = ({ starts }: Hunk): boolean => starts === UNNUMBERED;

/** Replaces each container's hunks with hunks of its text. If there are none, one says so. */
export function withContainedText(hunks: Hunk[]): Hunk[] {
  const containerIn = ({ paths, rows }: Hunk): Container | undefined =>
    rows.length > 0 ? containerOf(paths[0] ?? "") : undefined;
  const groups = groupBy(hunks, (hunk) => (containerIn(hunk) ? hunk.paths[0] : hunk));
  return [...groups.values()].flatMap((own) => {
    const [first] = own as [Hunk];
    const container = containerIn(first);
    if (!container) return own;
    const ofText = own.flatMap((hunk) => ofWholeFile(hunk, container) ?? ofPieces(hunk, container));
    return ofText.length > 0 ? ofText : { ...first, rows: [], note: NO_TEXT };
  });
}

/** For a hunk that holds all of both sides: of a file that is made or deleted, or that is all on one line. */
function ofWholeFile(hunk: Hunk, { unwrap }: Container): Hunk[] | undefined {
  if (SIDES.some((side) => hunk.starts[side] > 1)) return undefined;
  const [after, before] = SIDES.map((side) =>
    hunk.starts[side] === 0 ? "" : unwrap([Buffer.from(linesOn(side, hunk.rows).join("\n"))]),
  );
  if (typeof before !== "string" || typeof after !== "string") return undefined;
  return differences(before, after, 3)?.map(({ starts, rows }) => ({
    ...hunk,
    starts: { before: before ? starts.before : 0, after: after ? starts.after : 0 },
    rows,
  }));
}

/** A hunk for each run of rows that hold text. */
function ofPieces(hunk: Hunk, { textOnLines }: Container): Hunk[] {
  // A diff driver may have printed the text itself.
  if (!hunk.rows.some(({ text }) => /^\s*["{}[\]]/.test(text))) return [{ ...hunk, starts: UNNUMBERED }];
  const texts = new Map<Row, string[]>();
  for (const side of SIDES) {
    const rows = rowsOn(side, hunk.rows);
    for (const [index, lines] of textOnLines(linesOn(side, rows)).entries())
      if (lines) texts.set(rows[index] as Row, lines);
  }
  const runs: Row[][] = [[]];
  for (const row of hunk.rows) {
    if (texts.has(row)) runs.at(-1)?.push(row);
    else runs.push([]);
  }
  const textOn = (side: Side, rows: Row[]): string =>
    rowsOn(side, rows)
      .flatMap((row) => texts.get(row) ?? [])
      .map((line) => `${line}\n`)
      .join("");
  // One row may hold many lines, and a comma may be all that changed on another.
  return runs
    .filter(hasChanges)
    .flatMap((rows) => differences(textOn("before", rows), textOn("after", rows), Infinity) ?? [])
    .map(({ rows }) => ({ ...hunk, starts: UNNUMBERED, rows }));
}

function differences(before: string, after: string, context: number): Pick<Hunk, "starts" | "rows">[] | undefined {
  const maxEditLength = before && after ? MOST_EDITS : Infinity;
  return structuredPatch("", "", before, after, "", "", { context, maxEditLength })?.hunks.map(
    ({ oldStart, newStart, lines }) => ({
      starts: { before: oldStart, after: newStart },
      rows: lines.map((line): Row => ({ sign: line[0] as Row["sign"], text: line.slice(1) })),
    }),
  );
}
