import { permalink } from "@vital/git/forges";
import { fileId, type GraphObject, toCodeObject } from "@vital/model";
import type { Lookup } from "./lookup.ts";
import type { Origin } from "./results.ts";

/** Reads what it takes to say where any of these objects comes from. */
export async function originsOf(objects: GraphObject[], lookup: Lookup): Promise<(object: GraphObject) => Origin> {
  const [files, records] = await Promise.all([lookup.texts(objects), lookup.records()]);
  const dirtyFiles = new Set(files.filter(({ dirty }) => dirty).map(fileId));
  const repos = new Map(records.map((repo) => [repo.name, repo]));
  return (object) => {
    const repo = repos.get(object.repo);
    const commit = repo?.commit ?? null;
    const dirty = commit !== null && dirtyFiles.has(fileId(object));
    const url = repo && !dirty ? permalink(repo, object) : null;
    const { region, role } = object;
    const isSecondHand = role === "generated" || role === "vendored";
    return { object: toCodeObject(object), region, commit, dirty, ...(isSecondHand && { role }), url };
  };
}
