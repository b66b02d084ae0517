// Finds the strings and comments of source, with no parser. Nothing outside them is ever redacted.
import { remembering } from "@vital/model";
import { endOfLine, matchAt, type Span } from "../spans.ts";
import type { Form, Literals } from "./literals.ts";

/** A string or a comment. Strings that are joined make one piece, and so do comments on lines that follow each other. */
export interface Piece {
  kind: Form["kind"];
  start: number;
  end: number;
  /** Its text, without quotes and interpolations. */
  parts: Span[];
  /** The code of its interpolations. */
  interpolations: Span[];
}

const DEEPEST_INTERPOLATION = 20;
/** Each unclosed piece costs a scan of the remaining text. After this many, the next one runs to the end. */
const MOST_UNCLOSED = 4;
const MOST_CACHED = 500;
const JOINS_STRINGS = /(?:[ \t]*(?:\+|\.|<<|\\)?\s*(?:[+.]\s*)?)(?:[bufrLR@$]|u8|[bf]r|r[bf])?/y;
const JOINS_COMMENTS = /\n[ \t]*/y;

/** Matches the characters at which a form may start, and braces. */
const marksOf = remembering(MOST_CACHED, ({ forms }: Literals): RegExp => {
  return new RegExp(`[${forms.map(({ mark }) => mark.replace(/\W/, "\\$&")).join("")}{}]`, "g");
});

/** Cached by form and opening, since building one for each string would take a fifth of the time. */
const insidePatternsOf = remembering(MOST_CACHED, (form: Form) =>
  remembering(MOST_CACHED, (opening: string) => insidePattern(form, opening)),
);

/** In order. */
export const piecesOf = (text: string, literals: Literals): Piece[] => new Lexer(text, literals).read();

interface LiteralSpan {
  start: number;
  end: number;
  /** Where its quote or its heredoc's name stands. */
  opener: number;
  isComment: boolean;
}

/** Each string and comment alone, in order, and the openers of those that may span lines but are never closed. */
export function literalsIn(text: string, literals: Literals): { spans: LiteralSpan[]; unclosed: number[] } {
  const lexer = new Lexer(text, literals, false);
  const spans = lexer.read().flatMap(({ kind, start, end, parts }) => {
    const own = { start, end, opener: start, isComment: kind === "comment" };
    const [[from = 0] = [], [, to = 0] = []] = [parts[0], parts.at(-1)];
    // A heredoc's text comes after the rest of its line, and is followed by its name.
    return to > end ? [own, { ...own, start: from, end: endOfLine(text, to + 1) }] : own;
  });
  return { spans: spans.sort((a, b) => a.start - b.start), unclosed: lexer.unclosed };
}

class Lexer {
  /** Where the pieces start that the text ends inside. */
  readonly unclosed: number[] = [];
  readonly #text: string;
  readonly #literals: Literals;
  readonly #pieces: Piece[] = [];
  /** Up to where each form is known to have no end on its line. */
  readonly #unclosedUntil = new Map<Form, number>();
  readonly #joinsPieces: boolean;
  /** The text of the heredocs that the current line has opened. */
  #heredocs: Span | undefined;

  constructor(text: string, literals: Literals, joinsPieces = true) {
    this.#joinsPieces = joinsPieces;
    this.#text = text;
    this.#literals = literals;
  }

  read(): Piece[] {
    const end = this.#literals.codeStart?.(this.#text) ?? 0;
    if (end > 0) this.#pieces.push({ kind: "comment", start: 0, end, parts: [[0, end]], interpolations: [] });
    this.#readCode(end, 0);
    return this.#pieces;
  }

  /** Reads to the end of the text, or of the interpolation that it starts in, and gives that end. */
  #readCode(from: number, depth: number): number {
    const text = this.#text;
    const marks = marksOf(this.#literals);
    for (let [at, braces] = [from, 0]; ; ) {
      marks.lastIndex = at;
      if (!marks.test(text)) return text.length;
      const index = marks.lastIndex - 1;
      if (this.#heredocs && index >= this.#heredocs[0] && depth === 0) {
        at = this.#heredocs[1];
        this.#heredocs = undefined;
        continue;
      }
      if (text[index] === "{") braces++;
      if (text[index] === "}" && braces-- === 0 && depth > 0) return index + 1;
      const piece = this.#pieceAt(index, depth);
      if (piece && depth === 0) this.#add(piece);
      at = piece?.end ?? index + 1;
    }
  }

