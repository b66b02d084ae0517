// A reader of Vital's own: the libraries give no positions, or stop at the first error.
import { countStep } from "../syntax/limits.ts";
import { type Token, tokensOf } from "./tokens.ts";

/** All up to a semicolon, or a head and its block. */
export interface Statement {
  head: Token[];
  block?: Statement[];
  /** The offsets of its `{` or its last token, and of its end. */
  headEnd: number;
  end: number;
}

const DEEPEST = 64;
const CLOSERS: Readonly<Record<string, string>> = { "{": "}", "[": "]", "(": ")" };
const TOP_LEVEL = /^(message|enum|service|extend)$/;
const DECLARING = /^(message|enum|service|extend|oneof|rpc)$/;

export const isMark = (token: Token | undefined, text: string): boolean =>
  token?.kind === "mark" && token.text === text;

export function parse(text: string): { statements: Statement[]; isClean: boolean } {
  const tokens = tokensOf(text);
  const count = (mark: string): number => tokens.filter((token) => isMark(token, mark)).length;
  const reader = new Reader(tokens, count("{") > count("}"));
  return { statements: reader.block(0), isClean: reader.isClean && count('"') + count("'") === 0 };
}

class Reader {
  isClean = true;
  readonly #tokens: Token[];
  /** If so, indentation decides where blocks end. */
  readonly #lacksClosers: boolean;
  #next = 0;

  constructor(tokens: Token[], lacksClosers: boolean) {
    this.#tokens = tokens;
    this.#lacksClosers = lacksClosers;
  }

  block(depth: number, indent = 0): Statement[] {
    const statements: Statement[] = [];
    for (let token = this.#peek(); token; token = this.#peek()) {
      const isOutside = this.#lacksClosers && depth > 0 && token.indent !== undefined;
      if (isOutside && (token.indent ?? 0) < indent + Number(this.#startsDeclaration())) break;
      if (token.kind === "word") statements.push(this.#statement(token, depth));
      else {
        this.#next++;
        if (depth > 0 && isMark(token, "}")) return statements;
        this.isClean &&= isMark(token, ";");
      }
    }
    this.isClean &&= depth === 0;
    return statements;
  }

  #statement(first: Token, depth: number): Statement {
    const head: Token[] = [];
    const awaited: string[] = [];
    const finished = (block?: Statement[], headEnd = this.#done - 1): Statement => ({
      head,
      block,
      headEnd,
      end: this.#done,
    });
    for (let token = this.#peek(); token; token = this.#peek()) {
      const isOption = first.text === "option";
      if (head.length > 0 && token.indent !== undefined && this.#startsAnother(head, awaited.length > 0)) break;
      if (isMark(token, "}") && !awaited.includes("}")) break;
      this.#next++;
      if (isMark(token, ";") && !awaited.includes("}")) {
        this.isClean &&= awaited.length === 0;
        return finished();
      }
      if (isMark(token, "{") && !isOption && !awaited.includes("]") && depth < DEEPEST)
        return finished(this.block(depth + 1, first.indent), token.start);
      head.push(token);
      const closer = token.kind === "mark" ? CLOSERS[token.text] : undefined;
      if (closer && awaited.length < DEEPEST) awaited.push(closer);
      else if (isMark(token, awaited.at(-1) ?? "")) awaited.pop();
    }
    this.isClean = false;
    return finished();
  }

  /** Whether a line cannot go on with the statement above it, which then lacks its end. */
  #startsAnother(head: Token[], isInBrackets: boolean): boolean {
    if (this.#startsDeclaration()) return true;
    const isWhole = isMark(head.at(-2), "=") || isMark(head.at(-1), "]") || isMark(head.at(-1), "}");
    const isField = this.#peek(1)?.kind === "word" && (isMark(this.#peek(2), "=") || isMark(this.#peek(3), "="));
    const isLabelled = head.length === 1 && /^(optional|required|repeated)$/.test(head[0]?.text ?? "");
    return this.#peek()?.kind === "word" && ((isWhole && !isInBrackets) || (isField && !isLabelled));
  }

  #startsDeclaration(): boolean {
    const [word = "", name, after] = [this.#peek()?.text, this.#peek(1), this.#peek(2)];
    const opens = isMark(after, word === "rpc" ? "(" : "{") || (TOP_LEVEL.test(word) && after?.indent !== undefined);
    return DECLARING.test(word) && name?.kind === "word" && opens;
  }

  #peek(ahead = 0): Token | undefined {
    countStep();
    return this.#tokens[this.#next + ahead];
  }

  get #done(): number {
    return this.#tokens[this.#next - 1]?.end ?? 0;
  }
}
