import { mayCall, profileOf } from "@vital/languages/profiles";
import {
  compareText,
  type GraphObject,
  groupBy,
  isVariable,
  parseId,
  type Snapshot,
  sum,
  type UnresolvedCall,
} from "@vital/model";
import type { Unresolved } from "./results.ts";

const MOST_COUNTED = 2000;
const LEAST_LISTED = 10;
/** They are less sure than edges, so they get only this share of a walk's limit. */
const SHARE_OF_LIMIT = 0.2;

export interface UnresolvedCount {
  unresolved: Unresolved;
  cut: string[];
}

/** The calls that have no edge, but the name by which one of these objects is called. */
export async function unresolvedNamedLike(
  objects: GraphObject[],
  snapshot: Snapshot,
  limit = 0,
): Promise<UnresolvedCount> {
  const called = objects.filter(({ kind }) => kind !== "module" && kind !== "test");
  const named = called.flatMap((object) => calledNamesOf(object).map((name) => ({ name, path: object.path })));
  const byName = groupBy(named, ({ name }) => name);
  const calls = await snapshot.unresolvedNamed([...byName.keys()], { limit: MOST_COUNTED });
  const isPlausible = ({ from, name }: UnresolvedCall): boolean =>
    byName.get(name)?.some(({ path }) => mayCall(parseId(from).path, path)) ?? false;
  return { unresolved: summarised(calls.filter(isPlausible), limit), cut: cutOf(groupBy(calls, ({ name }) => name)) };
}

function calledNamesOf(object: GraphObject): string[] {
  const name = object.name.split(".").at(object.kind === "constructor" ? -2 : -1) ?? "";
  // Where assigning to a field is a call, it has the field's name and an equals sign.
  const other = isVariable(object) ? `${name}=` : profileOf(object.path)?.calledAs?.(name);
  return other ? [name, other] : [name];
}

export async function unresolvedMadeBy(
  objects: GraphObject[],
  snapshot: Snapshot,
  limit = 0,
): Promise<UnresolvedCount> {
  const ids = objects.map(({ id }) => id);
  const calls = await snapshot.unresolvedFrom(ids, MOST_COUNTED);
  return { unresolved: summarised(calls, limit), cut: cutOf(groupBy(calls, ({ from }) => from)) };
}

function summarised(calls: UnresolvedCall[], limit: number): Unresolved {
  const inOrder = calls.toSorted((a, b) => compareText(a.from, b.from) || compareText(a.name, b.name));
  return {
    count: sum(calls.map(({ lines }) => lines.length)),
    calls: inOrder.slice(0, Math.max(LEAST_LISTED, limit * SHARE_OF_LIMIT)),
  };
}

function cutOf(groups: Map<string, UnresolvedCall[]>): string[] {
  const isCut = [...groups.values()].some(({ length }) => length === MOST_COUNTED);
  return isCut ? ["There are more unresolved calls than were counted."] : [];
}
