import {
  distinctBy,
  distinctFiles,
  fileId,
  type GraphObject,
  groupBy,
  isType,
  objectId,
  type Snapshot,
} from "@vital/model";
import { definitionsAmong } from "./prototypes.ts";

/** A type or a file stands for all that it declares. A type's methods may lie outside it, anywhere in its file. */
export async function withMembers(objects: GraphObject[], snapshot: Snapshot): Promise<GraphObject[]> {
  const containers = objects.filter((object) => isType(object) || object.kind === "module");
  const files = new Set(containers.filter(({ kind }) => kind === "module").map(fileId));
  const types = new Set(containers.map((container) => objectId(container, container.name)));
  const isMember = (member: GraphObject): boolean =>
    files.has(fileId(member)) ||
    [...member.name.matchAll(/\./g)].some(({ index }) => types.has(objectId(member, member.name.slice(0, index))));
  const members = (await snapshot.outlines(distinctFiles(containers))).filter(isMember);
  const all = [...objects, ...members];
  return distinctBy([...all, ...(await asDefined(all, snapshot))], ({ id }) => id);
}

/** A prototype stands for its definitions, which have the edges. */
export async function asDefined(objects: GraphObject[], snapshot: Snapshot): Promise<GraphObject[]> {
  const ids = objects.map(({ id }) => id);
  const bodies = groupBy(await definitionsAmong(ids, "prototype", snapshot), ({ prototype }) => prototype.id);
  const defined = objects.flatMap((object) => bodies.get(object.id)?.map(({ body }) => body) ?? object);
  return distinctBy(defined, ({ id }) => id);
}
