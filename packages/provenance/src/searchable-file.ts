import { type GraphObject, type LineRange, splitLines } from "@vital/model";
import { objectsAt, type Part } from "./objects-at.ts";

const MAX_OCCURRENCES = 50;

export const squeezed = (text: string): string => text.replace(/\s+/g, "");

/** An indexed file, in which text can be found whatever became of its whitespace. */
export class SearchableFile {
  readonly #lines: string[];
  readonly #outline: GraphObject[];
  #squeezed: { text: string; ends: number[] } | undefined;

  constructor(text: string, outline: GraphObject[]) {
    this.#lines = splitLines(text);
    this.#outline = outline;
  }

  get lineCount(): number {
    return this.#lines.length;
  }

  partsAt(range: LineRange): Part[] {
    return objectsAt(this.#outline, range, (line) => !this.#lines[line - 1]?.trim());
  }

  /** Where squeezed text occurs: the first few places, or if it is there, the one within these lines. */
  find(needle: string, [first, last]: LineRange): LineRange[] {
    const { text, ends } = this.#squeeze();
    const lineAt = (offset: number): number => ends.findIndex((end) => offset < end) + 1;
    const rangeAt = (offset: number): LineRange => [lineAt(offset), lineAt(offset + needle.length - 1)];
    const claimed = first > 0 ? text.indexOf(needle, ends[first - 2] ?? 0) : -1;
    if (claimed >= 0 && lineAt(claimed) <= last) return [rangeAt(claimed)];

    const ranges: LineRange[] = [];
    for (let at = text.indexOf(needle); at >= 0 && ranges.length < MAX_OCCURRENCES; at = text.indexOf(needle, at + 1)) {
      ranges.push(rangeAt(at));
    }
    return ranges.sort((a, b) => Math.abs(a[0] - first) - Math.abs(b[0] - first));
  }

  #squeeze(): { text: string; ends: number[] } {
    if (!this.#squeezed) {
      const lines = this.#lines.map(squeezed);
      let end = 0;
      const ends = lines.map((line) => {
        end += line.length;
        return end;
      });
      this.#squeezed = { text: lines.join(""), ends };
    }
    return this.#squeezed;
  }
}
