import {
  bestBy,
  type Certainty,
  distinct,
  distinctBy,
  fileId,
  isWord,
  type LineRange,
  splitLines,
  squeezed,
  sum,
  termsOf,
  tokensOf,
} from "@vital/model";
import type { Lookup, TextFile } from "../lookup.ts";
import { Aligner } from "./align.ts";
import { resemblanceOf } from "./resemblance.ts";

/** Aligning costs the square of this. A longer snippet is found only as it is. */
const MOST_ALIGNED_TOKENS = 1500;
/** A selection may start or end inside a word, but a short text that does is more likely another word. */
const SHORTEST_WITH_CUT_WORDS = 40;

/** Lines of a file that hold a snippet. */
export interface Passage {
  file: TextFile;
  lines: LineRange;
  /** For ranking: 1 if every token agrees. */
  score: number;
  confidence: Certainty;
  reason: string;
}

export interface Area {
  file: TextFile;
  lines: LineRange;
}

export const allOf = (file: TextFile): Area => ({ file, lines: [1, file.text.lines.length] });

/** A piece of code that is sought, with what the index knows of its words. */
export class Snippet {
  readonly text: string;
  readonly lineCount: number;
  /** How many objects hold each of its terms. */
  readonly #counts: ReadonlyMap<string, number>;
  readonly #objects: number;

  /** Asks the store once for all of them. */
  static async ofEach(texts: string[], { snapshot }: Lookup): Promise<Snippet[]> {
    const terms = distinct(texts.flatMap(termsOf));
    const [counts, repos] = await Promise.all([snapshot.termCounts(terms), snapshot.repos()]);
    const objects = sum(repos.map((repo) => repo.objects));
    return texts.map((text) => new Snippet(text, counts, objects));
  }

  private constructor(text: string, counts: ReadonlyMap<string, number>, objects: number) {
    this.text = text;
    this.lineCount = splitLines(text).length;
    this.#counts = counts;
    this.#objects = objects;
  }

  /** The terms of some of its text that the index has, rarest first. */
  rarestTerms(text = this.text): string[] {
    const known = distinct(termsOf(text)).filter((term) => this.#counts.has(term));
    return known.sort((a, b) => this.holdersOf(a) - this.holdersOf(b));
  }

  holdersOf(term: string): number {
    return this.#counts.get(term) ?? 0;
  }

  /** Where it stands as it is, whitespace aside. In each file, the nearest to a line comes first. */
  exactlyIn(files: TextFile[], near?: number): Passage[] {
    const needle = squeezed(this.text);
    const found = files.flatMap((file) => file.text.find(needle, near).map((occurrence) => ({ file, ...occurrence })));
    const whole = found.filter(({ isWholeWords }) => isWholeWords);
    return (whole.length > 0 || needle.length < SHORTEST_WITH_CUT_WORDS ? whole : found).map(({ file, lines }) => ({
      file,
      lines,
      score: 1,
      confidence: "exact",
      reason: "the same text, whitespace aside",
    }));
  }

  /** The places that it most resembles, if it resembles any enough. */
  nearlyIn(areas: Area[]): Passage[] {
    const tokens = tokensOf(this.text);
    if (tokens.length > MOST_ALIGNED_TOKENS) return [];
    const aligner = new Aligner(tokens);
    const rarities = new Map(distinct(tokens.filter(isWord)).map((word) => [word, this.#rarityOf(word)]));
    const passages = areas.flatMap(({ file, lines }) =>
      aligner.alignIn(file.text, lines).flatMap((alignment) => {
        const resemblance = resemblanceOf(tokens, alignment, (word) => rarities.get(word) ?? 0);
        return resemblance ? { file, lines: alignment.lines, ...resemblance } : [];
      }),
    );
    const best = bestBy(passages, ({ score }) => score);
    return distinctBy(best, ({ file, lines }) => `${fileId(file)}:${lines}`);
  }

  /** A word's last term is all of it. */
  #rarityOf(word: string): number {
    const term = termsOf(word).at(-1);
    if (term === undefined) return 0;
    return 1 - Math.log(Math.max(1, this.holdersOf(term))) / Math.log(this.#objects + 2);
  }
}
