// How many objects hold each term. Lucene cannot say: it counts every workspace and generation together.
import { distinct, fnv1a, groupBy, inBatches } from "@vital/model";
import type { Generation, Staging } from "./generation.ts";
import { VersionedMap } from "./versioned-map.ts";

/** A node for each term would double the graph, and one for all would be rewritten whole by every edit. */
const BUCKETS = 4096;
const BUCKETS_PER_STATEMENT = 512;

type TermCount = [term: string, objects: number];

const COUNTS = new VersionedMap<TermCount[]>("terms");

const bucketOf = (term: string): string => String((fnv1a(term) >>> 0) % BUCKETS);

export async function countTerms(generation: Generation, terms: string[]): Promise<Map<string, number>> {
  const wanted = new Set(terms);
  const buckets = await COUNTS.get(generation, distinct(terms.map(bucketOf)));
  return new Map(buckets.flat().filter(([term]) => wanted.has(term)));
}

/** What one write does to the counts. */
export class TermChanges {
  readonly #changes = new Map<string, number>();

  count({ nameTerms, terms }: { nameTerms: string; terms: string }, change: 1 | -1): void {
    for (const term of new Set(`${nameTerms} ${terms}`.split(" "))) {
      if (term) this.#changes.set(term, (this.#changes.get(term) ?? 0) + change);
    }
  }

  async save(staging: Staging): Promise<void> {
    const changed = [...this.#changes].filter(([, change]) => change !== 0);
    for (const batch of inBatches([...groupBy(changed, ([term]) => bucketOf(term))], BUCKETS_PER_STATEMENT)) {
      const names = batch.map(([name]) => name);
      const counts = new Map((await COUNTS.get(staging, names)).flat());
      for (const [term, change] of batch.flatMap(([, changes]) => changes)) {
        counts.set(term, (counts.get(term) ?? 0) + change);
      }
      const remaining = [...counts].filter(([, count]) => count > 0);
      const buckets = groupBy(remaining, ([term]) => bucketOf(term));
      const entries = names.map((name) => ({ name, value: buckets.get(name) ?? null }));
      await COUNTS.put(staging, entries);
    }
  }
}
