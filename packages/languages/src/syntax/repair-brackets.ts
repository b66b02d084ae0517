// tree-sitter recovers well from a stray token, but an unclosed bracket can swallow the rest of a file.
// Indentation says where it should have been closed, and the parser is shown nothing of what lies between.
import type { Nesting } from "./grammar.ts";
import { bareCode, blanked, Rewrite } from "./rewrite.ts";

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
const BRACKETS = /[()[\]{}]/g;
const CONFLICT = /^<{7} .*|^(?:\|{7} .*|={7})\n(?:(?!<{7} |>{7} ).*\n){0,2000}>{7} .*/gm;
/** Such a line may stand as far left as the one that opened its block. */
const CONTINUATION = /^(?:[{#]|(?:case|default|else|elsif|when|in|rescue|ensure|where)\b|[\w ]+:\s*$)/;

interface Line {
  start: number;
  indent: number;
  /** Without its indentation. */
  code: string;
  marks: Mark[];
}

interface Mark {
  offset: number;
  text: string;
  /** What closes it. Nothing, if it is a closer. */
  closer: string | undefined;
}

interface Opener extends Mark {
  line: Line;
  /** A line that stands this far left is outside it. */
  margin: number;
}

/** Gives the same text if its brackets balance. Otherwise all offsets stay, and closers may be added at the end. */
export function repairBrackets(source: string, nesting: Nesting): string {
  const text = source.replace(CONFLICT, blanked);
  const lines = linesOf(bareCode(text, nesting.commentsAndLiterals), nesting);
  if (isBalanced(lines.flatMap(({ marks }) => marks))) return text;
  const repair = new BracketRepair(text);
  for (const [index, line] of lines.entries()) repair.read(line, lines[index + 1]);
  return repair.finish();
}

function linesOf(code: string, { words }: Nesting): Line[] {
  const closerOf = (text: string): string | undefined =>
    text.length === 1 ? CLOSERS[text] : text === words?.closer ? undefined : words?.closer;
  return [...code.matchAll(/^([ \t]*)(\S.*)/gm)].map(({ index: start, 1: indent = "", 2: rest = "" }) => {
    const found = [...rest.matchAll(BRACKETS), ...(words ? rest.matchAll(words.pattern) : [])];
    const marks = found
      .sort((a, b) => a.index - b.index)
      .map(({ index, 0: text }) => ({ offset: start + indent.length + index, text, closer: closerOf(text) }));
    return { start, indent: indent.length, code: rest.trimEnd(), marks };
  });
}

function isBalanced(marks: Mark[]): boolean {
  const awaited: string[] = [];
  for (const { text, closer } of marks) {
    if (closer) awaited.push(closer);
    else if (awaited.pop() !== text) return false;
  }
  return awaited.length === 0;
}

const startsWithCloser = ({ marks: [first], start, indent }: Line): boolean =>
  first?.offset === start + indent && !first.closer;

const opensBody = ({ text, offset, line }: Omit<Opener, "margin">): boolean =>
  text === "{" && offset === line.start + line.indent + line.code.length - 1;

class BracketRepair {
  readonly #rewrite: Rewrite;
  readonly #open: Opener[] = [];

  constructor(text: string) {
    this.#rewrite = new Rewrite(text);
  }

  read(line: Line, next: Line | undefined): void {
    while (this.#endsInnermost(line)) this.#abandon(line.start);
    let margin = line.indent;
    for (const mark of line.marks) {
      if (!mark.closer) margin = Math.min(margin, this.#close(mark) ?? margin);
      else if (!next || !opensBody({ ...mark, line })) this.#open.push({ ...mark, line, margin });
      else {
        // A header may have been wrapped, and a namespace's members may not be indented.
        const body = next.indent - Number(!startsWithCloser(next) && !CONTINUATION.test(next.code));
        this.#open.push({ ...mark, line, margin: Math.min(margin, body) });
      }
    }
  }

  finish(): string {
    while (this.#open.at(-1)?.closer === ")" || this.#open.at(-1)?.closer === "]") {
      this.#abandon(this.#rewrite.source.length);
    }
    const closers = this.#open.reverse().map(({ closer }) => `\n${closer}`);
    return this.#rewrite.apply() + closers.join("");
  }

  #endsInnermost(line: Line): boolean {
    const [outer, inner] = [this.#open.at(-2), this.#open.at(-1)];
    if (!inner || line.indent > inner.margin) return false;
    if (!startsWithCloser(line)) return !CONTINUATION.test(line.code);
    return (
      outer !== undefined && outer.line !== inner.line && line.indent <= outer.margin && outer.margin < inner.margin
    );
  }

  /** Gives the margin of what it closes. */
  #close({ offset, text }: Mark): number | undefined {
    if (this.#open.at(-1)?.closer === text) return this.#open.pop()?.margin;
    // In `f(g(x), {`, one bracket too few leaves the line's others unmatched; only a body's end says so.
    const depth = text === "}" ? this.#open.findLastIndex(({ closer }) => closer === text) : -1;
    if (depth < 0) this.#rewrite.blank({ start: offset, end: offset + text.length });
    else for (const { offset: start } of this.#open.splice(depth).slice(1)) this.#rewrite.blank({ start, end: offset });
    return undefined;
  }

  /** A body is emptied. Anything else goes with its line. */
  #abandon(end: number): void {
    const opener = this.#open.pop() as Opener;
    if (opensBody(opener)) {
      this.#rewrite.overwrite(opener.offset + 1, "}");
      this.#rewrite.blank({ start: opener.offset + 2, end });
      return;
    }
    const body = this.#open.findLast(({ line, closer }) => line === opener.line && closer === "}");
    while (this.#open.at(-1)?.line === opener.line && this.#open.at(-1) !== body) this.#open.pop();
    this.#rewrite.blank({ start: body ? body.offset + 1 : opener.line.start, end });
  }
}
