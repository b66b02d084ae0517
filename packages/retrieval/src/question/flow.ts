// Follows calls far from the best matches, as a reader would: into what looks like the question, and through overrides.
import { isCallable, type SearchableObject, sum } from "@vital/model";
import type { Pool } from "../pool.ts";
import { keysOf, only, strongest, summed, type Tally } from "../tally.ts";

const STEPS = 4;
const FOLLOWED_A_STEP = 16;
const MOST_CALLS = 30;
const MOST_OVERRIDES = 8;
/** How much a callee that shares no word with the question draws. The best match draws 1 more. */
const LEAST_PULL = 0.1;

/** How much of the sources' weight passes through each object. */
export async function flowFrom(
  sources: Tally,
  matchOf: (object: SearchableObject) => number,
  pool: Pool,
): Promise<Tally> {
  const pullOf = (id: string): number => LEAST_PULL + matchOf(pool.get(id)) ** 2;
  const passed: [string, number][] = [];
  const followed = new Set<string>();
  let frontier = sources;
  for (let step = 0; step < STEPS && frontier.size > 0; step++) {
    const ids = keysOf(frontier);
    const calls = await pool.walk("out", ids, ["calls"], MOST_CALLS);
    const overriders = await pool.walk("in", ids, ["overrides"], MOST_OVERRIDES);
    const nextOf = (id: string): string[] => [...calls.from(id), ...overriders.from(id)];
    await pool.load(ids.flatMap(nextOf));
    const reached = [...frontier].flatMap(([id, weight]) => {
      const total = sum(nextOf(id).map(pullOf)) + LEAST_PULL;
      return nextOf(id).map((next): [string, number] => [next, (weight * pullOf(next)) / total]);
    });
    passed.push(...reached);
    for (const id of ids) followed.add(id);
    const isOpen = (id: string): boolean => !followed.has(id) && isCallable(pool.get(id));
    frontier = strongest(only(summed(reached), isOpen), FOLLOWED_A_STEP);
  }
  return summed(passed);
}
