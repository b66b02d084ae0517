// Reads a unified diff as people paste it. Libraries refuse a hunk whose counts are off, and pasted ones often are.
import { distinct, distinctBy, LONGEST_PATH } from "@vital/model";
import { splitLines } from "@vital/text";
import { readCombinedRows } from "./combined-diff.ts";
import { type Body, hasChanges, linesOn, type Row, type Side } from "./rows.ts";
import { readPlainWords, readPorcelainWords } from "./word-diff.ts";

const HUNK = /^@@ (?:-(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? )?.*?@@/;
const COMBINED_HUNK = /^@{3,65} ((?:-\d+(?:,\d+)? ){2,64})\+(\d+)(?:,(\d+))? @{3,65}/;
const COMBINED_HEADER = /^(?:diff --(?:cc|combined)|\* Unmerged path) (.+)/;
/** What follows the last hunk of a file, in a log or a series of mails. */
const NEXT_FILE = /^(?:diff -|(?:commit|From) [\da-f]{7}|\* Unmerged path )/;
const GIT_HEADER = /^diff --git (?:("(?:[^"\\]|\\.)*"|\S+) ("(?:[^"\\]|\\.)*"|\S+)|(a\/.*) (b\/.*))$/s;
/** Two paths, of which git may spell each byte as four characters. A longer line is no header, and is slow to match. */
const LONGEST_HEADER = 8 * LONGEST_PATH;
const ESCAPES: Record<string, string> = { t: "\t", n: "\n", r: "\r" };

/** How many lines a hunk's header says that each side has. */
type Counts = Record<Side, number>;

export interface Hunk {
  /** Where it stands in the input. */
  line: number;
  header: string;
  /** As the diff writes them, the new one first. Empty for a hunk that was pasted without its file's header. */
  paths: string[];
  /** The first line of each side. */
  starts: Record<Side, number>;
  /** Empty for a file that was only renamed, or whose change the diff does not show. */
  rows: Row[];
  /** Why it is in no object, if that is known without the index. */
  note?: string;
}

/** A merge's hunk gives one for each parent that it differs from, and a word diff's gives whole rows. */
export function readDiff(text: string): Hunk[] {
  // Chat and web pages turn a row's leading space into a no-break one.
  const lines = splitLines(text.replace(/\p{Zs}/gu, " "));
  const written = splitLines(text);
  const hunks: Hunk[] = [];
  let paths: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as string;
    const named = pathsInHeader(written[at] as string) ?? pathsInHeader(line);
    if (named) {
      paths = named;
      hunks.push({ line: at + 1, header: "", paths, starts: { before: 1, after: 1 }, rows: [] });
    } else if (startsFile(lines, at)) {
      paths = pathsOf(written[at + 1]?.slice(4), written[at]?.slice(4));
    } else if (startsHunk(line)) {
      const read = readHunk(line, linesUnder(lines, at));
      for (const { header, starts, rows } of read.filter((own) => hasChanges(own.rows))) {
        if (hunks.at(-1)?.rows.length === 0 && hunks.at(-1)?.paths[0] === paths[0]) hunks.pop();
        hunks.push({ line: at + 1, header, paths, starts, rows });
      }
      at += read[0]?.length ?? 0;
    }
  }
  return hunks;
}

function pathsInHeader(line: string): string[] | undefined {
  const start = line.slice(0, LONGEST_HEADER);
  const [git, merged] = [GIT_HEADER.exec(start), COMBINED_HEADER.exec(start)?.[1]];
  return git ? pathsOf(git[2] ?? git[4], git[1] ?? git[3]) : merged ? pathsOf(merged, merged) : undefined;
}

const startsHunk = (line: string): boolean => HUNK.test(line) || COMBINED_HUNK.test(line);

const startsFile = (lines: string[], at: number): boolean =>
  Boolean(lines[at]?.startsWith("--- ") && lines[at + 1]?.startsWith("+++ ") && startsHunk(lines[at + 2] ?? ""));

