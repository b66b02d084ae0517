import { permalink } from "@vital/git/forges";
import { containerOf } from "@vital/languages/profiles";
import { fileId, type GraphObject, type LineRange, toCodeObject } from "@vital/model";
import { cellFinder } from "@vital/text";
import { codeOwnersOf } from "./code-owners/code-owners.ts";
import type { Lookup } from "./lookup.ts";
import type { Origin } from "./results.ts";

/** Reads what it takes to say where any of these objects, or some of its lines, comes from. */
export async function originsOf(
  objects: GraphObject[],
  lookup: Lookup,
): Promise<(object: GraphObject, lines: LineRange) => Origin> {
  const [files, records] = await Promise.all([lookup.texts(objects), lookup.records()]);
  const ownersOf = await codeOwnersOf(objects, lookup);
  const dirtyFiles = new Set(files.filter(({ dirty }) => dirty).map(fileId));
  const containers = new Map(
    files.filter(({ path }) => containerOf(path)).map((file) => [fileId(file), cellFinder(file.text.lines)]),
  );
  const repos = new Map(records.map((repo) => [repo.name, repo]));
  return (object, lines) => {
    const { path, region, role, start, end } = object;
    const repo = repos.get(object.repo);
    const commit = repo?.commit ?? null;
    const dirty = commit !== null && dirtyFiles.has(fileId(object));
    const cellAt = containers.get(fileId(object));
    const [first, last] = lines.map((line) => cellAt?.(line)?.number);
    // A forge would count the lines of the container.
    const url = repo && !dirty ? permalink(repo, path, cellAt ? undefined : [start, end]) : null;
    const isSecondHand = role === "generated" || role === "vendored";
    const notable = { ...(first && last && { cells: [first, last] as LineRange }), ...(isSecondHand && { role }) };
    return { object: toCodeObject(object), region, commit, dirty, ...notable, url, ...ownersOf(object) };
  };
}
