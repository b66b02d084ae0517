// A piece's text as one string, with a map back to offsets in its file.
import { countUpTo } from "../../lines.ts";
import type { Span } from "../spans.ts";
import type { Piece } from "./lexer.ts";

/** Stands for an interpolation. It reads as a format's field, which is harmless. */
export const INTERPOLATION = "{}";

export class Content {
  readonly text: string;
  readonly #parts: Span[];
  /** Where each part starts in `text`. */
  readonly #starts: number[] = [];

  constructor(source: string, { kind, parts, interpolations }: Piece) {
    const interpolationEnds = new Set(interpolations.map(([, end]) => end));
    let text = "";
    for (const [start, end] of parts) {
      if (interpolationEnds.has(start)) text += INTERPOLATION;
      else if (kind === "comment" && text) text += "\n";
      this.#starts.push(text.length);
      text += source.slice(start, end);
    }
    this.text = text;
    this.#parts = parts;
  }

  /** The spans of the file that make up a span of the text. */
  inSource([start, end]: Span): Span[] {
    const spans: Span[] = [];
    for (let index = Math.max(0, countUpTo(this.#starts, start) - 1); (this.#starts[index] ?? end) < end; index++) {
      const [from, to] = this.#parts[index] as Span;
      const shift = from - (this.#starts[index] as number);
      const own: Span = [Math.max(from, start + shift), Math.min(to, end + shift)];
      if (own[0] < own[1]) spans.push(own);
    }
    return spans;
  }
}

/** With `\n` as a line break and `\"` as a quote. No offset moves, and an escape is blanked whole. */
export function unescaped(text: string): string {
  let isOpen = false;
  return text.replace(/\\[\s\S]|""(?=\w)|(?<=[^\s:=,("])""/g, (written) => {
    const character = written.charAt(1);
    if (character === "n") return " \n";
    if (character === "r" || character === "t") return "  ";
    if (character !== '"' && character !== "'") return written;
    isOpen = !isOpen;
    return isOpen ? ` ${character}` : `${character} `;
  });
}
