// A call names one object, and may run another: an override of a method, or the constructor of a class.

import { familyOf } from "@vital/languages/profiles";
import {
  distinct,
  type Edge,
  type EdgeKind,
  type GraphObject,
  getOrCreate,
  groupBy,
  isType,
  parseId,
  type Snapshot,
  shortName,
} from "@vital/model";
import { replaceBrackets } from "@vital/text";
import { callSitesOf } from "./call-sites.ts";
import { definitionsAmong } from "./prototypes.ts";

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
  const owners = await ownersOf(constructors, snapshot);
  const heirs = await closure(distinct(owners.map(({ from }) => from)), "in", "extends", snapshot, async (ids) => {
    const own = new Set((await constructorsOf(ids, snapshot)).map(({ from }) => from));
    return ids.filter((id) => !own.has(id));
  });
  const heirsByBase = groupBy(heirs, ([base]) => base);
  return [
    ...overridden.map(([runs, named]): Dispatch => ({ named, runs, by: "override" })),
    ...owners.flatMap(({ from, to: runs }) =>
      [from, ...(heirsByBase.get(from) ?? []).map(([, heir]) => heir)].map(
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
  const all = [...overriding.map(([named, runs]): Dispatch => ({ named, runs, by: "override" })), ...nearest];
  // What runs is a prototype's definition.
  const definitions = await definitionsAmong(
    all.map(({ runs }) => runs),
    "prototype",
    snapshot,
  );
  const bodies = groupBy(definitions, ({ prototype }) => prototype.id);
  return all.flatMap((own) => bodies.get(own.runs)?.map(({ body }) => ({ ...own, runs: body.id })) ?? own);
}

/** Each constructor, with the class that declares it. In C++ that holds only its prototype. */
async function ownersOf(constructors: string[], snapshot: Snapshot): Promise<Pick<Edge, "from" | "to">[]> {
  const definitions = await definitionsAmong(constructors, "body", snapshot);
  const bodies = groupBy(definitions, ({ prototype }) => prototype.id);
  const defined = new Set(definitions.map(({ body }) => body.id));
  const declared = distinct([...constructors.filter((id) => !defined.has(id)), ...bodies.keys()]);
  return (await step(declared, "in", "contains", snapshot)).flatMap(
    ({ from, to }) => bodies.get(to)?.map(({ body }) => ({ from, to: body.id })) ?? { from, to },
  );
}

/** Gives, for each of these edges, the ids of what it may run besides its own target. */
export async function dispatchedBy(
  edges: Edge[],
  dispatches: Dispatch[],
  snapshot: Snapshot,
): Promise<(edge: Edge) => readonly string[]> {
  const byName = groupBy(dispatches, ({ named }) => named);
  const dispatched = edges.filter(({ to }) => byName.has(to));
  const fixed = await superCalls(dispatched, snapshot);
  // Many edges lead to one method, and share its list.
  const lists = new Map<string, string[]>();
  const listOf = (edge: Edge): string[] =>
    (byName.get(edge.to) ?? []).flatMap((own) => (carries(own, edge) ? own.runs : []));
  return (edge) => (fixed.has(edge) ? [] : getOrCreate(lists, `${edge.kind} ${edge.to}`, () => listOf(edge)));
}

const carries = ({ by }: Dispatch, { kind }: Edge): boolean =>
  kind === "calls" || (kind === "references" && by === "override");

/** Whether a line calls a base class's method of this name, in the way of the caller's language. */
function callsBase(code: string, name: string, caller: string): boolean {
  switch (familyOf(parseId(caller).path)) {
    case "dotnet":
      return /\bbase\s*\./.test(code);
    case "php":
      return /\bparent\s*::/.test(code);
    case "c":
      return code.includes(`::${name}(`);
    case "rust":
      // Its `super` is a module.
      return false;
    default:
      return /\bsuper\b/.test(code);
  }
}

/** Those of the edges that an override makes to what it overrides, as through `super`. They run that and nothing else. */
async function superCalls(edges: Edge[], snapshot: Snapshot): Promise<Set<Edge>> {
  const nameOf = (id: string): string => shortName(replaceBrackets(parseId(id).key, "()")).replace(/~\d+$/, "");
  const suspects = edges.filter(({ from, to, lines }) => lines && nameOf(from) === nameOf(to));
  if (suspects.length === 0) return new Set();
  const codeAt = await callSitesOf(suspects, snapshot);
  return new Set(
    suspects.filter((edge) => edge.lines?.every((line) => callsBase(codeAt(edge, line), nameOf(edge.to), edge.from))),
  );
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
