import { hasNamespaces } from "@vital/languages/profiles";
import { type GraphObject, groupBy, objectId, type Snapshot } from "@vital/model";
import { definitionsAmong } from "@vital/walks";

/**
 * Groups the objects that are one thing to a user: a method's overloads, a type's parts, and a prototype with its
 * definitions. In each group, what has the code comes first.
 */
export async function groupOverloads(objects: GraphObject[], snapshot: Snapshot): Promise<GraphObject[][]> {
  const groupOf = (object: GraphObject): string =>
    hasNamespaces(object.path) ? `${object.region} ${object.name}` : objectId(object, object.name);
  const groups = new Map<string, string>(objects.map((object) => [object.id, groupOf(object)]));
  const definitions = await definitionsAmong([...groups.keys()], "prototype", snapshot);
  const prototypes = new Set<string>();
  for (const { prototype, body } of definitions) {
    const [kept, merged] = [groups.get(prototype.id), groups.get(body.id)];
    if (kept === undefined || merged === undefined) continue;
    prototypes.add(prototype.id);
    if (kept === merged) continue;
    for (const [id, group] of groups) if (group === merged) groups.set(id, kept);
  }
  const bodiesFirst = objects.toSorted((a, b) => Number(prototypes.has(a.id)) - Number(prototypes.has(b.id)));
  return [...groupBy(bodiesFirst, ({ id }) => groups.get(id)).values()];
}
