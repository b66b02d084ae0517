// Follows calls far from the best matches, as a reader would: into what looks like the question, and through overrides.
import { isCallable, type SearchableObject, sum } from "@vital/model";
import type { CandidateCache } from "../candidate-cache.ts";
import { RUNS } from "../links.ts";
import { keysOf, only, type ScoreMap, summed, topScores } from "../score-map.ts";

const STEPS = 4;
const FOLLOWED_PER_STEP = 16;
const MOST_CALLS = 30;
const MOST_OVERRIDES = 8;
/** The weight of a callee that shares no word with the question. The best match has 1 more. */
const LEAST_WEIGHT = 0.1;

/** How much of the sources' weight passes through each object. */
export async function flowFrom(
  sources: ScoreMap,
  matchOf: (object: SearchableObject) => number,
  cache: CandidateCache,
): Promise<ScoreMap> {
  const weightOf = (id: string): number => LEAST_WEIGHT + matchOf(cache.get(id)) ** 2;
  const passed: [string, number][] = [];
  const followed = new Set<string>();
  let frontier = sources;
  for (let step = 0; step < STEPS && frontier.size > 0; step++) {
    const ids = keysOf(frontier);
    const calls = await cache.walk("out", ids, RUNS, MOST_CALLS);
    const overriders = await cache.walk("in", ids, ["overrides"], MOST_OVERRIDES);
    const nextOf = (id: string): string[] => [...calls.from(id), ...overriders.from(id)];
    await cache.load(ids.flatMap(nextOf));
    const reached = [...frontier].flatMap(([id, weight]) => {
      const total = sum(nextOf(id).map(weightOf)) + LEAST_WEIGHT;
      return nextOf(id).map((next): [string, number] => [next, (weight * weightOf(next)) / total]);
    });
    passed.push(...reached);
    for (const id of ids) followed.add(id);
    const isOpen = (id: string): boolean => !followed.has(id) && isCallable(cache.get(id));
    frontier = topScores(only(summed(reached), isOpen), FOLLOWED_PER_STEP);
  }
  return summed(passed);
}
