import { compareText, fileId, type GraphObject, isTest, isType, squeezed } from "@vital/model";
import type { Lookup } from "../lookup.ts";

export const MOST_NAMESAKES = 1000;
const MOST_PARTS = 8;

/** A name may start with parts of its file's path, as an import writes it, and end with a callable's parameter types. */
export async function byName(target: string, { snapshot, repos }: Lookup): Promise<GraphObject[]> {
  if (target.includes("/")) return [];
  const [, dotted = "", parameters = ""] = /^(.*?)(\([^()]*\))?$/s.exec(squeezed(target).replaceAll("::", ".")) ?? [];
  const parts = dotted.split(".");
  const endings = parts.slice(-MOST_PARTS).map((_, index, last) => last.slice(index).join("."));
  const ids = await snapshot.named(endings, { limit: MOST_NAMESAKES, repos });
  const longest = endings.find((ending) => ids.get(ending)?.length) ?? "";
  const qualifiers = parts.slice(0, -longest.split(".").length);
  const objects = (await snapshot.objects(ids.get(longest) ?? [])).filter((object) => {
    const folders = fileId(object).split(/[/.]/);
    return (
      qualifiers.every((part) => folders.includes(part)) && (!object.id.endsWith(")") || object.id.endsWith(parameters))
    );
  });
  // A constructor that is named after its class is no rival to it.
  const types = new Set(objects.filter(isType).map(({ region }) => region));
  return objects
    .filter(({ kind, region }) => kind !== "constructor" || !types.has(region))
    .sort((a, b) => Number(isTest(a)) - Number(isTest(b)) || compareText(a.id, b.id));
}
