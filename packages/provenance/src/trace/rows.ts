// Splits a paste into rows that are safe to match.
import { ALL_RULES } from "../language-rules.ts";

const LONGEST_ROW = 500;
/** Enough for a frame's file and line. */
const KEPT_END = 200;

const OTHER_SPACE = /[\u0085\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u2800\u3000]/g;
const OTHER_HYPHEN = /[\u2010\u2011]/g;
/** The two joiners are part of a word's spelling in some scripts, but never after ASCII. */
const INVISIBLE = /[\u00AD\u061C\u200B\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF]|(?<![^\s -~])(?:\u200C|\u200D)+/g;
const INDENTED_OR_NUMBERED = /^(?:\p{Zs}{2}|\\t|#\d)/u;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "" };

/** Undoes what chat, mail and web pages do to the spaces and hyphens of a paste, and takes out their invisible marks. */
export const withPlainSpaces = (text: string): string =>
  text.replace(INVISIBLE, "").replace(OTHER_SPACE, " ").replace(OTHER_HYPHEN, "-");

export function shortened(row: string): string {
  if (row.length <= LONGEST_ROW) return row;
  const start = row.slice(0, LONGEST_ROW).toWellFormed();
  if (!ALL_RULES.some(({ layout }) => layout?.keepsEnd?.test(start))) return start;
  return `${row.slice(0, LONGEST_ROW - KEPT_END - 1)}…${row.slice(-KEPT_END)}`.toWellFormed();
}

/** A text's lines, each short enough for any pattern to be quick on it. */
export const rowsOfTrace = (text: string): string[] => withPlainSpaces(unescaped(text)).split("\n").map(shortened);

const startsFrame = (row: string): boolean =>
  INDENTED_OR_NUMBERED.test(row) || ALL_RULES.some(({ layout }) => layout?.unindented?.test(row));

/** A log in JSON has a whole trace in one string. */
function unescaped(text: string): string {
  if (text.trim().includes("\n") || !text.split("\\n").slice(1).some(startsFrame)) return text;
  return text.replace(/\\([nrt"\\/])/g, (_, character: string) => ESCAPES[character] ?? character);
}
