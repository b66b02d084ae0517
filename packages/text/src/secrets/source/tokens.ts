// The few tokens of code that follow a name.
import { matchAt } from "../spans.ts";
import type { Piece } from "./lexer.ts";

export interface Token {
  /** Empty for a string. */
  text: string;
  string?: Piece;
  start: number;
  end: number;
  startsLine: boolean;
}

const TOKEN = /[\w$@]+|[!=]==?|=>|->|::|:=|\?[:.]|(?:\|\||\?\?|[+.<>])=|\|\||\?\?|&&|\S/y;
const SPACE = /(?:\s|\\\n)*/y;
const STRING_PREFIX = /^(?:[bcfrtuBFRUL]{1,2}|u8R?|[@$]{1,3})$/;

export const opens = (token: Token | undefined): boolean => /^[([{]$/.test(token?.text ?? "");

export const closes = (token: Token | undefined): boolean => /^[)\]}]$/.test(token?.text ?? "");

/** Reads on demand, and skips comments. */
export class Tokens {
  readonly #text: string;
  readonly #pieces: Piece[];
  readonly #read: Token[] = [];
  #offset: number;
  #next: number;

  /** `next` is the index of the first piece after the offset. */
  constructor(text: string, pieces: Piece[], offset: number, next: number) {
    this.#text = text;
    this.#pieces = pieces;
    this.#offset = offset;
    this.#next = next;
  }

  at(index: number): Token | undefined {
    while (this.#read.length <= index && this.#offset < this.#text.length) this.#advance();
    return this.#read[index];
  }

  textAt(index: number): string {
    return this.at(index)?.text ?? "";
  }

  /** A token's text, or what is between a string's quotes. */
  wordAt(index: number): string {
    const part = this.at(index)?.string?.parts[0];
    return part ? this.#text.slice(...part) : this.textAt(index);
  }

  #advance(): void {
    let startsLine = false;
    while (this.#offset < this.#text.length) {
      const space = matchAt(SPACE, this.#text, this.#offset)?.[0] ?? "";
      const start = this.#offset + space.length;
      const piece = this.#pieces[this.#next];
      startsLine ||= /(?<!\\)\n/.test(space);
      if (piece && piece.start <= start) {
        this.#next++;
        this.#offset = Math.max(start, piece.end);
        if (piece.kind === "comment") continue;
        const own = piece.kind === "string" ? { text: "", string: piece } : { text: "0" };
        this.#read.push({ ...own, start, end: piece.end, startsLine });
        return;
      }
      const text = (matchAt(TOKEN, this.#text, start)?.[0] ?? "").slice(0, (piece?.start ?? Infinity) - start);
      this.#offset = start + text.length;
      if (!text || (this.#offset === piece?.start && STRING_PREFIX.test(text))) continue;
      this.#read.push({ text, start, end: this.#offset, startsLine });
      return;
    }
  }
}
