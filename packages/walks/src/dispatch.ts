// A call names one object, and may run another: an override of a method, or the constructor of a class.

import {
  distinct,
  type Edge,
  type EdgeKind,
  type GraphObject,
  getOrCreate,
  groupBy,
  isType,
  type Snapshot,
} from "@vital/model";
import { definitionsAmong } from "./prototypes.ts";

const MOST_LEVELS = 24;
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
  const owners = await ownersOf(constructors, snapshot);
  const subclasses = await closure(distinct(owners.map(({ from }) => from)), "in", "extends", snapshot, async (ids) => {
    const own = new Set((await constructorsOf(ids, snapshot)).map(({ from }) => from));
    return ids.filter((id) => !own.has(id));
  });
  const subclassesByBase = groupBy(subclasses, ([base]) => base);
  return [
    ...overridden.map(([runs, named]): Dispatch => ({ named, runs, by: "override" })),
    ...owners.flatMap(({ from, to: runs }) =>
      [from, ...(subclassesByBase.get(from) ?? []).map(([, subclass]) => subclass)].map(
        (named): Dispatch => ({ named, runs, by: "construction" }),
      ),
    ),
  ];
}

/** What else a call of each of these objects may run. */
export async function dispatchesFrom(objects: GraphObject[], snapshot: Snapshot): Promise<Dispatch[]> {
  const overriding = await closure(overridable(objects), "in", "overrides", snapshot);
  const types = objects.filter(isType).map(({ id }) => id);
  const ancestors = [...types.map((id) => [id, id] as const), ...(await closure(types, "out", "extends", snapshot))];
  const declared = await constructorsOf(distinct(ancestors.map(([, base]) => base)), snapshot);
  const constructors = groupBy(declared, ({ from }) => from);
  const nearest = [...groupBy(ancestors, ([type]) => type)].flatMap(([named, bases]) => {
    const own = bases.map(([, base]) => constructors.get(base)).find(Boolean) ?? [];
    return own.map(({ to: runs }): Dispatch => ({ named, runs, by: "construction" }));
  });
  const all = [...overriding.map(([named, runs]): Dispatch => ({ named, runs, by: "override" })), ...nearest];
  // What runs is a prototype's definition.
  const ids = all.map(({ runs }) => runs);
  const bodies = groupBy(await definitionsAmong(ids, "prototype", snapshot), ({ prototype }) => prototype.id);
  return all.flatMap((own) => bodies.get(own.runs)?.map(({ body }) => ({ ...own, runs: body.id })) ?? own);
}

/** Each constructor, with the class that declares it. The class may hold only its prototype. */
async function ownersOf(constructors: string[], snapshot: Snapshot): Promise<Pick<Edge, "from" | "to">[]> {
  const definitions = await definitionsAmong(constructors, "body", snapshot);
  const bodies = groupBy(definitions, ({ prototype }) => prototype.id);
  const defined = new Set(definitions.map(({ body }) => body.id));
  const declared = distinct([...constructors.filter((id) => !defined.has(id)), ...bodies.keys()]);
  return (await step(declared, "in", "contains", snapshot)).flatMap(
    ({ from, to }) => bodies.get(to)?.map(({ body }) => ({ from, to: body.id })) ?? { from, to },
  );
}

/** Lists the ids of what an edge may run besides its own target. Edges of one kind and target share one list. */
export function dispatchedBy(dispatches: Dispatch[]): (edge: Edge) => readonly string[] {
  const byName = groupBy(dispatches, ({ named }) => named);
  const lists = new Map<string, string[]>();
  return (edge) =>
    getOrCreate(lists, `${edge.kind} ${edge.isSuper} ${edge.to}`, () =>
      (byName.get(edge.to) ?? []).flatMap((dispatch) => (appliesTo(edge, dispatch) ? dispatch.runs : [])),
    );
}

const appliesTo = ({ kind, isSuper }: Edge, { by }: Dispatch): boolean =>
  by === "construction" ? kind === "calls" : !isSuper && (kind === "calls" || kind === "references");

async function step(ids: string[], direction: "in" | "out", kind: EdgeKind, snapshot: Snapshot): Promise<Edge[]> {
  return ids.length > 0 ? snapshot.neighbours(ids, { direction, kinds: [kind], limit: MOST_RELATIVES }) : [];
}

async function constructorsOf(types: string[], snapshot: Snapshot): Promise<Edge[]> {
  const members = await step(types, "out", "contains", snapshot);
  const objects = await snapshot.objects(members.map(({ to }) => to));
  const constructors = new Set(objects.filter(isConstructor).map(({ id }) => id));
  return members.filter(({ to }) => constructors.has(to));
}

/** Each id with all that it leads to over one kind of edge, nearest first. `keep` can end a branch. */
async function closure(
  ids: string[],
  direction: "in" | "out",
  kind: EdgeKind,
  snapshot: Snapshot,
  keep = async (reached: string[]): Promise<string[]> => reached,
): Promise<[start: string, reached: string][]> {
  const pairs = new Map<string, [string, string]>();
  let frontier = ids.map((id): [string, string] => [id, id]);
  for (let level = 0; level < MOST_LEVELS && frontier.length > 0; level++) {
    const edges = await step(distinct(frontier.map(([, id]) => id)), direction, kind, snapshot);
    const ends = edges.map(({ from, to }) => (direction === "out" ? { near: from, far: to } : { near: to, far: from }));
    const kept = new Set(await keep(distinct(ends.map(({ far }) => far))));
    const onward = groupBy(ends, ({ near }) => near);
    frontier = frontier.flatMap(([start, id]) =>
      (onward.get(id) ?? []).flatMap(({ far }) => {
        const pair: [string, string] = [start, far];
        if (!kept.has(far) || far === start || pairs.has(JSON.stringify(pair))) return [];
        pairs.set(JSON.stringify(pair), pair);
        return [pair];
      }),
    );
  }
  return [...pairs.values()];
}
