import { sum } from "@vital/model";

/** A weight for each of some ids or names. */
export type Tally = Map<string, number>;

type Weighed = Iterable<readonly [key: string, weight: number]>;

function tallied(entries: Weighed, combine: (a: number, b: number) => number): Tally {
  const tally: Tally = new Map();
  for (const { 0: key, 1: weight } of entries) if (weight > 0) tally.set(key, combine(tally.get(key) ?? 0, weight));
  return tally;
}

export const summed = (entries: Weighed): Tally => tallied(entries, (a, b) => a + b);

export const highest = (entries: Weighed): Tally => tallied(entries, Math.max);

export const evenly = (keys: Iterable<string>): Tally => new Map([...keys].map((key) => [key, 1]));

export const reweighed = (tally: Weighed, weigh: (weight: number, key: string) => number): Tally =>
  summed([...tally].map(({ 0: key, 1: weight }) => [key, weigh(weight, key)]));

export const only = (tally: Tally, test: (key: string) => boolean): Tally =>
  new Map([...tally].filter((entry) => test(entry[0])));

export const strongest = (tally: Tally, count: number): Tally =>
  new Map([...tally].sort((a, b) => b[1] - a[1]).slice(0, count));

/** The weights add up to 1. */
export function normalised(tally: Tally): Tally {
  const total = sum([...tally.values()]);
  return reweighed(tally, (weight) => weight / total);
}

/** The best has 1. */
export function relative(tally: Tally): Tally {
  const [best = 1] = strongest(tally, 1).values();
  return reweighed(tally, (weight) => weight / best);
}

export const keysOf = (...tallies: Tally[]): string[] => [...new Set(tallies.flatMap((tally) => [...tally.keys()]))];
