import type { Span } from "../syntax/node.ts";

export interface Token extends Span {
  /** A dotted name is one word. A string's text is without its quotes. */
  kind: "word" | "string" | "mark";
  text: string;
  /** Its column, if nothing comes before it on its line. */
  indent: number | undefined;
}

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|^[<|=>]{7}.*|(?<string>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|(?<word>\.?\w+(?:\.\w+)*)|\S/gm;

/** Comments and the markers of a merge conflict are left out. A quote or a comment that is not closed is a mark. */
export function tokensOf(source: string): Token[] {
  // Each unclosed comment would be searched to the end.
  const closed = source.lastIndexOf("*/") + 1;
  const text = source.slice(0, closed) + source.slice(closed).replaceAll("/*", "/?");
  const tokens: Token[] = [];
  let done = 0;
  for (const { 0: written, index: start, groups } of text.matchAll(TOKEN)) {
    const gap = text.slice(done, start);
    const indent = done === 0 || gap.includes("\n") ? gap.length - gap.lastIndexOf("\n") - 1 : undefined;
    const kind = groups?.string ? "string" : groups?.word ? "word" : written.length === 1 ? "mark" : undefined;
    done = start + written.length;
    if (kind)
      tokens.push({
        kind,
        text: kind === "string" ? source.slice(start + 1, done - 1) : written,
        start,
        end: done,
        indent,
      });
  }
  return tokens;
}
