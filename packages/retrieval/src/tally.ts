import type { Edge, EdgeKind } from "@vital/model";

export const USES: readonly EdgeKind[] = ["calls", "references"];

/** A weight for each object id. */
export type Tally = Map<string, number>;

export const evenly = (ids: string[]): Tally => new Map(ids.map((id) => [id, 1]));

export function normalised(tally: Tally): Tally {
  let total = 0;
  for (const weight of tally.values()) total += weight;
  return new Map([...tally].map(([id, weight]) => [id, weight / total]));
}

/** Passes each source's weight to the objects that its edges lead to, once for each pair. */
export function passAlong(sources: Tally, edges: Edge[]): Tally {
  const tally: Tally = new Map();
  const counted = new Set<string>();
  for (const { from, to } of edges) {
    const weight = sources.get(from);
    if (!weight || from === to || counted.has(`${from}\0${to}`)) continue;
    counted.add(`${from}\0${to}`);
    tally.set(to, (tally.get(to) ?? 0) + weight);
  }
  return tally;
}

export const strongest = (tally: Tally, count: number): Tally =>
  new Map([...tally].sort((a, b) => b[1] - a[1]).slice(0, count));
