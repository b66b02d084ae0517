import { familyOf, hasNamespaces } from "@vital/languages/profiles";
import { fileId, type GraphObject, getOrCreate, isInFolder } from "@vital/model";
import type { Lookup } from "../lookup.ts";

const DECLARATION =
  /^(?:<\?php)?[ \t]*(?:(?:pub|inline)\S* )?(?:(?:namespace|package|module|mod)\s+([\w.:\\]+)|class ([\w:]+)::)/gm;

/**
 * Gives a test of whether a word may qualify an object's name. Namespaces are no part of that name, so they are sought in
 * the file's declarations. Rust's are also its folders and its crate.
 */
export async function namespacesAround(
  objects: GraphObject[],
  lookup: Lookup,
): Promise<(object: GraphObject, word: string) => boolean> {
  const files = new Map(
    (await lookup.texts(objects.filter(({ path }) => hasNamespaces(path)))).map((file) => [fileId(file), file]),
  );
  const records = await lookup.records();
  const known = new Map<string, Set<string>>();
  const wordsAround = (object: GraphObject): Set<string> => {
    const text = files.get(fileId(object))?.text.lines.join("\n");
    if (text === undefined) return new Set();
    const declared = [...text.matchAll(DECLARATION)].map(([, name, outer]) => name ?? outer ?? "");
    const crates = (records.find(({ name }) => name === object.repo)?.packages ?? [])
      .filter(({ ecosystem, root }) => ecosystem === "cargo" && isInFolder(object.path, root))
      .map(({ name }) => name);
    const modules = familyOf(object.path) === "rust" ? [fileId(object), ...crates] : [];
    return new Set([...declared, ...modules].flatMap((name) => name.replaceAll("-", "_").split(/[/.:\\]/)));
  };
  return (object, word) =>
    getOrCreate(known, fileId(object), () => wordsAround(object)).has(word) ||
    (files.has(fileId(object)) && object.name.split(".").slice(0, -1).includes(word));
}
