import { profileOf } from "@vital/languages/profiles";
import { distinct, fileId, type GraphObject } from "@vital/model";
import type { Lookup } from "../lookup.ts";

/**
 * A contract's declaration, in each identical copy, if all else of its name is generated. Empty if the name may mean
 * anything else.
 */
export async function inContracts(objects: GraphObject[], lookup: Lookup): Promise<GraphObject[]> {
  const isInContract = ({ path }: GraphObject): boolean => profileOf(path)?.isContract === true;
  const declared = objects.filter(isInContract);
  if (!objects.every((object) => isInContract(object) || object.role === "generated")) return [];
  const files = await lookup.textsById(declared);
  const textOf = (object: GraphObject): string =>
    [object.name, ...(files.get(fileId(object))?.text.lines.slice(object.line - 1, object.end) ?? [])].join("\n");
  return distinct(declared.map(textOf)).length === 1 ? declared : [];
}
