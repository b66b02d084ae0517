// A call names one object, and may run another: an override of a method, or the constructor of a class.
import {
  distinct,
  type Edge,
  type EdgeKind,
  type GraphObject,
  groupBy,
  isType,
  type Snapshot,
  shortName,
} from "@vital/model";
import { callSitesOf } from "./call-sites.ts";

const MOST_GENERATIONS = 24;
const MOST_RELATIVES = 2000;

/** A call of `named` may run `runs`. */
export interface Dispatch {
  named: string;
  runs: string;
  /** A class is only called to construct, but a method may also be passed on. */
  by: "override" | "construction";
}

const isConstructor = ({ kind }: GraphObject): boolean => kind === "constructor";

const overridable = (objects: GraphObject[]): string[] =>
  objects.filter((object) => !isConstructor(object) && !isType(object)).map(({ id }) => id);

/** The other names under which these objects may be run. */
export async function dispatchesTo(objects: GraphObject[], snapshot: Snapshot): Promise<Dispatch[]> {
  const overridden = await closure(overridable(objects), "out", "overrides", snapshot);
  const constructors = objects.filter(isConstructor).map(({ id }) => id);
  const owners = await step(constructors, "in", "contains", snapshot);
  const heirs = await closure(distinct(owners.map(({ from }) => from)), "in", "extends", snapshot, async (ids) => {
    const own = new Set((await constructorsOf(ids, snapshot)).map(({ from }) => from));
    return ids.filter((id) => !own.has(id));
  });
  return [
    ...overridden.map(([runs, named]): Dispatch => ({ named, runs, by: "override" })),
    ...owners.flatMap(({ from, to: runs }) =>
      [from, ...heirs.flatMap(([base, heir]) => (base === from ? heir : []))].map(
        (named): Dispatch => ({ named, runs, by: "construction" }),
      ),
    ),
  ];
}

/** What else a call of each of these objects may run. */
export async function dispatchesFrom(objects: GraphObject[], snapshot: Snapshot): Promise<Dispatch[]> {
  const overriding = await closure(overridable(objects), "in", "overrides", snapshot);
  const types = objects.filter(isType).map(({ id }) => id);
  const lineage = [...types.map((id) => [id, id] as const), ...(await closure(types, "out", "extends", snapshot))];
  const constructors = groupBy(
    await constructorsOf(distinct(lineage.map(([, base]) => base)), snapshot),
    ({ from }) => from,
  );
  const nearest = [...groupBy(lineage, ([type]) => type)].flatMap(([named, bases]) => {
    const own = bases.map(([, base]) => constructors.get(base)).find(Boolean) ?? [];
    return own.map(({ to: runs }): Dispatch => ({ named, runs, by: "construction" }));
  });
  return [...overriding.map(([named, runs]): Dispatch => ({ named, runs, by: "override" })), ...nearest];
}

/** Gives, for each of these edges, the ids of what it may run besides its own target. */
export async function dispatchedBy(
  edges: Edge[],
  dispatches: Dispatch[],
  snapshot: Snapshot,
): Promise<(edge: Edge) => string[]> {
  const byName = groupBy(dispatches, ({ named }) => named);
  const dispatched = edges.filter(({ to }) => byName.has(to));
  const fixed = await superCalls(dispatched, snapshot);
  return (edge) =>
    (fixed.has(edge) ? [] : (byName.get(edge.to) ?? [])).filter((own) => carries(own, edge)).map(({ runs }) => runs);
}

const carries = ({ by }: Dispatch, { kind }: Edge): boolean =>
  kind === "calls" || (kind === "references" && by === "override");

/** Those of the edges that an override makes to what it overrides, through `super`. They run that and nothing else. */
async function superCalls(edges: Edge[], snapshot: Snapshot): Promise<Set<Edge>> {
  const nameOf = (id: string): string => shortName(id.replace(/\([^()]*\)$/, "").replaceAll("#", "."));
  const suspects = edges.filter(({ from, to, lines }) => lines && nameOf(from) === nameOf(to));
  if (suspects.length === 0) return new Set();
  const codeAt = await callSitesOf(suspects, snapshot);
  return new Set(suspects.filter((edge) => edge.lines?.every((line) => /\bsuper\b/.test(codeAt(edge, line)))));
}

async function step(ids: string[], direction: "in" | "out", kind: EdgeKind, snapshot: Snapshot): Promise<Edge[]> {
  return ids.length > 0 ? snapshot.neighbours(ids, { direction, kinds: [kind], limit: MOST_RELATIVES }) : [];
}

async function constructorsOf(types: string[], snapshot: Snapshot): Promise<Edge[]> {
  const members = await step(types, "out", "contains", snapshot);
  const objects = await snapshot.objects(members.map(({ to }) => to));
  const constructors = new Set(objects.filter(isConstructor).map(({ id }) => id));
  return members.filter(({ to }) => constructors.has(to));
}

/** Each id with all that it leads to over one kind of edge, nearest first. `admitted` can end a branch. */
async function closure(
  ids: string[],
  direction: "in" | "out",
  kind: EdgeKind,
  snapshot: Snapshot,
  admitted = async (reached: string[]): Promise<string[]> => reached,
): Promise<[start: string, reached: string][]> {
  const pairs = new Map<string, [string, string]>();
  let frontier = ids.map((id): [string, string] => [id, id]);
  for (let generation = 0; generation < MOST_GENERATIONS && frontier.length > 0; generation++) {
    const edges = await step(distinct(frontier.map(([, id]) => id)), direction, kind, snapshot);
    const ends = edges.map(({ from, to }) => (direction === "out" ? { near: from, far: to } : { near: to, far: from }));
    const kept = new Set(await admitted(distinct(ends.map(({ far }) => far))));
    const onward = groupBy(
      ends.filter(({ far }) => kept.has(far)),
      ({ near }) => near,
    );
    frontier = frontier.flatMap(([start, id]) =>
      (onward.get(id) ?? []).flatMap(({ far }) => {
        const pair: [string, string] = [start, far];
        if (far === start || pairs.has(JSON.stringify(pair))) return [];
        pairs.set(JSON.stringify(pair), pair);
        return [pair];
      }),
    );
  }
  return [...pairs.values()];
}
