// One step over the graph, in either direction, with dispatch followed.
import {
  compareText,
  distinct,
  distinctBy,
  type Edge,
  type EdgeKind,
  type GraphObject,
  groupBy,
  type Snapshot,
  sum,
} from "@vital/model";
import { dispatchedBy, dispatchesFrom, dispatchesTo } from "./dispatch.ts";

/** Shared among the objects of one step. */
const EDGES_PER_STEP = 200_000;
const EDGES_PER_OBJECT = { least: 100, most: 20_000 };

/** The edges along which one object runs another, in its own process or in another service. */
export const CALL_KINDS: readonly EdgeKind[] = ["calls", "requests"];

export interface Link {
  near: string;
  far: string;
  edge: Edge;
  /** What the source names, if the call is dispatched from there. */
  via?: string;
  /** Present if a walk to dependents goes along the edge, from a publisher to a subscriber. */
  isSubscriber?: true;
}

export interface Links {
  links: Link[];
  /** Whether an object has more edges than were read. */
  isCut: boolean;
}

export type Follow = (objects: GraphObject[], kinds: readonly EdgeKind[], snapshot: Snapshot) => Promise<Links>;

export const inward: Follow = async (objects, kinds, snapshot) => {
  const own = new Set(objects.map(({ id }) => id));
  const dispatches = await dispatchesTo(objects, snapshot);
  const ids = distinct([...own, ...dispatches.map(({ named }) => named)]);
  const { edges, isCut } = await edgesOf(ids, "in", kinds, snapshot);
  const alsoRunBy = dispatchedBy(dispatches);
  const links = edges.flatMap((edge): Link[] => [
    ...(own.has(edge.to) ? [{ near: edge.to, far: edge.from, edge }] : []),
    ...alsoRunBy(edge).map((near) => ({ near, far: edge.from, edge, via: edge.to })),
  ]);
  return { links, isCut };
};

export const outward: Follow = async (objects, kinds, snapshot) => {
  const ids = objects.map(({ id }) => id);
  const { edges, isCut } = await edgesOf(ids, "out", kinds, snapshot);
  const named = await snapshot.objects(distinct(edges.map(({ to }) => to)));
  const alsoRunBy = dispatchedBy(await dispatchesFrom(named, snapshot));
  // Each caller of a method leads to each of its overrides. If those pairs are too many, only the surest caller is kept.
  const hasTooManyPairs = sum(edges.map((edge) => alsoRunBy(edge).length)) > EDGES_PER_STEP;
  const dispatched = new Set(hasTooManyPairs ? distinctBy(edges.toSorted(surestFirst), alsoRunBy) : edges);
  const links = edges.flatMap((edge): Link[] => [
    { near: edge.from, far: edge.to, edge },
    ...(dispatched.has(edge) ? alsoRunBy(edge) : []).map((far) => ({ near: edge.from, far, edge, via: edge.to })),
  ]);
  return { links, isCut };
};

const surestFirst = (a: Edge, b: Edge): number =>
  Number(a.confidence === "guessed") - Number(b.confidence === "guessed") || compareText(a.from, b.from);

async function edgesOf(
  ids: string[],
  direction: "in" | "out",
  kinds: readonly EdgeKind[],
  snapshot: Snapshot,
): Promise<{ edges: Edge[]; isCut: boolean }> {
  const { least, most } = EDGES_PER_OBJECT;
  const limit = Math.max(least, Math.min(most, Math.floor(EDGES_PER_STEP / ids.length)));
  const edges = await snapshot.neighbours(ids, { direction, kinds, limit });
  const byObject = groupBy(edges, ({ from, to }) => (direction === "in" ? to : from));
  return { edges, isCut: [...byObject.values()].some(({ length }) => length === limit) };
}
