// How each runtime writes a stack frame.
import { withSlashes } from "./paths.ts";

const LONGEST_LINE = 500;

/** A path in running text, as the source of a pattern. */
export const WRITTEN_PATH = String.raw`(?<![\w/\\.@~+-])(?<path>[\w/\\.@~+-]+\.[A-Za-z]\w{0,4})(?![\w(])`;

/** It may hold spaces and balanced brackets, as in `Program Files (x86)`. */
const FRAME_PATH = String.raw`(?<path>(?:[^()]|\([^()]*\))+?)`;

/** The first that fits a line reads it. */
const FORMS = [
  // Python
  { pattern: /File "(?<path>[^"]+)", line (?<line>\d+)(?:,? in (?<name>\S+))?/g, innermost: "last" },
  // Node and the JVM
  {
    pattern: new RegExp(
      String.raw`\bat (?:async )?(?<name>(?:new |get |set )?[^\s(]+)(?: \[as [^\s\]]+\])? ?\(${FRAME_PATH}:(?<line>\d+)(?::(?<column>\d+))?\)`,
      "g",
    ),
    innermost: "first",
  },
  // Rust, and Node's functions without a name
  { pattern: /(?:^\s*|\s\s)at (?:async )?(?<path>\S.*?):(?<line>\d+):(?<column>\d+)(?: \{)?\s*$/g, innermost: "first" },
  // Go
  { pattern: /^\s+(?<path>\S+\.go):(?<line>\d+)/g, innermost: "first" },
  { pattern: /^\s*(?<path>(?:\/|[A-Z]:).*\.(?:go|s)):(?<line>\d+)(?: \+0x.*)?$/g, innermost: "first" },
  // pytest and IPython
  {
    pattern: new RegExp(
      String.raw`${WRITTEN_PATH}(?::(?<line>\d+)[:,]? in (?<name>[\w.<>]+)| in (?<called>\w+)\()`,
      "g",
    ),
    innermost: "last",
  },
] as const;

export interface Frame {
  /** As it was written, but with `/`. */
  path: string;
  line?: number;
  column?: number;
  /** Of the function, as the trace spells it. */
  name?: string;
  /** Which end of its trace failed. */
  innermost: "first" | "last";
}

/** A text's lines, each short enough for any pattern to be quick on it. */
export const shortRows = (text: string): string[] => text.split("\n").map((row) => row.slice(0, LONGEST_LINE));

/** Takes a pattern's named groups. */
export function toFrame(
  { path = "", line, column, name, called }: Partial<Record<string, string>>,
  innermost: Frame["innermost"],
): Frame {
  const place = { path: withSlashes(path), line: Number(line) || undefined, column: Number(column) || undefined };
  return { ...place, name: name ?? called, innermost };
}

export function framesOnRow(row: string): Frame[] {
  for (const { pattern, innermost } of FORMS) {
    const frames = [...row.matchAll(pattern)].map(({ groups = {} }) => toFrame(groups, innermost));
    if (frames.length > 0) return frames;
  }
  return [];
}

/** The JVM gives a file's name alone, and its package as the start of the function's name. */
export function packageOfFrame({ path, name = "" }: Pick<Frame, "path" | "name">): string | undefined {
  return path.includes("/") ? undefined : /^(?:.*\/)?((?:[a-z]\w*\.)+)[A-Z]/.exec(name)?.[1]?.slice(0, -1);
}
