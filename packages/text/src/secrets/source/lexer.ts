// Finds the strings and comments of source, with no parser. Nothing outside them is ever redacted.
import { getOrCreate, remembering } from "@vital/model";
import { endOfLine, matchAt, type Span } from "../spans.ts";
import type { Dialect, Form } from "./dialects.ts";

/** A string or a comment. Strings that are joined make one piece, and so do comments on lines that follow each other. */
export interface Piece {
  kind: Form["kind"];
  start: number;
  end: number;
  /** Its text, without quotes and interpolations. */
  parts: Span[];
  /** The code of its interpolations. */
  holes: Span[];
}

const DEEPEST_INTERPOLATION = 20;
/** Each costs a reading of the rest of the text. After so many, what is not closed runs to the end. */
const MOST_UNCLOSED = 4;
const JOINS_STRINGS = /(?:[ \t]*(?:\+|\.|<<|\\)?\s*(?:[+.]\s*)?)(?:[bufrLR@$]|u8|[bf]r|r[bf])?/y;
const JOINS_COMMENTS = /\n[ \t]*/y;

const patternOf = remembering(500, (source: string): RegExp => new RegExp(source, "g"));

interface Marks {
  forms: Map<string, Form[]>;
  inCode: RegExp;
  inHole: RegExp;
}
const marksByDialect = new Map<Dialect, Marks>();

function marksOf(dialect: Dialect): Marks {
  return getOrCreate(marksByDialect, dialect, () => {
    const forms = new Map<string, Form[]>();
    for (const form of dialect.forms) getOrCreate(forms, form.mark, () => []).push(form);
    const marks = [...forms.keys()].join("");
    return { forms, inCode: new RegExp(`[${marks}]`, "g"), inHole: new RegExp(`[${marks}{}]`, "g") };
  });
}

/** In order. */
export const piecesOf = (text: string, dialect: Dialect): Piece[] => new Lexer(text, dialect).read();

class Lexer {
  readonly #text: string;
  readonly #dialect: Dialect;
  readonly #marks: Marks;
  readonly #pieces: Piece[] = [];
  /** Up to where each form is known to have no end on its line. */
  readonly #unclosedUntil = new Map<Form, number>();
  #unclosed = 0;
  /** The heredocs that the current line has opened. */
  #deferred: Span | undefined;

  constructor(text: string, dialect: Dialect) {
    this.#text = text;
    this.#dialect = dialect;
    this.#marks = marksOf(dialect);
  }

