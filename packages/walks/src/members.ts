import { distinctBy, distinctFiles, fileId, type GraphObject, isType, type Snapshot } from "@vital/model";

/** A type or a file stands for all that it declares. A Go type's methods may lie anywhere in its file. */
export async function withMembers(objects: GraphObject[], snapshot: Snapshot): Promise<GraphObject[]> {
  const holders = objects.filter((object) => isType(object) || object.kind === "module");
  const isMember = (member: GraphObject): boolean =>
    holders.some(
      (holder) =>
        fileId(holder) === fileId(member) && (holder.kind === "module" || member.name.startsWith(`${holder.name}.`)),
    );
  const members = (await snapshot.outlines(distinctFiles(holders))).filter(isMember);
  return distinctBy([...objects, ...members], ({ id }) => id);
}
