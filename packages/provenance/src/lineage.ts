// Leads from an id that an object once had to the object, and back.
import { type GraphObject, parseId } from "@vital/model";
import type { Lookup } from "./lookup.ts";

const MOST_MOVES = 32;

/** Today's object for each id that has one. The index's own record is asked first, and then the repo's commits. */
export async function followIds(ids: string[], lookup: Lookup): Promise<Map<string, GraphObject>> {
  const found = new Map<string, GraphObject>();
  const successorOf = async (id: string): Promise<string | undefined> => {
    const repo = (await lookup.records()).find(({ name }) => name === parseId(id).repo);
    if (!repo) return undefined;
    return (await lookup.successorsIn(repo.name)).get(id) ?? lookup.surroundings.successorInHistory(repo, id);
  };

  let trails = ids.map((id) => [id]);
  while (trails.length > 0) {
    const objects = await lookup.snapshot.objects(trails.map((trail) => trail.at(-1) as string));
    const byId = new Map(objects.map((object) => [object.id, object]));
    const onward: string[][] = [];
    for (const trail of trails) {
      const [first = "", last = ""] = [trail[0], trail.at(-1)];
      const object = byId.get(last);
      const next = object || trail.length > MOST_MOVES ? undefined : await successorOf(last);
      if (object) found.set(first, object);
      else if (next !== undefined && !trail.includes(next)) onward.push([...trail, next]);
    }
    trails = onward;
  }
  return found;
}

/** An object's id, then each that the index saw it have before. */
export function idsThroughTime(id: string, successors: ReadonlyMap<string, string>): string[] {
  const predecessors = new Map([...successors].map(([old, next]) => [next, old]));
  const ids = [id];
  for (let old = predecessors.get(id); old !== undefined && !ids.includes(old); old = predecessors.get(old))
    ids.push(old);
  return ids;
}
