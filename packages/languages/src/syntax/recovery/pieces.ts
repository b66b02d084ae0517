// Cuts a file into declarations, and those into members and statements, by their brackets and indentation.
import type { Layout } from "../grammar.ts";
import { countStep } from "../limits.ts";
import type { Span } from "../node.ts";
import { blanked } from "../rewrite.ts";
import { type Bracket, CLOSERS, pairBrackets } from "./brackets.ts";
import { codeOf, isContinuation, isLabel, type Line, linesOf } from "./code-lines.ts";

/** Some whole lines, from the index `first` to the index `last`. */
export interface Piece extends Span {
  first: number;
  last: number;
}

/** The lines between a block's opener and its closer. */
export interface Body extends Piece {
  /** Nothing, if only indentation makes it a block. */
  opener: string;
}

/** What stands above a declaration and belongs to it: annotations, attributes, or a template's parameters. */
const LEAD = /^(?:(?:@[\w.:]+(?:\(\))?|#?\[\])\s*)+$|^template\s*<[^;{}]*$/;
const FINISHED = /[;}]$/;
const UNFINISHED = /(?:[,\\+&|=.(]|\b(?:and|or))$/;
const ENDS_WITH_OPERATOR = /(?:[-+*/%&|?]| :|\b(?:and|or))$/;

export class Outline {
  readonly #lines: Line[];
  readonly #brackets: Bracket[][];
  readonly #code: string;
  readonly #layout: Layout;

  constructor(text: string, source: string, layout: Layout) {
    const { literals, prelude = "" } = layout;
    this.#code = codeOf(text, literals).replace(prelude, blanked);
    this.#lines = linesOf(this.#code, source);
    this.#brackets = pairBrackets(this.#lines);
    this.#layout = layout;
  }

  get whole(): Body | undefined {
    return this.#lines.length > 0 ? { ...this.#piece(0, this.#lines.length - 1), opener: "{" } : undefined;
  }

  piecesIn({ first, last, opener }: Body): Piece[] {
    const pieces: Piece[] = [];
    const isIndented = this.#layout.filler !== undefined;
    const margin = this.#lines.slice(first, last + 1).find((line) => isIndented || !isLabel(line))?.indent ?? 0;
    for (let start = first, end = first; start <= last; start = end + 1) {
      end = this.#endOfPiece(start, last, margin);
      // In round brackets, the operands of one expression may have one indentation.
      while (opener === "(" && end < last && ENDS_WITH_OPERATOR.test(this.#at(end).code))
        end = this.#endOfPiece(end + 1, last, margin);
      pieces.push(this.#piece(start, end));
    }
    return pieces;
  }

  /** The outermost ones. */
  bodiesIn({ first, last }: Piece): Body[] {
    const bodies: Body[] = [];
    for (let line = first; line < last; line++) {
      const body = this.#bodyAfter(line, first, last);
      if (body) bodies.push(body);
      line = body?.last ?? line;
    }
    return bodies;
  }

  /** What would close the brackets that a piece leaves open outside its bodies. */
  closersFor(piece: Piece, bodies: Body[]): string {
    const isOwn = ({ line }: Bracket): boolean => !bodies.some(({ first, last }) => first <= line && line <= last);
    const closers = this.#oddIn(piece).flatMap((bracket) => (isOwn(bracket) && CLOSERS[bracket.text]) || []);
    return closers.reverse().join("");
  }

  isBalanced(piece: Piece): boolean {
    return this.#oddIn(piece).length === 0;
  }

  /** Whether an offset is on a line that is indented under the piece's first. */
  isUnder({ first, last }: Piece, offset: number): boolean {
    const line = this.#lines.slice(first, last + 1).find(({ end }) => offset < end);
    return line !== undefined && line.indent > this.#at(first).indent;
  }

  #oddIn({ first, last }: Piece): Bracket[] {
    return this.#brackets.slice(first, last + 1).flatMap((own) => own.filter(({ partner }) => !partner));
  }

  #endOfPiece(start: number, last: number, margin: number): number {
    if (this.#layout.filler === undefined && isLabel(this.#at(start))) return start;
    let [head, end] = [start, start];
    for (let line = start; line <= end && end < last; line++) {
      countStep();
      end = Math.min(last, Math.max(end, this.#reachOf(line)));
      if (line < end || end === last) continue;
      if (this.#isLead(head, end)) head = ++end;
      else if (this.#continues(head, end, Math.max(margin, this.#at(head).indent))) end++;
    }
    return end;
  }

  #isLead(first: number, last: number): boolean {
    const [line, next] = [this.#at(first), this.#at(last + 1)];
    if (first === last && next.indent <= line.indent && this.#layout.isWrapped?.(line.code, next.code)) return true;
    if (!/^[@#[t]/.test(line.code)) return false;
    // What its brackets hold does not matter.
    let [code, from] = ["", line.start];
    for (const { offset, partner } of this.#brackets.slice(first, last + 1).flat()) {
      if (offset < from || !partner || partner.offset < offset) continue;
      code += this.#code.slice(from, offset + 1);
      from = partner.offset;
    }
    return LEAD.test(code + this.#code.slice(from, this.#at(last).end));
  }

  /** Whether the line after `last` belongs to the piece. */
  #continues(first: number, last: number, margin: number): boolean {
    const [line, next] = [this.#at(last), this.#at(last + 1)];
    // In some styles a closer is indented with its block, and then its opener says which block it ends.
    const opener = line.code.startsWith("}") ? this.#brackets[last]?.[0]?.partner : undefined;
    const indent = Math.min(line.indent, this.#at(opener?.line ?? last).indent);
    const isFinished = this.#layout.filler === undefined && FINISHED.test(line.code) && indent <= margin;
    if (next.indent > margin) return !isFinished || isContinuation(next);
    const { closer } = this.#layout;
    if (closer && next.code.startsWith(closer) && !/\w/.test(next.code.charAt(closer.length)))
      return line.indent > margin || line.code !== closer;
    // A word such as `private` may stand as far left as its class, which only the closer ends.
    if (closer && line.indent > margin && /^\w+$/.test(next.code) && this.#lines[last + 2]?.indent === line.indent)
      return true;
    // The closer of a block that has lost its opener
    if (/^[)\]}]/.test(next.code)) return line.indent > margin && last > first;
    return isContinuation(next) && !(line.code.endsWith(";") && next.code.startsWith("{"));
  }

  /** The last line on which a bracket of this one is closed. */
  #reachOf(line: number): number {
    return (this.#brackets[line] ?? []).reduce((reach, { partner }) => Math.max(reach, partner?.line ?? 0), line);
  }

  #bodyAfter(line: number, first: number, last: number): Body | undefined {
    const { code, end } = this.#at(line);
    const opener = this.#brackets[line]?.findLast(({ text, partner }) => text in CLOSERS && partner?.line !== line);
    const closer = opener?.partner;
    if (opener && closer) {
      const isBlock = opener.text === "{" ? !/[;,]$/.test(code) : opener.offset === end - 1;
      const hasLines = closer.line > line + 1 && closer.line <= last && closer.offset === this.#at(closer.line).start;
      return isBlock && hasLines ? { ...this.#piece(line + 1, closer.line - 1), opener: opener.text } : undefined;
    }
    if (opener ? opener.offset !== end - 1 : !this.#opensIndentedBlock(line, first)) return undefined;
    const margin = this.#at(first).indent;
    let bottom = line;
    while (bottom < last && (this.#at(bottom + 1).indent > margin || (opener && isLabel(this.#at(bottom + 1)))))
      bottom = Math.min(last, this.#reachOf(bottom + 1));
    return bottom > line ? { ...this.#piece(line + 1, bottom), opener: opener?.text ?? "" } : undefined;
  }

  #opensIndentedBlock(line: number, first: number): boolean {
    if (this.#layout.filler === undefined || UNFINISHED.test(this.#at(line).code)) return false;
    for (let above = first; above <= line; above++) if (this.#reachOf(above) > line) return false;
    return !this.#at(line + 1).code.startsWith(".");
  }

  #piece(first: number, last: number): Piece {
    return { first, last, start: this.#at(first).start, end: this.#at(last).end };
  }

  #at(index: number): Line {
    return this.#lines[index] as Line;
  }
}
