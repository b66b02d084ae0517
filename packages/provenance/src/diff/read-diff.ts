// Reads a unified diff as people paste it. Libraries refuse a hunk whose counts are off, and pasted ones often are.
import { distinct, LONGEST_PATH, splitLines } from "@vital/model";

const HUNK = /^@@ (?:-(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? )?.*?@@/;
const GIT_HEADER = /^diff --git (?:("(?:[^"\\]|\\.)*"|\S+) ("(?:[^"\\]|\\.)*"|\S+)|(a\/.*) (b\/.*))$/s;
/** Two paths, of which git may spell each byte as four characters. A longer line is no header, and is slow to match. */
const LONGEST_HEADER = 8 * LONGEST_PATH;
const ESCAPES: Record<string, string> = { t: "\t", n: "\n", r: "\r" };

export interface Row {
  sign: " " | "-" | "+";
  text: string;
}

export interface Hunk {
  /** Where it stands in the input. */
  line: number;
  header: string;
  /** As the diff writes them, the new one first. Empty for a hunk that was pasted without its file's header. */
  paths: string[];
  /** The first line of each side. */
  starts: { before: number; after: number };
  /** Empty for a file that was only renamed, or whose change the diff does not show. */
  rows: Row[];
}

export function readDiff(text: string): Hunk[] {
  const lines = splitLines(text);
  const hunks: Hunk[] = [];
  let paths: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as string;
    const [git, range] = [GIT_HEADER.exec(line.slice(0, LONGEST_HEADER)), HUNK.exec(line)];
    if (git) {
      paths = pathsOf(git[2] ?? git[4], git[1] ?? git[3]);
      hunks.push({ line: at + 1, header: "", paths, starts: { before: 1, after: 1 }, rows: [] });
    } else if (startsFile(lines, at)) {
      paths = pathsOf(lines[at + 1]?.slice(4), line.slice(4));
    } else if (range) {
      const [, before = 1, removed = 1, after = 1, added = 1] = range;
      const { rows, length } = readRows(lines, at + 1, range[1] ? [Number(removed), Number(added)] : [0, 0]);
      if (rows.some(({ sign }) => sign !== " ")) {
        if (hunks.at(-1)?.rows.length === 0 && hunks.at(-1)?.paths[0] === paths[0]) hunks.pop();
        const starts = { before: Number(before), after: Number(after) };
        hunks.push({ line: at + 1, header: range[0], paths, starts, rows });
      }
      at += length;
    }
  }
  return hunks;
}

const startsFile = (lines: string[], at: number): boolean =>
  Boolean(lines[at]?.startsWith("--- ") && lines[at + 1]?.startsWith("+++ ") && HUNK.test(lines[at + 2] ?? ""));

/** The counts only settle what could also be the text after a hunk: a blank line, a list, or a mail's signature. */
function readRows(lines: string[], first: number, counts: [number, number]): { rows: Row[]; length: number } {
  const rows: Row[] = [];
  let [[removed, added], at] = [counts, first];
  for (; at < lines.length && !startsFile(lines, at); at++) {
    const line = lines[at] as string;
    if (line.startsWith("\\")) continue;
    const sign = line[0] ?? " ";
    const isCountedOut = removed === 0 && added === 0 && counts[0] + counts[1] > 0;
    if ((sign !== " " && sign !== "-" && sign !== "+") || (isCountedOut && /^(-- ?)?$/.test(line))) break;
    rows.push({ sign, text: line.slice(1) });
    if (sign !== "+") removed--;
    if (sign !== "-") added--;
  }
  return { rows, length: at - first };
}

function pathsOf(...written: (string | undefined)[]): string[] {
  const [after = "", before = ""] = written.map((path = "") => unquoted(path.replace(/\t.*/, "").trim()));
  // git's own prefixes differ between the sides; a folder called `a` does not.
  const hasPrefixes = after.split("/")[0] !== before.split("/")[0];
  const paths = [after, before].filter((path) => path && path !== "/dev/null");
  return distinct(paths.map((path) => (hasPrefixes ? path.replace(/^[abciow]\//, "") : path)));
}

/** git writes an odd name as C would, with its bytes in octal. */
function unquoted(path: string): string {
  if (!/^".*"$/.test(path)) return path;
  return path.slice(1, -1).replace(/(?:\\[0-3][0-7]{2})+|\\(.)/g, (run, character?: string) => {
    if (character !== undefined) return ESCAPES[character] ?? character;
    const bytes = run.split("\\").slice(1);
    return new TextDecoder().decode(Uint8Array.from(bytes, (octal) => Number.parseInt(octal, 8)));
  });
}
