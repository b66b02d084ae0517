import { sum } from "@vital/model";

/** A positive score for each of some ids or names. */
export type ScoreMap = Map<string, number>;

type Entries = Iterable<readonly [key: string, weight: number]>;

function combined(entries: Entries, combine: (a: number, b: number) => number): ScoreMap {
  const scores: ScoreMap = new Map();
  for (const { 0: key, 1: weight } of entries) if (weight > 0) scores.set(key, combine(scores.get(key) ?? 0, weight));
  return scores;
}

export const summed = (entries: Entries): ScoreMap => combined(entries, (a, b) => a + b);

export const highest = (entries: Entries): ScoreMap => combined(entries, Math.max);

export const ones = (keys: Iterable<string>): ScoreMap => new Map([...keys].map((key) => [key, 1]));

export const mapScores = (scores: Entries, weigh: (weight: number, key: string) => number): ScoreMap =>
  summed([...scores].map(({ 0: key, 1: weight }) => [key, weigh(weight, key)]));

export const only = (scores: ScoreMap, test: (key: string) => boolean): ScoreMap =>
  new Map([...scores].filter((entry) => test(entry[0])));

export const topScores = (scores: ScoreMap, count: number): ScoreMap =>
  new Map([...scores].sort((a, b) => b[1] - a[1]).slice(0, count));

/** The weights add up to 1. */
export function normalised(scores: ScoreMap): ScoreMap {
  const total = sum([...scores.values()]);
  return mapScores(scores, (weight) => weight / total);
}

/** The best has 1. */
export function relative(scores: ScoreMap): ScoreMap {
  const [best = 1] = topScores(scores, 1).values();
  return mapScores(scores, (weight) => weight / best);
}

export const keysOf = (...maps: ScoreMap[]): string[] => [...new Set(maps.flatMap((scores) => [...scores.keys()]))];
