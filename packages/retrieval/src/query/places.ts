// Finds the stack frames, paths and links to lines in a text.

const LONGEST_LINE = 500;
const MOST_PLACES = 200;
const PATH = String.raw`(?<![\w/\\.@~+-])(?<path>[\w/\\.@~+-]+\.[A-Za-z]\w{0,4})(?![\w(])`;

/** The first that fits a line reads it. */
const FORMS = [
  // Python
  { pattern: /File "(?<path>[^"]+)", line (?<line>\d+)(?:, in (?<name>\S+))?/g, innermost: "last" },
  // Node and the JVM
  {
    pattern: /\bat (?:async |new )?(?<name>[^\s(]+)(?: \[as \w+\])? ?\((?<path>[^()]+?):(?<line>\d+)(?::\d+)?\)/g,
    innermost: "first",
  },
  // Go, Rust, and Node's functions without a name
  { pattern: /^\s+(?:at (?:async )?(?=\S+:\d+:\d+$)|(?=\S+\.go:\d))(?<path>\S+?):(?<line>\d+)/g, innermost: "first" },
  // pytest and IPython
  {
    pattern: new RegExp(String.raw`${PATH}(?::(?<line>\d+)[:,]? in (?<name>[\w.<>]+)| in (?<called>\w+)\()`, "g"),
    innermost: "last",
  },
  // A path, with or without a line
  { pattern: new RegExp(String.raw`${PATH}(?:(?::|#L)(?<line>\d+)(?:-L?(?<end>\d+))?)?`, "g"), innermost: undefined },
] as const;

export interface Place {
  /** As it was written, but with `/`. */
  path: string;
  line?: number;
  end?: number;
  /** Of the function, as the trace spells it. */
  name?: string;
  /** Only a stack frame has this. */
  innermost?: "first" | "last";
}

export function placesIn(text: string): Place[] {
  const places = text.split("\n").flatMap((row) => placesOnLine(row.slice(0, LONGEST_LINE)));
  // Either end of a long trace may be the innermost.
  return places.toSpliced(MOST_PLACES / 2, Math.max(0, places.length - MOST_PLACES));
}

function placesOnLine(row: string): Place[] {
  for (const { pattern, innermost } of FORMS) {
    const places = [...row.matchAll(pattern)].map(({ groups: { path = "", line, end, name, called } = {} }) => ({
      path: path.replaceAll("\\", "/"),
      line: Number(line) || undefined,
      end: Number(end) || undefined,
      name: name ?? called,
      innermost,
    }));
    if (places.length > 0) return places;
  }
  return [];
}