/** Up to the next header of any kind. */
function linesUnder(lines: string[], header: number): string[] {
  const isHeader = (at: number): boolean =>
    startsHunk(lines[at] ?? "") || NEXT_FILE.test(lines[at] ?? "") || startsFile(lines, at);
  let end = header + 1;
  while (end < lines.length && !isHeader(end)) end++;
  return lines.slice(header + 1, end);
}

function readHunk(first: string, lines: string[]): (Body & Pick<Hunk, "header" | "starts">)[] {
  const combined = COMBINED_HUNK.exec(first);
  if (combined) {
    const [header, ranges = "", after, count = 1] = combined;
    const befores = ranges.match(/(?<=-)\d+/g) ?? [];
    const each = readCombinedRows(lines, befores.length, Number(count)).map((body, parent) => ({
      ...body,
      header: `${header} against parent ${parent + 1}`,
      starts: { before: Number(befores[parent]), after: Number(after) },
    }));
    return distinctBy(each, ({ rows }) => JSON.stringify(rows));
  }
  const [header = "", before, removed = 1, after = 1, added = 1] = HUNK.exec(first) ?? [];
  const counts = before ? { before: Number(removed), after: Number(added) } : undefined;
  return [{ ...readBody(lines, counts), header, starts: { before: Number(before ?? 1), after: Number(after) } }];
}

/** Nothing in its header tells a word diff, and code may hold its marks. So the interpretation that fits the counts best wins. */
function readBody(lines: string[], counts: Counts | undefined): Body {
  const unified = readRows(lines, counts);
  if (lines[unified.length] === "~") return readPorcelainWords(lines);
  const errorOf = ({ rows }: Body): number => {
    const errorOn = (side: Side): number => (counts ? Math.abs(linesOn(side, rows).length - counts[side]) : 0);
    return hasChanges(rows) ? errorOn("before") + errorOn("after") : Infinity;
  };
  if (errorOf(unified) === 0) return unified;
  const words = readPlainWords(lines, counts?.after);
  return errorOf(words) < errorOf(unified) && !isSigned(unified, lines) ? words : unified;
}

/** Whether it is an ordinary hunk for all its wrong counts: it removes and adds rows, and no word is marked as replaced. */
const isSigned = ({ rows }: Body, lines: string[]): boolean =>
  ["-", "+"].every((own) => rows.some(({ sign }) => sign === own)) && !lines.some((line) => line.includes("-]{+"));

/** The counts only settle what could also be the text after a hunk: a blank line, a list, or a mail's signature. */
function readRows(lines: string[], counts: Counts | undefined): Body {
  const rows: Row[] = [];
  let { before, after } = counts ?? { before: Infinity, after: Infinity };
  let length = 0;
  for (; length < lines.length; length++) {
    const line = lines[length] as string;
    if (line.startsWith("\\")) continue;
    const sign = line[0] ?? " ";
    const isCountedOut = before === 0 && after === 0 && rows.length > 0;
    if ((sign !== " " && sign !== "-" && sign !== "+") || (isCountedOut && /^(-- ?)?$/.test(line))) break;
    rows.push({ sign, text: line.slice(1) });
    if (sign !== "+") before--;
    if (sign !== "-") after--;
  }
  return { rows, length };
}

function pathsOf(...written: (string | undefined)[]): string[] {
  const [after = "", before = ""] = written.map((path = "") => unquoted(path.replace(/\t.*/, "").trim()));
  // git's own prefixes differ between the sides; a folder called `a` does not.
  const hasPrefixes = after.split("/")[0] !== before.split("/")[0];
  const paths = [after, before].filter((path) => path && path !== "/dev/null");
  return distinct(paths.map((path) => (hasPrefixes ? path.replace(/^[abciow]\//, "") : path)));
}

/** git quotes an unusual name, with backslash escapes and its bytes in octal. */
function unquoted(path: string): string {
  if (!/^".*"$/.test(path)) return path;
  return path.slice(1, -1).replace(/(?:\\[0-3][0-7]{2})+|\\(.)/g, (run, character?: string) => {
    if (character !== undefined) return ESCAPES[character] ?? character;
    const bytes = run.split("\\").slice(1);
    return new TextDecoder().decode(Uint8Array.from(bytes, (octal) => Number.parseInt(octal, 8)));
  });
}
