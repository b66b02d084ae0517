// Reads a trace's frames, with what the lines around each one say.
import { type Frame, framesOnRow, labelOf, packageOfFrame, shortRows, toFrame } from "@vital/model";

const PYTHON_FRAME = /File "/;
const GO_FUNCTION = /^\s*(?:created by (\S+)|(\S+)\(.*\))(?: in goroutine \d+)?\s*$/;
const RUST_FUNCTION = /^\s*\d+:\s+(?:0x[\da-f]+ - )?(\S.*)$/;

/** Lines that point at code only in a trace, and would mean too much in a bug report's prose. */
const OTHER_FORMS = [
  // A JVM frame with no line
  /\bat (?<name>[\w$./@<>-]+)\((?<path>Native Method|Unknown Source|\w+\.\w+)\)/,
  // Rust's panic
  /panicked at (?:'.*', )?(?<path>\S+?):(?<line>\d+):\d+/,
  // pytest's long form
  /^(?<path>\S+\.py):(?<line>\d+):\s*(?:[A-Z]\w*)?\s*$/,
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

export function readTrace(text: string): TraceFrame[] {
  const rows = shortRows(unescaped(text));
  const common = rows.map(framesOnRow);
  return rows.flatMap((row, index) =>
    (common[index]?.length ? common[index] : otherFrameOn(row)).map((frame): TraceFrame => {
      const name = frame.name || functionAbove(frame, rows[index - 1] ?? "");
      const source = common[index + 1]?.length ? undefined : sourceBelow(row, rows[index + 1] ?? "");
      const place = `${frame.path}${frame.line ? `:${frame.line}` : ""}`;
      const label = labelOf(name ? `${name} (${place})` : place);
      const callee = /[\w$]+$/.exec(common[index - 1]?.[0]?.name ?? "")?.[0];
      return { ...frame, name, callee, row: index + 1, label, source, package: packageOfFrame(frame) };
    }),
  );
}

/** A log in JSON has a whole trace in one string. */
function unescaped(text: string): string {
  if (!/\\n(?: {2}|\\t)/.test(text) || text.trim().includes("\n")) return text;
  const plain: Record<string, string> = { n: "\n", t: "\t", r: "" };
  return text.replace(/\\([nrt"\\/])/g, (_, character: string) => plain[character] ?? character);
}

function otherFrameOn(row: string): Frame[] {
  const groups = OTHER_FORMS.map((form) => form.exec(row)?.groups).find(Boolean);
  return groups ? [toFrame(groups, groups.path?.endsWith(".py") ? "last" : "first")] : [];
}

function functionAbove({ path }: Pick<Frame, "path">, row: string): string | undefined {
  const found = /\.(go|s)$/.test(path) ? GO_FUNCTION.exec(row) : path.endsWith(".rs") ? RUST_FUNCTION.exec(row) : null;
  return found?.[1] ?? found?.[2];
}

/** Python quotes the line below its frame, further in. Both may follow a log's prefix. */
function sourceBelow(row: string, next: string): string | undefined {
  const start = PYTHON_FRAME.test(row) ? row.search(PYTHON_FRAME) : /\.py:\d+: in /.test(row) ? 0 : undefined;
  const quoted = start === undefined ? "" : next.slice(start);
  return /^ {2,}\S/.test(quoted) ? quoted.trim() : undefined;
}
