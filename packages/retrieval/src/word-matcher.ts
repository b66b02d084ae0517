import { distinct, type SearchableObject, type Snapshot, shortName, sum, termsOf } from "@vital/model";

// BM25, with an object's name, owner and path as extra fields.
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.5;
const FIELD_WEIGHTS = { name: 3, owner: 1, path: 1 };
/** Shorter objects are scored as this long, or one-liners would win every search. */
const SHORTEST_LENGTH = 20;

const MOST_SEARCHED_TERMS = 32;
const ALWAYS_SEARCHED_TERMS = 4;
/** A term in more objects than this share costs the store much, and tells little. */
const COMMON_SHARE = 0.04;

export interface WordMatch {
  score: number;
  /** The share of the query's weight that the object holds. */
  coverage: number;
  terms: string[];
}

/** Scores objects against a query's terms. */
export class WordMatcher {
  readonly #weights: Map<string, number>;
  readonly #counts: Map<string, number>;
  readonly #objects: number;
  readonly #meanLength: number;
  readonly #totalWeight: number;

  static async of(terms: string[], snapshot: Snapshot): Promise<WordMatcher> {
    const [counts, repos] = await Promise.all([snapshot.termCounts(distinct(terms)), snapshot.repos()]);
    return new WordMatcher(terms, counts, sum(repos.map((repo) => repo.objects)), sum(repos.map((repo) => repo.terms)));
  }

  private constructor(terms: string[], counts: Map<string, number>, objects: number, totalLength: number) {
    this.#counts = counts;
    this.#objects = objects;
    this.#meanLength = Math.max(SHORTEST_LENGTH, totalLength / Math.max(objects, 1));
    const repeats = new Map<string, number>();
    for (const term of terms) if (counts.has(term)) repeats.set(term, (repeats.get(term) ?? 0) + 1);
    const rarity = (count = 0): number => Math.log(1 + (objects - count + 0.5) / (count + 0.5));
    const weights = [...repeats].map(([term, times]): [string, number] => [
      term,
      rarity(counts.get(term)) * (1 + Math.log(times) / 2),
    ]);
    this.#weights = new Map(weights.sort((a, b) => b[1] - a[1]));
    this.#totalWeight = sum([...this.#weights.values()]) || 1;
  }

  /** The terms worth asking the store for. */
  get searched(): string[] {
    const isRare = (term: string): boolean =>
      (this.#counts.get(term) ?? 0) <= Math.max(500, this.#objects * COMMON_SHARE);
    return [...this.#weights.keys()]
      .filter((term, rank) => rank < ALWAYS_SEARCHED_TERMS || isRare(term))
      .slice(0, MOST_SEARCHED_TERMS);
  }

  match({ name, path, terms }: SearchableObject): WordMatch {
    const body = terms.split(" ");
    const own = shortName(name);
    const frequencies = new Map<string, number>();
    const add = (field: string[], weight: number): void => {
      for (const term of field)
        if (this.#weights.has(term)) frequencies.set(term, (frequencies.get(term) ?? 0) + weight);
    };
    add(body, 1 / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * Math.max(body.length, SHORTEST_LENGTH)) / this.#meanLength));
    add(termsOf(own), FIELD_WEIGHTS.name);
    add(termsOf(name.slice(0, -own.length)), FIELD_WEIGHTS.owner);
    add(distinct(termsOf(path)), FIELD_WEIGHTS.path);

    const matched = [...frequencies].map(([term, frequency]) => ({
      term,
      frequency,
      weight: this.#weights.get(term) ?? 0,
    }));
    return {
      score: sum(matched.map(({ frequency, weight }) => (weight * frequency) / (frequency + SATURATION))),
      coverage: sum(matched.map(({ weight }) => weight)) / this.#totalWeight,
      terms: matched.sort((a, b) => b.weight - a.weight).map(({ term }) => term),
    };
  }

  /** The share of a name's terms that the query has. */
  shareOfName(name: string): number {
    const terms = termsOf(name);
    const words = terms.length > 2 ? terms.slice(0, -1) : terms;
    return words.filter((term) => this.#weights.has(term)).length / Math.max(words.length, 1);
  }
}
