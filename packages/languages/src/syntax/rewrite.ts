import type { Span } from "./node.ts";

interface Edit extends Span {
  /** Called only if the edit is made: otherwise nested forms would take quadratic time. */
  change(text: string): string;
}

/** No grammar takes this character, so it makes an error of its place. */
export const NO_TOKEN = "\x01";

export const blanked = (text: string): string => text.replace(/[^\r\n]/g, " ");

/** The code with its comments blanked, and a lone `"` for each literal. The pattern captures comments. */
export const bareCode = (source: string, commentsAndLiterals: RegExp): string =>
  source.replace(commentsAndLiterals, (text, comment) => (comment ? blanked(text) : `"${blanked(text.slice(1))}`));

/** Edits to what the parser is shown. They keep every offset, so names and lines still come from the real source. */
export class Rewrite {
  /** Expressions that a plain name stands in for. */
  readonly hidden: Span[] = [];
  readonly source: string;
  readonly #edits: Edit[] = [];

  constructor(source: string) {
    this.source = source;
  }

  overwrite(start: number, text: string): void {
    this.#edits.push({ start, end: start + text.length, change: () => text });
  }

  blank({ start, end }: Span): void {
    this.#edits.push({ start, end, change: blanked });
  }

  /** Makes a plain name of a word that the grammar takes for a keyword. */
  rename({ start }: Span): void {
    this.overwrite(start, "_");
  }

  /** For an expression that the grammar reads alone, but not where it stands. */
  hide({ start, end }: Span): void {
    this.#edits.push({ start, end, change: () => "_".repeat(end - start) });
    this.hidden.push({ start, end });
  }

  /** Of edits that overlap, the one that starts first is made. */
  apply(): string {
    let result = "";
    for (const { start, end, change } of this.#edits.sort((a, b) => a.start - b.start)) {
      if (start >= result.length)
        result += this.source.slice(result.length, start) + change(this.source.slice(start, end));
    }
    return result + this.source.slice(result.length);
  }
}
