// How each runtime writes a stack frame.
import { withSlashes } from "@vital/model";

/** A path in running text, as the source of a pattern. */
export const WRITTEN_PATH = String.raw`(?<![\w/\\.@~+-])(?<path>[\w/\\.@~+-]+\.[A-Za-z]\w{0,4})(?![\w(])`;

/** It may hold spaces and balanced brackets, as in `Program Files (x86)`. */
const FRAME_PATH = String.raw`(?<path>(?:[^()]|\([^()]*\))+?)`;

const DOTNET_CALL = String.raw`(?<name>[^\s(]+ ?\([^()]*\))(?:\+\w+\(\))?`;

interface Form {
  pattern: RegExp;
  innermost: Frame["innermost"];
  runtime?: Runtime;
}

/** The first that fits a line reads it. */
const FORMS: Form[] = [
  // Ruby, which put the innermost frame last in a terminal until 3.0. Rails writes a gem's name and version apart
  {
    pattern: /^\s*\d+: from (?<path>(?:[A-Z]:)?[^:]+):(?<line>\d+):in [`'](?<name>[^']+)'/g,
    innermost: "last",
    runtime: "ruby",
  },
  {
    pattern:
      /(?<![^\s"'[(])(?:(?<gem>[\w-]+) \((?<version>\d[\w.]*)\) )?(?<path>(?:[A-Z]:)?[^\s:"'[(]+):(?<line>\d+):in [`'](?<name>[^']+)'/g,
    innermost: "first",
    runtime: "ruby",
  },
  // PHP, then Xdebug. The name on such a row is of the function that it calls
  { pattern: /(?:^|\s)#\d+ (?<path>[^\s#][^#]*?\.ph(?:p|tml))\((?<line>\d+)\): /g, innermost: "first", runtime: "php" },
  { pattern: /^[^(]*\s\d+\. [^\s(]+\(.*\) (?<path>\S+\.php):(?<line>\d+)\s*$/g, innermost: "last", runtime: "php" },
  // .NET, whose words are in the user's language; then Mono and Unity
  {
    pattern: new RegExp(
      String.raw`(?<=\p{L} )${DOTNET_CALL} \p{L}+ (?<path>(?:[A-Za-z]:)?[^:]+\.(?:cs|cshtml|razor|vb|fs)):\p{L}+ (?<line>\d+)`,
      "gu",
    ),
    innermost: "first",
    runtime: "dotnet",
  },
  {
    pattern: new RegExp(
      String.raw`(?<!\S)${DOTNET_CALL} (?:\[0x\w+\] in|\(at) (?<path>(?:[A-Za-z]:)?[^:]+\.cs):(?<line>\d+)`,
      "g",
    ),
    innermost: "first",
    runtime: "dotnet",
  },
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
];

/** Those whose names for functions differ much from the source's. */
export type Runtime = "rust" | "dotnet" | "c" | "ruby" | "php" | "kotlin";

export interface Frame {
  /** As it was written, but with `/`. Empty if the frame names only a function. */
  path: string;
  line?: number;
  column?: number;
  /** Of the function, as the trace spells it. */
  name?: string;
  /** Which end of its trace failed. */
  innermost: "first" | "last";
  runtime?: Runtime;
}

/** A line or a column. Too many digits are none. */
export const positionOf = (digits: string | undefined): number | undefined =>
  (Number.isSafeInteger(Number(digits)) && Number(digits)) || undefined;

/** Takes a pattern's named groups. */
export function toFrame(
  { path = "", line, column, name, called, gem, version }: Partial<Record<string, string>>,
  innermost: Frame["innermost"],
  runtime?: Runtime,
): Frame {
  return {
    path: withSlashes(gem ? `gems/${gem}-${version}/${path}` : path),
    line: positionOf(line),
    column: positionOf(column),
    name: name ?? called,
    innermost,
    runtime: path.endsWith(".rs") ? "rust" : /\.kts?$/.test(path) ? "kotlin" : runtime,
  };
}

/** How gdb, lldb, the sanitizers and valgrind start a frame. */
export const NATIVE_FRAME = /(?:^|\s)(?:frame )?#\d+:? +(?:0x[\da-f]+ (?:in )?)?|==\d+== +(?:at|by) 0x[\dA-F]+: /;
const NATIVE_PLACE =
  /(?: at | \(| )(?<path>[^\s()]+\.(?:[ch](?:pp|xx|\+\+)?|cc|hh|inl|inc|[it]pp|tcc|rs|S)):(?<line>\d+)(?::\d+)?\)?(?: \([^()]*\)| \[\w+\]){0,3}\s*$/;

/** A C++ name may hold anything, so it is what lies between the row's two ends. */
function nativeFrameOn(row: string): Frame | undefined {
  const start = NATIVE_FRAME.exec(row);
  const rest = start ? row.slice(start.index + start[0].length) : "";
  const place = NATIVE_PLACE.exec(rest);
  if (!start || !place) return undefined;
  const name = rest.slice(0, place.index);
  // "#12 fails at main.c:3" is prose.
  const isFrame = start[0].includes("0x") || /[(<`]/.test(name) || /\+0x/.test(place[0]);
  return isFrame ? toFrame({ ...place.groups, name }, "first", "c") : undefined;
}

export function framesOnRow(written: string): Frame[] {
  // Editors and forums curl the quotes around a path or a name.
  const row = written.replace(/[“”„]/g, '"').replace(/[‘’]/g, "'");
  const native = nativeFrameOn(row);
  if (native) return [native];
  for (const { pattern, innermost, runtime } of FORMS) {
    // Most rows are no frame, and `matchAll` would copy each pattern for each of them.
    if (row.search(pattern) < 0) continue;
    return [...row.matchAll(pattern)].map(({ groups = {} }) => toFrame(groups, innermost, runtime));
  }
  return [];
}

/** The JVM gives a file's name alone, and its package as the start of the function's name. */
export function packageOfFrame({ path, name = "" }: Pick<Frame, "path" | "name">): string | undefined {
  return path.includes("/") ? undefined : /^(?:.*\/)?((?:[a-z]\w*\.)+)[A-Z]/.exec(name)?.[1]?.slice(0, -1);
}
