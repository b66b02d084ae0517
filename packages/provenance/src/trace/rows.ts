// Reads the frames of a whole text. Some runtimes spread what one frame says over several rows.
import { type Frame, framesOnRow, NATIVE_FRAME, toFrame } from "./frames.ts";

const LONGEST_LINE = 500;
/** Of a longer C++ frame, this much of the end is kept, for its file and line. */
const KEPT_END = 200;
const MOST_WRAPPED_ROWS = 12;

const OTHER_SPACE = /[\u0085\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u2800\u3000]/g;
const OTHER_HYPHEN = /[\u2010\u2011]/g;
/** The two joiners are part of a word's spelling in some scripts, but never after ASCII. */
const INVISIBLE = /[\u00AD\u061C\u200B\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF]|(?<![^\s -~])(?:\u200C|\u200D)+/g;

export const RUST_FUNCTION = /^\s*\d+:\s+(?:0x[\da-f]+ - )?(\S.*)$/;
const PHP_CALL = /(?:^|\s)#\d+ (?:\[internal function\]|[^\s#][^#]*?\(\d+\)): ([^(]+)/;
const PHP_THROW = /\b(?:in|at) (?<path>\S+\.ph(?:p|tml))(?::| on line )(?<line>\d+)\)?\s*$/;
const PHP_ERROR = /\b(?:error|Warning|Notice|Deprecated): /;

/** Undoes what chat, mail and web pages do to the spaces and hyphens of a paste, and takes out their invisible marks. */
export const withPlainSpaces = (text: string): string =>
  text.replace(INVISIBLE, "").replace(OTHER_SPACE, " ").replace(OTHER_HYPHEN, "-");

function shortened(row: string): string {
  if (row.length <= LONGEST_LINE) return row;
  const start = row.slice(0, LONGEST_LINE).toWellFormed();
  if (!NATIVE_FRAME.test(start) || PHP_CALL.test(start)) return start;
  return `${row.slice(0, LONGEST_LINE - KEPT_END - 1)}…${row.slice(-KEPT_END)}`.toWellFormed();
}

/** A text's lines, each short enough for any pattern to be quick on it. */
export const shortRows = (text: string): string[] => withPlainSpaces(text).split("\n").map(shortened);

/** The frames of each of these short rows. */
export function framesOnRows(rows: string[]): Frame[][] {
  const alone = rows.map(framesOnRow);
  return alone.map((frames, index) => {
    const own = frames.length > 0 ? frames : (wrappedFrame(rows, index) ?? phpThrow(rows, index) ?? []);
    return own.map((frame) => ({ ...frame, name: nameOf(frame, index, rows, alone) }));
  });
}

function nameOf(frame: Frame, index: number, rows: string[], frames: Frame[][]): string | undefined {
  const { name, runtime, innermost, path, line } = frame;
  if (name === undefined && runtime === "rust") return RUST_FUNCTION.exec(rows[index - 1] ?? "")?.[1];
  // PHP names a function on the row of the call to it, which is the next.
  if (name === undefined && runtime === "php" && innermost === "first")
    return PHP_CALL.exec(rows[index + 1] ?? "")?.[1];
  if (runtime !== "ruby" || frames[index]?.length !== 1) return name;
  // A method that is written in C has its caller's file and line.
  const step = innermost === "first" ? 1 : -1;
  const isHere = (other?: Frame): other is Frame => other?.path === path && other.line === line;
  const [caller, next] = [1, 2].map((distance) => frames[index + step * distance]?.[0]);
  return isHere(caller) ? (isHere(next) ? next : caller).name : name;
}

/** gdb breaks a frame at the terminal's edge, and indents the rest. */
function wrappedFrame(rows: string[], index: number): Frame[] | undefined {
  let joined = rows[index] ?? "";
  if (!/^#\d+ /.test(joined)) return undefined;
  for (const row of rows.slice(index + 1, index + MOST_WRAPPED_ROWS)) {
    if (!/^ {4}\S/.test(row)) return undefined;
    joined += ` ${row.trim()}`;
    if (/(?:^| )at \S+:\d+$/.test(row.trim())) return framesOnRow(shortened(joined));
  }
  return undefined;
}

/** Where an exception was thrown is in its message, above the trace. */
function phpThrow(rows: string[], index: number): Frame[] | undefined {
  const row = rows[index] ?? "";
  const groups = row.includes(".ph") ? PHP_THROW.exec(row)?.groups : undefined;
  if (!groups) return undefined;
  const first = rows.slice(index + 1, index + 3).find((below) => /(?:^|\s)#0 /.test(below));
  if (first === undefined && !PHP_ERROR.test(row)) return undefined;
  return [toFrame({ ...groups, name: PHP_CALL.exec(first ?? "")?.[1] }, "first", "php")];
}