  read(): Piece[] {
    // A PHP file starts as a page. A paste of one may start in its code.
    const page = this.#dialect.name === "php" ? Math.max(0, this.#text.search(/<\?(?:php\b|=)/)) : 0;
    const isPage = page > 0 && !/^\s*(?:\$|function |return |class |\/[/*])/.test(this.#text);
    if (isPage) this.#pieces.push({ kind: "comment", start: 0, end: page, parts: [[0, page]], holes: [] });
    this.#code(isPage ? page : 0, 0);
    return this.#pieces;
  }

  /** Reads to the end of the text, or of the interpolation that it starts in, and gives that end. */
  #code(from: number, depth: number): number {
    const text = this.#text;
    const marks = depth > 0 ? this.#marks.inHole : this.#marks.inCode;
    for (let [at, braces] = [from, 0]; ; ) {
      marks.lastIndex = at;
      if (!marks.test(text)) return text.length;
      const index = marks.lastIndex - 1;
      if (this.#deferred && index >= this.#deferred[0] && depth === 0) {
        at = this.#deferred[1];
        this.#deferred = undefined;
        continue;
      }
      if (text[index] === "{") braces++;
      if (text[index] === "}" && braces-- === 0) return index + 1;
      const piece = this.#pieceAt(index, depth);
      if (piece && depth === 0) this.#add(piece);
      at = piece?.end ?? index + 1;
    }
  }

  #pieceAt(start: number, depth: number): Piece | undefined {
    for (const form of this.#marks.forms.get(this.#text.charAt(start)) ?? []) {
      // In `{n:#x}`, the # is part of a format.
      if (depth > 0 && form.mark === "#") continue;
      const opening = matchAt(form.open, this.#text, start)?.[0];
      if (opening === undefined) continue;
      const piece: Piece = { kind: form.kind, start, end: start + opening.length, parts: [], holes: [] };
      if (!form.close) return piece;
      if (start < (this.#unclosedUntil.get(form) ?? 0)) return undefined;
      const isDeferred = form.isDeferred && depth === 0;
      const body = isDeferred ? (this.#deferred?.[1] ?? endOfLine(this.#text, start)) : piece.end;
      const end = this.#inside(piece, form, opening, body, depth);
      if (end === undefined) return undefined;
      if (isDeferred) this.#deferred = [this.#deferred?.[0] ?? body, end];
      else piece.end = end;
      return piece;
    }
    return undefined;
  }

  /** Fills a piece in, and gives its end, unless it is never closed. */
  #inside(piece: Piece, form: Form, opening: string, from: number, depth: number): number | undefined {
    const text = this.#text;
    const pattern = insidePattern(form, opening);
    let [start, at, nesting] = [from, from, 0];
    for (let found = matchAt(pattern, text, at); found; found = matchAt(pattern, text, at)) {
      const { 0: mark, 1: closer, 2: hole, 3: opener, 4: lineEnd, index } = found;
      at = index + mark.length;
      if (lineEnd) {
        this.#unclosedUntil.set(form, index);
        return undefined;
      }
      if (opener) nesting++;
      else if (closer !== undefined && nesting-- === 0) {
        piece.parts.push([start, index]);
        return at;
      } else if (hole || mark === "\\\n") {
        // A backslash that continues a line stays, as an interpolation does.
        if (mark.endsWith("{") && depth < DEEPEST_INTERPOLATION) at = this.#code(at, depth + 1);
        piece.parts.push([start, index]);
        if (hole) piece.holes.push([index, at]);
        start = at;
      }
    }
    if (this.#unclosed++ < MOST_UNCLOSED) return undefined;
    piece.parts.push([start, text.length]);
    return text.length;
  }

  #add(piece: Piece): void {
    const last = this.#pieces.at(-1);
    const joint = piece.kind === "string" ? JOINS_STRINGS : JOINS_COMMENTS;
    const isNear = last?.kind === piece.kind && piece.start - last.end < 100 && !this.#deferred;
    const gap = isNear ? matchAt(joint, this.#text.slice(last.end, piece.start), 0)?.[0] : undefined;
    if (!last || gap?.length !== piece.start - last.end || (piece.kind === "string" && !this.#joins(gap, piece))) {
      this.#pieces.push(piece);
      return;
    }
    last.end = piece.end;
    for (const part of piece.parts) last.parts.push(part);
    for (const hole of piece.holes) last.holes.push(hole);
  }

  /** A line break alone joins strings in C, and inside Python's brackets. Elsewhere it ends a statement. */
  #joins(gap: string, { start }: Piece): boolean {
    if (/[+.<\\]/.test(gap) || !gap.includes("\n")) return true;
    const { name } = this.#dialect;
    return name === "c" || (name === "python" && !matchAt(/"""|'''/y, this.#text, start));
  }
}

const patternsByForm = new Map<Form, { opening: string; pattern: RegExp }>();

/** Its groups: the end, an interpolation, a nested opening, and a line's end that comes too soon. */
function insidePattern(form: Form, opening: string): RegExp {
  const last = patternsByForm.get(form);
  if (last?.opening === opening) return last.pattern;
  const groups = [form.close?.(opening), form.hole, form.nests?.(opening), form.isOneLine ? "\\n" : undefined];
  const sources = groups.map((group) => `(${group ?? "[]"})`);
  const pattern = patternOf([...(form.escape ? [form.escape] : []), ...sources].join("|"));
  patternsByForm.set(form, { opening, pattern });
  return pattern;
}
