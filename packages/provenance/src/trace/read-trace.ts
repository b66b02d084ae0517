// Reads a trace's frames, with what the lines around each one say.

import { labelOf } from "@vital/text";
import { type Frame, NATIVE_FRAME, packageOfFrame, toFrame } from "./frames.ts";
import { framesOnRows, RUST_FUNCTION, shortRows } from "./rows.ts";

const PYTHON_FRAME = /File ["“”„]/;
const GO_FUNCTION = /^\s*(?:created by (\S+)|(\S+)\(.*\))(?: in goroutine \d+)?\s*$/;
/** A parameter is a type and a name. The JVM has other things between its brackets. */
const DOTNET_FUNCTION =
  /(?:^|\s)at (?<name>[A-Z<][^\s(.]*\.[^\s(]+(?:\((?!Native Method|Unknown Source)(?:[^():]* \w+)?\)| \([^():]*\)(?= \[0x)))/;
const NATIVE_FUNCTION =
  /^(?<name>[^?(].*?)(?: \(\S+\+0x\w+\)| from \/\S+| \(in \S+\)| \+ \d+)(?: \(BuildId: \w+\))?\s*$/;

/** Lines that point at code only in a trace, and would mean too much in a bug report's prose. */
const OTHER_FORMS = [
  // A JVM frame with no line
  /\bat (?<name>[\w$./@<>-]+)\((?<path>Native Method|Unknown Source|\w+\.\w+)\)/,
  // Rust's panic
  /panicked at (?:'.*', )?(?<path>\S+?):(?<line>\d+):\d+/,
  // pytest's long form
  /^(?<path>\S+\.py):(?<line>\d+):\s*(?:[A-Z]\w*)?\s*$/,
  // PHPUnit
  /^(?<path>(?:\/|[A-Z]:)[^:]+\.php):(?<line>\d+)\s*$/,
  // Vitest, then Firefox and Safari
  /^\s*❯ (?:(?<name>\S+) )?(?<path>\S+?):(?<line>\d+):(?<column>\d+)\s*$/,
  /^\s*(?<name>[^\s@]*)@(?<path>\w+:\/\/\S+?):(?<line>\d+):(?<column>\d+)\s*$/,
];

export interface TraceFrame extends Frame {
  /** Where it stands in the input. */
  row: number;
  label: string;
  /** The line of code that it quotes. */
  source?: string;
  package?: string;
  /** The last name on the row above. Where the innermost frame comes first, it is what this one called. */
  callee?: string;
}

export const rowsOfTrace = (text: string): string[] => shortRows(unescaped(text));

export function framesIn(rows: string[]): TraceFrame[] {
  const common = framesOnRows(rows);
  const isRust = rows.some((row) => /stack backtrace:|panicked at /i.test(row));
  const framesOn = (row: string, index: number): Frame[] => {
    if (common[index]?.length) return common[index];
    const isPlacedBelow = common[index + 1]?.[0]?.runtime === "rust";
    const frame = otherFrameOn(row) ?? functionOn(row) ?? (isRust && !isPlacedBelow ? rustFunctionOn(row) : undefined);
    return frame ? [frame] : [];
  };
  return rows.flatMap((row, index) =>
    framesOn(row, index).map((frame): TraceFrame => {
      const name = frame.name || functionAbove(frame, rows[index - 1] ?? "");
      const source = common[index + 1]?.length ? undefined : sourceBelow(row, rows[index + 1] ?? "");
      const place = `${frame.path}${frame.line ? `:${frame.line}` : ""}`;
      const label = labelOf(name && place ? `${name} (${place})` : name || place);
      const callee = /[\w$]+$/.exec(common[index - 1]?.[0]?.name ?? "")?.[0];
      return { ...frame, name, callee, row: index + 1, label, source, package: packageOfFrame(frame) };
    }),
  );
}

/** A log in JSON has a whole trace in one string. */
function unescaped(text: string): string {
  if (!/\\n(?:\p{Zs}{2}|\\t|#\d|[^\s:]+:\d+:in )/u.test(text) || text.trim().includes("\n")) return text;
  const plain: Record<string, string> = { n: "\n", t: "\t", r: "" };
  return text.replace(/\\([nrt"\\/])/g, (_, character: string) => plain[character] ?? character);
}

function otherFrameOn(row: string): Frame | undefined {
  const groups = OTHER_FORMS.map((form) => form.exec(row)?.groups).find(Boolean);
  return groups && toFrame(groups, groups.path?.endsWith(".py") ? "last" : "first");
}

/** A frame of a program that has no debug symbols. */
function functionOn(row: string): Frame | undefined {
  const managed = DOTNET_FUNCTION.exec(row)?.groups;
  if (managed) return toFrame(managed, "first", "dotnet");
  const start = NATIVE_FRAME.exec(row);
  if (!start?.[0].includes("0x")) return undefined;
  const rest = row.slice(start.index + start[0].length);
  const name = NATIVE_FUNCTION.exec(rest)?.groups?.name ?? /^([^?].*) \(\)\s*$/.exec(rest)?.[1];
  return name === undefined ? undefined : toFrame({ name }, "first", "c");
}

function rustFunctionOn(row: string): Frame | undefined {
  const name = RUST_FUNCTION.exec(row)?.[1];
  return name?.includes("::") ? toFrame({ name }, "first", "rust") : undefined;
}

function functionAbove({ path }: Pick<Frame, "path">, row: string): string | undefined {
  const found = /\.(go|s)$/.test(path) ? GO_FUNCTION.exec(row) : null;
  return found?.[1] ?? found?.[2];
}

/** Python quotes the line below its frame, further in. Both may follow a log's prefix. */
function sourceBelow(row: string, next: string): string | undefined {
  const start = PYTHON_FRAME.test(row) ? row.search(PYTHON_FRAME) : /\.py:\d+: in /.test(row) ? 0 : undefined;
  const quoted = start === undefined ? "" : next.slice(start);
  return /^ {2,}\S/.test(quoted) ? quoted.trim() : undefined;
}
