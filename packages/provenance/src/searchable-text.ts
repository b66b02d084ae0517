import { getOrCreate, type LineRange } from "@vital/model";
import { countUpTo, isRedacted, isWord, splitLines, squeezed, tokensOf } from "@vital/text";

const MOST_OCCURRENCES = 200;

export interface Occurrence {
  lines: LineRange;
  /** False if it starts or ends inside a word. */
  isWholeWords: boolean;
}

/** A file's text, in which code can be found whatever became of its whitespace. */
export class SearchableText {
  readonly lines: string[];
  /** Whether secrets were taken out of it. */
  readonly isRedacted: boolean;
  readonly #tokens: string[][] = [];
  readonly #gaps = new Map<number, Set<number>>();
  #filled: string[] | undefined;
  #squeezed: { text: string; ends: number[] } | undefined;

  constructor(text: string) {
    this.lines = splitLines(text);
    this.isRedacted = isRedacted(text);
  }

  line(number: number): string {
    return this.lines[number - 1] ?? "";
  }

  tokensOn(number: number): string[] {
    this.#tokens[number] ??= tokensOf(this.line(number));
    return this.#tokens[number];
  }

  isBlank(number: number): boolean {
    return !this.line(number).trim();
  }

  /** The lines that are not blank, squeezed. */
  filledLines(): string[] {
    this.#filled ??= this.lines.map(squeezed).filter(Boolean);
    return this.#filled;
  }

  /** Where squeezed text occurs, nearest to a line first. Of very many, those from that line on are kept. */
  find(needle: string, near = 1): Occurrence[] {
    if (!needle) return [];
    const { text, ends } = this.#squeeze();
    const from = ends[near - 2] ?? 0;
    const offsets: number[] = [];
    const collect = (start: number, end: number): void => {
      const most = offsets.length + MOST_OCCURRENCES;
      for (let at = text.indexOf(needle, start); at >= 0 && at < end && offsets.length < most; ) {
        offsets.push(at);
        at = text.indexOf(needle, at + 1);
      }
    };
    collect(from, text.length);
    if (from > 0) collect(0, from);
    return offsets
      .map((at): Occurrence => {
        const end = at + needle.length;
        const isWholeWords = !this.#splitsWord(at) && !this.#splitsWord(end);
        return { lines: [this.#lineAt(at), this.#lineAt(end - 1)], isWholeWords };
      })
      .sort((a, b) => Math.abs(a.lines[0] - near) - Math.abs(b.lines[0] - near));
  }

  #lineAt(offset: number): number {
    return countUpTo(this.#squeeze().ends, offset) + 1;
  }

  /** Whether the characters on both sides of an offset belong to one word. */
  #splitsWord(offset: number): boolean {
    const { text } = this.#squeeze();
    if (!isWord(text[offset - 1] ?? "") || !isWord(text[offset] ?? "")) return false;
    const line = this.#lineAt(offset);
    return !getOrCreate(this.#gaps, line, () => this.#gapsOn(line)).has(offset);
  }

  /** The offsets at which a line starts, and at which whitespace was taken out of it. */
  #gapsOn(line: number): Set<number> {
    let offset = this.#squeeze().ends[line - 2] ?? 0;
    const gaps = new Set([offset]);
    for (const chunk of this.line(line).split(/\s+/)) {
      offset += chunk.length;
      gaps.add(offset);
    }
    return gaps;
  }

  #squeeze(): { text: string; ends: number[] } {
    if (!this.#squeezed) {
      const lines = this.lines.map(squeezed);
      const ends: number[] = [];
      for (const { length } of lines) ends.push((ends.at(-1) ?? 0) + length);
      this.#squeezed = { text: lines.join(""), ends };
    }
    return this.#squeezed;
  }
}
