import { hasNamespaces } from "@vital/languages/profiles";
import { fileId, type GraphObject, getOrCreate, isInFolder } from "@vital/model";
import { rulesOf } from "../language-rules.ts";
import type { Lookup } from "../lookup.ts";

/** Gives a test of whether a word may qualify an object's name. Namespaces are no part of that name, so its file is read. */
export async function namespacesAround(
  objects: GraphObject[],
  lookup: Lookup,
): Promise<(object: GraphObject, word: string) => boolean> {
  const files = await lookup.textsById(objects.filter(({ path }) => hasNamespaces(path)));
  const records = await lookup.records();
  const known = new Map<string, Set<string>>();
  const wordsAround = (object: GraphObject): Set<string> => {
    const text = files.get(fileId(object))?.text.lines.join("\n");
    if (text === undefined) return new Set();
    const all = records.find(({ name }) => name === object.repo)?.packages ?? [];
    const packages = all.filter(({ root }) => isInFolder(object.path, root));
    const namespaces = rulesOf(object.path)?.typed?.namespacesOf?.({ id: fileId(object), text, packages }) ?? [];
    return new Set(namespaces.flatMap((name) => name.split(/[/.:\\]/)));
  };
  return (object, word) =>
    getOrCreate(known, fileId(object), () => wordsAround(object)).has(word) ||
    (files.has(fileId(object)) && object.name.split(".").slice(0, -1).includes(word));
}
