// Cuts lines into windows. The text decides where, so that an edit moves only the cuts near it.
import { fnv1a, type LineRange } from "@vital/model";
import { REDACTED, slugOf } from "@vital/text";

const LINES = { fewest: 10, most: 40 };
/** Paragraphs may be written one to a line. */
const MOST_CHARACTERS = 3000;
const NAME_WORDS = 4;
const LONGEST_HEAD = 200;
const COMMENT = /^\s*(?:#|\/\/|--|;|\/?\*|<!--|<\?|%|\.\. )/;
const CONTINUATION = /^\s*(?:[)\]}]|<\/|(?:end|fi|done|esac|else|elif)\b|[=~^-]{3,}\s*$)/;
const UNDERLINE = /^[=~^-]{3,}$/;
/** What makes a line a worse start. Each column of its indentation costs 1 more. */
const COST = { noBlankAbove: 1.5, belowComment: 50, continuation: 100, underlined: -1 };

export interface Window {
  name: string;
  /** The line that names it. */
  line: number;
  start: number;
  end: number;
}

/** No window starts or ends with a blank line. */
export function windowsIn(lines: readonly string[], [first, last]: LineRange): Window[] {
  const windows: Window[] = [];
  const isBlank = (line: number): boolean => !lines[line - 1]?.trim();
  for (let start = first; start <= last; start++) {
    if (isBlank(start)) continue;
    let end = nextStart(lines, start, last) - 1;
    while (isBlank(end)) end--;
    windows.push({ ...nameIn(lines, start, end), start, end });
    start = end;
  }
  return windows;
}

function nextStart(lines: readonly string[], start: number, last: number): number {
  let [limit, characters] = [start, 0];
  while (limit <= last && limit - start < LINES.most && characters < MOST_CHARACTERS) {
    characters += lines[limit++ - 1]?.length ?? 0;
  }
  if (limit > last) return limit;
  let best = { line: limit, cost: Infinity };
  for (let line = start + Math.min(LINES.fewest, Math.ceil((limit - start) / 2)); line <= limit; line++) {
    const cost = costOfStart(lines[line - 1] ?? "", lines[line - 2] ?? "", lines[line] ?? "");
    if (cost < best.cost) best = { line, cost };
  }
  return best.line;
}

/** A hash of the line breaks ties, so that a cut does not depend on where the last one was. */
function costOfStart(line: string, above: string, below: string): number {
  const indent = line.search(/\S/);
  if (indent < 0) return Infinity;
  return (
    indent +
    (above.trim() ? COST.noBlankAbove : 0) +
    (COMMENT.test(above) ? COST.belowComment : 0) +
    (CONTINUATION.test(line) ? COST.continuation : 0) +
    (UNDERLINE.test(below) ? COST.underlined : 0) +
    (fnv1a(line.slice(0, LONGEST_HEAD)) >>> 0) / 2 ** 34
  );
}

/** Names a window after its first words outside a comment. Of a setting it takes only the key, since values change. */
function nameIn(lines: readonly string[], start: number, end: number): Pick<Window, "name" | "line"> {
  const heads = lines.slice(start - 1, end).map((line) => line.slice(0, LONGEST_HEAD).replaceAll(REDACTED, ""));
  const names = heads.map((head) => slugOf(head.split(/[:=(]/, 1)[0] ?? "") || slugOf(head));
  const uncommented = names.findIndex((name, index) => name && !COMMENT.test(heads[index] ?? ""));
  const index = uncommented >= 0 ? uncommented : Math.max(0, names.findIndex(Boolean));
  return { name: names[index]?.split("-", NAME_WORDS).join("-") || "text", line: start + index };
}
