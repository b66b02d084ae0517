// Leads from an id that an object once had to the object, and back.
import { type GraphObject, parseId } from "@vital/model";
import type { Lookup } from "./lookup.ts";

const MOST_MOVES = 32;

/** The current object for each id that has one. The index's own record is asked first, and then the repo's commits. */
export async function currentObjects(ids: string[], lookup: Lookup): Promise<Map<string, GraphObject>> {
  const found = new Map<string, GraphObject>();
  const successorOf = async (id: string): Promise<string | undefined> => {
    const repo = (await lookup.records()).find(({ name }) => name === parseId(id).repo);
    if (!repo) return undefined;
    return (await lookup.successorsIn(repo.name)).get(id) ?? lookup.host.successorInHistory(repo, id);
  };

  let chains = ids.map((id) => [id]);
  while (chains.length > 0) {
    const objects = await lookup.snapshot.objects(chains.map((chain) => chain.at(-1) as string));
    const byId = new Map(objects.map((object) => [object.id, object]));
    const longer: string[][] = [];
    for (const chain of chains) {
      const [first = "", last = ""] = [chain[0], chain.at(-1)];
      const object = byId.get(last);
      const next = object || chain.length > MOST_MOVES ? undefined : await successorOf(last);
      if (object) found.set(first, object);
      else if (next !== undefined && !chain.includes(next)) longer.push([...chain, next]);
    }
    chains = longer;
  }
  return found;
}

/** An object's id, then each that the index saw it have before. */
export function currentAndFormerIds(id: string, successors: ReadonlyMap<string, string>): string[] {
  const predecessors = new Map([...successors].map(([old, next]) => [next, old]));
  const ids = [id];
  for (let old = predecessors.get(id); old !== undefined && !ids.includes(old); old = predecessors.get(old))
    ids.push(old);
  return ids;
}
