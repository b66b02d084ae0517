// The parts of Markdown that are not prose.

/** It may open a list's item or a quotation, and be indented as deeply as lists nest. */
const OPENING = /^([ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(`{3,}(?=[^`]*$)|~{3,})[ \t{.]*([\w+#-]*)/;
const CLOSING = /^([ \t>]*)(`{3,}|~{3,})[ \t]*$/;
const FRONT_MATTER_ENDS: Record<string, RegExp> = { "---": /^(---|\.\.\.)\s*$/, "+++": /^\+\+\+\s*$/ };
const MOST_EXTRA_INDENT = 3;
const LONGEST_FENCE_LINE = 300;

export interface Fenced {
  /** The indexes of its two marking lines. With no closing one, `last` is past the end. */
  first: number;
  last: number;
  language: string;
}

/** The front matter and the fenced blocks, in order. */
export function fencedIn(lines: readonly string[]): Fenced[] {
  const blocks = frontMatterOf(lines);
  for (let first = (blocks[0]?.last ?? -1) + 1; first < lines.length; first++) {
    const [, margin = "", fence, language = ""] = OPENING.exec(headOf(lines[first])) ?? [];
    if (!fence) continue;
    let last = first + 1;
    while (last < lines.length && !closes(headOf(lines[last]), fence, margin)) last++;
    blocks.push({ first, last, language });
    first = last;
  }
  return blocks;
}

const headOf = (line = ""): string => line.slice(0, LONGEST_FENCE_LINE);

function closes(line: string, fence: string, margin: string): boolean {
  const [, own = "", mark = ""] = CLOSING.exec(line) ?? [];
  return mark.startsWith(fence) && own.length <= margin.length + MOST_EXTRA_INDENT;
}

/** A rule on the first line is followed by a blank one, as front matter is not. */
function frontMatterOf(lines: readonly string[]): Fenced[] {
  const mark = lines[0]?.trimEnd() ?? "";
  const end = Object.hasOwn(FRONT_MATTER_ENDS, mark) && lines[1]?.trim() ? FRONT_MATTER_ENDS[mark] : undefined;
  const last = end ? lines.findIndex((line, index) => index > 0 && end.test(line)) : -1;
  return last > 0 ? [{ first: 0, last, language: "yaml" }] : [];
}
