// Leads from an id that an object once had to the object, and back.
import { type GraphObject, parseId } from "@vital/model";
import type { Lookup } from "./lookup.ts";

const MOST_MOVES = 32;

/** The current object for each id that has one. The index's own record is asked first, and then the repo's commits. */
export async function currentObjects(ids: string[], lookup: Lookup): Promise<Map<string, GraphObject>> {
  const unmoved: GraphObject[] = await lookup.snapshot.objects(ids);
  const found = new Map(unmoved.map((object) => [object.id, object]));
  for (const id of ids.filter((own) => !found.has(own))) {
    const object = await followMoves(id, lookup);
    if (object) found.set(id, object);
  }
  return found;
}

async function followMoves(id: string, lookup: Lookup, earlier: string[] = []): Promise<GraphObject | undefined> {
  const repo = (await lookup.records()).find(({ name }) => name === parseId(id).repo);
  if (!repo || earlier.includes(id) || earlier.length >= MOST_MOVES) return undefined;
  const next = (await lookup.successorsIn(repo.name)).get(id) ?? (await lookup.host.successorInHistory(repo, id));
  if (next === undefined) return undefined;
  return (await lookup.snapshot.objects([next]))[0] ?? followMoves(next, lookup, [...earlier, id]);
}

/** An object's id, then each that the index saw it have before. */
export function currentAndFormerIds(id: string, successors: ReadonlyMap<string, string>): string[] {
  const predecessors = new Map([...successors].map(([old, next]) => [next, old]));
  const ids = [id];
  for (let old = predecessors.get(id); old !== undefined && !ids.includes(old); old = predecessors.get(old))
    ids.push(old);
  return ids;
}
