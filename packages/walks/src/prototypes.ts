// In some languages one function is often two objects. The definition has an `overrides` edge to the prototype.

import { profileOf } from "@vital/languages/profiles";
import type { GraphObject, Snapshot } from "@vital/model";
import { distinct, groupBy, parseId } from "@vital/model";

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
  const objects = groupBy(
    await snapshot.objects(distinct(edges.flatMap(({ from, to }) => [from, to]))),
    ({ id }) => id,
  );
  return edges.flatMap(({ from, to }) => {
    const [body, prototype] = [objects.get(from)?.[0], objects.get(to)?.[0]];
    // A true override is in another class, and so has another name.
    return body && prototype?.name === body.name ? [{ prototype, body }] : [];
  });
}
