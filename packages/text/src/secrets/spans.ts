// Spans of a text, and the ways of scanning it that all formats share.

/** From an offset up to, but not including, another. */
export type Span = [start: number, end: number];

/** The most characters read on each side of a key, so that one long line of keys is not read once for each. */
const REACH = 300;

/** A sticky pattern's match at an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function endOfLine(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : end;
}

/** What stands before an offset on its line, up to `REACH` characters. */
export function lineBefore(text: string, at: number): string {
  const near = text.slice(Math.max(0, at - REACH), at);
  return near.slice(near.lastIndexOf("\n") + 1);
}

export const lineAfter = (text: string, at: number): string => text.slice(at, at + REACH).split("\n", 1)[0] ?? "";

/** The lines after the one that holds an offset. */
export function* linesBelow(text: string, at: number): Generator<[start: number, line: string]> {
  for (let start = endOfLine(text, at) + 1; start < text.length; ) {
    const end = endOfLine(text, start);
    yield [start, text.slice(start, end)];
    start = end + 1;
  }
}

/** The inside of the string that opens at an offset, and its end. One that is never closed ends with its line. */
export function stringAt(text: string, at: number): { inside: Span; end: number } {
  const mark = text.charAt(at);
  const quote = text.startsWith(mark.repeat(3), at) ? mark.repeat(3) : mark;
  const start = at + quote.length;
  for (let end = start; end < text.length; end++) {
    // YAML and SQL write a quote by doubling it. A backslash before the last one on a line is a Windows path's.
    const isEscape = text[end] === "\\" && !(mark === "'" && text[end + 2] === "\n");
    if (isEscape || (quote === mark && text[end] === mark && text[end + 1] === mark)) end++;
    else if (text.startsWith(quote, end)) return { inside: [start, end], end: end + quote.length };
  }
  const end = quote === mark ? endOfLine(text, start) : text.length;
  return { inside: [start, end], end };
}