  #pieceAt(start: number, depth: number): Piece | undefined {
    for (const form of this.#literals.forms) {
      // In `{n:#x}`, the # is part of a format.
      if (form.mark !== this.#text[start] || (depth > 0 && form.mark === "#")) continue;
      const opening = matchAt(form.open, this.#text, start)?.[0];
      if (opening === undefined) continue;
      const piece: Piece = { kind: form.kind, start, end: start + opening.length, parts: [], interpolations: [] };
      if (!form.close) return piece;
      if (start < (this.#unclosedUntil.get(form) ?? 0)) return undefined;
      const isHeredoc = form.startsOnNextLine && depth === 0;
      const body = isHeredoc ? (this.#heredocs?.[1] ?? endOfLine(this.#text, start)) : piece.end;
      const end = this.#readInside(piece, form, opening, body, depth);
      if (end === undefined) return undefined;
      if (isHeredoc) this.#heredocs = [this.#heredocs?.[0] ?? body, end];
      else piece.end = end;
      return piece;
    }
    return undefined;
  }

  /** Adds a piece's parts and interpolations. Returns its end, or undefined if it is never closed. */
  #readInside(piece: Piece, form: Form, opening: string, from: number, depth: number): number | undefined {
    const text = this.#text;
    const pattern = insidePatternsOf(form)(opening);
    let [start, at, nesting] = [from, from, 0];
    for (let found = matchAt(pattern, text, at); found; found = matchAt(pattern, text, at)) {
      const { 0: mark, 1: closer, 2: interpolation, 3: opener, 4: lineEnd, index } = found;
      at = index + mark.length;
      if (lineEnd) {
        this.#unclosedUntil.set(form, index);
        return undefined;
      }
      if (opener) nesting++;
      else if (closer !== undefined && nesting-- === 0) {
        piece.parts.push([start, index]);
        return at;
      } else if (interpolation || mark === "\\\n") {
        // A backslash that continues a line stays, as an interpolation does.
        if (mark.endsWith("{") && depth < DEEPEST_INTERPOLATION) at = this.#readCode(at, depth + 1);
        piece.parts.push([start, index]);
        if (interpolation) piece.interpolations.push([index, at]);
        start = at;
      }
    }
    if (this.unclosed.push(piece.start) <= MOST_UNCLOSED) return undefined;
    piece.parts.push([start, text.length]);
    return text.length;
  }

  #add(piece: Piece): void {
    const last = this.#joinsPieces ? this.#pieces.at(-1) : undefined;
    const joiner = piece.kind === "string" ? JOINS_STRINGS : JOINS_COMMENTS;
    const isNear = last?.kind === piece.kind && piece.start - last.end < 100 && !this.#heredocs;
    const gap = isNear ? matchAt(joiner, this.#text.slice(last.end, piece.start), 0)?.[0] : undefined;
    if (!last || gap?.length !== piece.start - last.end || (piece.kind === "string" && !this.#joins(gap, piece))) {
      this.#pieces.push(piece);
      return;
    }
    last.end = piece.end;
    for (const part of piece.parts) last.parts.push(part);
    for (const interpolation of piece.interpolations) last.interpolations.push(interpolation);
  }

  /** In most languages, a line break alone ends a statement. */
  #joins(gap: string, { start }: Piece): boolean {
    if (/[+.<\\]/.test(gap) || !gap.includes("\n")) return true;
    return this.#literals.joinsAcrossLines?.(this.#text.slice(start, start + 3)) ?? false;
  }
}

/** Its groups: the end, an interpolation, a nested opening, and a line's end that comes too soon. */
function insidePattern(form: Form, opening: string): RegExp {
  const groups = [form.close?.(opening), form.interpolation, form.nests?.(opening), form.isOneLine ? "\\n" : undefined];
  const sources = groups.map((group) => `(${group ?? "[]"})`);
  return new RegExp([...(form.escape ? [form.escape] : []), ...sources].join("|"), "g");
}
