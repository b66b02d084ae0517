import { readFileSync } from "node:fs";
import type { Encoding } from "./results.ts";

/** The first line of a vocabulary's file. `scripts/pack-vocabularies.mjs` has the rest of its form. */
interface Header {
  tokens: number;
  /** Cuts any text into the pieces that are encoded alone. */
  pattern: string;
  /** The same for a text without `uncommon` characters. It compiles far sooner. */
  commonPattern: string;
  uncommon: string;
}

/** An encoding's tokens, searched as they lie in their file: a table of them would take long to build. */
export class Vocabulary {
  readonly #patterns: Record<Exclude<keyof Header, "tokens">, () => RegExp>;
  readonly #numbers: DataView;
  readonly #count: number;
  /** In order, end to end, with a character for each byte. */
  readonly #tokens: string;

  static load(encoding: Encoding): Vocabulary {
    // The build puts `vocabularies/` beside both this package's `src/` and the bundle's folder.
    return new Vocabulary(readFileSync(new URL(`../vocabularies/${encoding}.bin`, import.meta.url)));
  }

  private constructor(file: Buffer) {
    const numbersAt = file.indexOf("\n") + 1;
    const { tokens, pattern, commonPattern, uncommon }: Header = JSON.parse(file.toString("utf8", 0, numbersAt));
    this.#patterns = {
      pattern: lazy(pattern, "gu"),
      commonPattern: lazy(commonPattern, "gu"),
      uncommon: lazy(uncommon, ""),
    };
    this.#count = tokens;
    this.#numbers = new DataView(file.buffer, file.byteOffset + numbersAt);
    this.#tokens = file.toString("latin1", numbersAt + 8 * tokens + 4);
  }

  piecesOf(text: string): string[] {
    const { pattern, commonPattern, uncommon } = this.#patterns;
    return (uncommon().test(text) ? text.toWellFormed().match(pattern()) : text.match(commonPattern())) ?? [];
  }

  /** Takes a character for each byte. */
  rankOf(bytes: string): number | undefined {
    for (let low = 0, high = this.#count; low < high; ) {
      const middle = (low + high) >> 1;
      const order = this.#compare(bytes, middle);
      if (order === 0) return this.#numbers.getUint32(8 * middle + 4, true);
      if (order > 0) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }

  #compare(bytes: string, token: number): number {
    const start = this.#numbers.getUint32(8 * token, true);
    const length = this.#numbers.getUint32(8 * token + 8, true) - start;
    for (let index = 0; index < length && index < bytes.length; index++) {
      const order = bytes.charCodeAt(index) - this.#tokens.charCodeAt(start + index);
      if (order !== 0) return order;
    }
    return bytes.length - length;
  }
}

function lazy(source: string, flags: string): () => RegExp {
  let pattern: RegExp | undefined;
  return () => (pattern ??= new RegExp(source, flags));
}
