// Takes off what editors, terminals and chats put around code.
import { distinctBy, inBatches } from "@vital/model";
import { splitLines, squeezed } from "@vital/text";
import { ALL_RULES } from "../language-rules.ts";

const FENCE = /^\s*(?:> ?)*(`{3,}|~{3,})[^`]*$/;
const ELISION = /^\s*(?:\/\/|#|\/\*)?\s*(?:\.{3}|…|⋮)[^=({]*$/;
const LINES_A_PIECE = 60;
/** The patterns see no more of a line, so that none is slow on a long one. */
const LONGEST_MARGIN = 300;

/** What may stand before every line, outermost first. */
const MARGINS = [
  // A quotation
  /^\s*>(?: |$)/,
  // grep -n, with a path
  /^(?:[A-Z]:)?[^\s:]+?\.\w+([:-])\d+\1|^--$/,
  // git blame
  /^\^?[\da-f]{7,40} .*?\d\)/,
  // cat -n, an editor's gutter, or a code frame that marks one line
  /^\s*(?:[>❯]|-+>)?\s*\d+(?:\s*[|│:→]|[.)-]|\s|$)|^\s*[|│]\s*[\^~]+\s*$|^--$/,
  // Added lines, copied from a diff
  /^\+/,
  ...ALL_RULES.flatMap(({ typed }) => typed?.prompt ?? []),
];

const headOf = (row: string): string => row.slice(0, LONGEST_MARGIN);
const isElision = (row: string): boolean => ELISION.test(headOf(row));

export interface Block {
  /** Where it starts in the input. */
  line: number;
  text: string;
}

/** The fenced blocks of a text, or else all of it. A fence that is never closed runs to the end. */
export function blocksIn(text: string): Block[] {
  const blocks: { line: number; rows: string[] }[] = [];
  let fence: string | undefined;
  splitLines(text).forEach((row, index) => {
    const mark = FENCE.exec(headOf(row))?.[1];
    if (fence === undefined && mark) {
      fence = mark;
      blocks.push({ line: index + 2, rows: [] });
    } else if (fence !== undefined && mark?.startsWith(fence) && row.trimEnd().endsWith(mark)) fence = undefined;
    else if (fence !== undefined) blocks.at(-1)?.rows.push(row);
  });
  const filled = blocks.map(({ line, rows }) => ({ line, text: rows.join("\n") })).filter((block) => block.text.trim());
  return filled.length > 0 ? filled : [{ line: 1, text: text.replace(/^(`{3,}|~{3,})$/m, "") }];
}

function withoutMargins(text: string): string {
  let rows = splitLines(text);
  for (const margin of MARGINS) {
    const isEverywhere = rows.every((row) => margin.test(headOf(row)) || !row.trim() || isElision(row));
    if (isEverywhere) rows = rows.map((row) => row.slice(margin.exec(headOf(row))?.[0].length));
  }
  return rows.join("\n");
}

/** Likeliest first. What looks like a margin may be the code's own: a table whose keys are numbers. */
export const variantsOf = ({ text }: Block): string[] =>
  distinctBy([withoutMargins(text), text], squeezed).filter((variant) => variant.trim());

/** Splits a block where lines were left out of it, and wherever it would be too long to compare. */
export function piecesOf(block: Block): Block[] {
  const runs: Block[][] = [[]];
  splitLines(withoutMargins(block.text)).forEach((text, index) => {
    if (isElision(text)) runs.push([]);
    else runs.at(-1)?.push({ line: block.line + index, text });
  });
  return runs
    .flatMap((rows) => inBatches(rows, Math.ceil(rows.length / Math.ceil(rows.length / LINES_A_PIECE)) || 1))
    .map((rows) => ({ line: rows[0]?.line ?? block.line, text: rows.map(({ text }) => text).join("\n") }))
    .filter(({ text }) => /\p{L}/u.test(text));
}
