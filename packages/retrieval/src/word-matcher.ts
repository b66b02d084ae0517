import {
  distinct,
  type GraphObject,
  getOrCreate,
  isPassage,
  remembering,
  type SearchableObject,
  type Snapshot,
  sum,
} from "@vital/model";
import { termsOf, type Vocabulary, vocabulariesOf } from "@vital/text";
import { bodyOf, labelsOf } from "./object-terms.ts";
import { summed } from "./score-map.ts";

// BM25, with an object's name, owner and path as extra fields.
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.5;
const FIELD_WEIGHTS = { name: 3, owner: 1, path: 1 };
/** Shorter objects are scored as this long, or one-liners would win every search. */
const SHORTEST_LENGTH = 20;
/** About the terms of a window, or of a few paragraphs. */
const PASSAGE_LENGTH = 100;

const MOST_SEARCHED_TERMS = 32;
const ALWAYS_SEARCHED_TERMS = 4;
/** A term in more objects than this share is slow to search for, and says little. */
const COMMON_SHARE = 0.04;
const REMEMBERED_NAMES = 20_000;

export interface WordMatch {
  score: number;
  /** The share of the query's weight that the object holds. */
  coverage: number;
}

interface Statistics extends Vocabulary {
  /** Of code. */
  meanLength: number;
}

type MatcherOf = (terms: string[]) => WordMatcher;

export interface Matchers {
  hasText: boolean;
  ofCode: MatcherOf;
  ofText: MatcherOf;
  /** Weighs a term alike in code and in text, so that their scores can be compared. */
  ofBoth: MatcherOf;
}

/** Scores objects against a query's terms. */
export class WordMatcher {
  readonly #statistics: Statistics;
  readonly #weights: Map<string, number>;
  readonly #totalWeight: number;
  readonly #matches = new Map<string, WordMatch>();

  /** Asks the store once, and gives a way to make a matcher of code for any of these terms. */
  static async forTerms(terms: string[], snapshot: Snapshot): Promise<MatcherOf> {
    return (await WordMatcher.forBothRealms(terms, snapshot, [])).ofCode;
  }

  static async forBothRealms(terms: string[], snapshot: Snapshot, textTerms = terms): Promise<Matchers> {
    const [{ code, text }, repos] = await Promise.all([vocabulariesOf(terms, snapshot, textTerms), snapshot.repos()]);
    const meanLength = Math.max(SHORTEST_LENGTH, sum(repos.map((repo) => repo.terms)) / Math.max(code.objects, 1));
    const both = { counts: summed([...code.counts, ...text.counts]), objects: code.objects + text.objects };
    const matcherOf =
      (vocabulary: Vocabulary): MatcherOf =>
      (some) =>
        new WordMatcher(some, { ...vocabulary, meanLength });
    return { hasText: text.objects > 0, ofCode: matcherOf(code), ofText: matcherOf(text), ofBoth: matcherOf(both) };
  }

  private constructor(terms: string[], statistics: Statistics) {
    const { counts, objects } = statistics;
    const repeats = summed(terms.filter((term) => counts.has(term)).map((term) => [term, 1]));
    const rarity = (count = 0): number => Math.log(1 + (objects - count + 0.5) / (count + 0.5));
    const weightOf = (term: string, times: number): number => rarity(counts.get(term)) * (1 + Math.log(times) / 2);
    const weights = [...repeats].map(([term, times]) => [term, weightOf(term, times)] as const);
    this.#statistics = statistics;
    this.#weights = new Map(weights.sort((a, b) => b[1] - a[1]));
    this.#totalWeight = sum([...this.#weights.values()]) || 1;
  }

  /** The terms worth asking the store for. */
  get searched(): string[] {
    const { counts, objects } = this.#statistics;
    const isRare = (term: string): boolean => (counts.get(term) ?? 0) <= Math.max(500, objects * COMMON_SHARE);
    return [...this.#weights.keys()]
      .filter((term, rank) => rank < ALWAYS_SEARCHED_TERMS || isRare(term))
      .slice(0, MOST_SEARCHED_TERMS);
  }

  has(term: string): boolean {
    return this.#weights.has(term);
  }

  /** Each term counts once. */
  weightOf(terms: Iterable<string>): number {
    return sum(distinct(terms).map((term) => this.#weights.get(term) ?? 0));
  }

  /** The share of the query's weight that these terms hold. */
  coverageOf(terms: Iterable<string>): number {
    return this.weightOf(terms) / this.#totalWeight;
  }

  match(object: SearchableObject): WordMatch {
    return getOrCreate(this.#matches, object.id, () => this.matchAs(object, bodyOf(object)));
  }

  /** Its score as a share of the most that any object could have. */
  fitOf(object: SearchableObject): number {
    return this.match(object).score / this.#totalWeight;
  }

  /** As if the object's lines had these terms. */
  matchAs(object: GraphObject, body: string[]): WordMatch {
    const { name, owner, path } = labelsOf(object);
    const weights = this.#weights;
    const frequencies = new Map<string, number>();
    const add = (field: string[], weight: number): void => {
      for (const term of field.filter(weights.has, weights))
        frequencies.set(term, (frequencies.get(term) ?? 0) + weight);
    };
    const length =
      Math.max(body.length, SHORTEST_LENGTH) / (isPassage(object) ? PASSAGE_LENGTH : this.#statistics.meanLength);
    add(body, 1 / (1 - LENGTH_EFFECT + LENGTH_EFFECT * length));
    add(name, FIELD_WEIGHTS.name);
    add(owner, FIELD_WEIGHTS.owner);
    add(path, FIELD_WEIGHTS.path);

    let score = 0;
    let covered = 0;
    frequencies.forEach((frequency, term) => {
      const weight = weights.get(term) ?? 0;
      score += (weight * frequency) / (frequency + SATURATION);
      covered += weight;
    });
    return { score, coverage: covered / this.#totalWeight };
  }

  /** The share of a name's words that the query has. */
  shareOfName(name: string): number {
    const words = wordsOfName(name);
    return words.filter((word) => this.has(word)).length / Math.max(words.length, 1);
  }
}

export const wordsOfName = remembering(REMEMBERED_NAMES, (name: string): readonly string[] => {
  const terms = termsOf(name);
  // A compound's last term is all of it.
  return distinct(terms.length > 2 ? terms.slice(0, -1) : terms);
});
