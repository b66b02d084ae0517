// In some languages one function is often two objects. The definition has an `overrides` edge to the prototype.

import { profileOf } from "@vital/languages/profiles";
import { distinct, type GraphObject, parseId, type Snapshot } from "@vital/model";

const MOST_EDGES = 200;

export interface Definition {
  prototype: GraphObject;
  body: GraphObject;
}

/** The pairs in which these objects are the given side. A prototype may have a body for each platform. */
export async function definitionsAmong(
  ids: string[],
  side: keyof Definition,
  snapshot: Snapshot,
): Promise<Definition[]> {
  const mayHavePrototypes = distinct(ids).filter((id) => profileOf(parseId(id).path)?.hasPrototypes);
  if (mayHavePrototypes.length === 0) return [];
  const direction = side === "prototype" ? "in" : "out";
  const edges = await snapshot.neighbours(mayHavePrototypes, { direction, kinds: ["overrides"], limit: MOST_EDGES });
  const ends = await snapshot.objects(distinct(edges.flatMap(({ from, to }) => [from, to])));
  const objects = new Map(ends.map((object) => [object.id, object]));
  return edges.flatMap(({ from, to }) => {
    const [body, prototype] = [objects.get(from), objects.get(to)];
    // A true override is in another class, and so has another name.
    return body && prototype?.name === body.name ? [{ prototype, body }] : [];
  });
}
