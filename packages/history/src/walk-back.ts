// Follows one object back through its commits, as blame does a line.
import type { Version } from "@vital/ingest";
import { squeezed } from "@vital/model";
import type { Archive } from "./archive.ts";
import { counterpartOf } from "./counterpart.ts";
import { FileHistory, type Sight } from "./file-history.ts";

export interface Past {
  introduced?: string;
  lastChanged?: string;
  /** Newest first. */
  moves: { from: Version; to: Version; commit: string }[];
  /** The oldest commit that could be seen to have it, if its past goes further than can be read. */
  horizon?: { commit: string; cause: "clone" | "limit" };
}

export const isSameCode = (a: { text: string }, b: { text: string }): boolean => squeezed(a.text) === squeezed(b.text);

export async function walkBack(version: Version, from: string, archive: Archive): Promise<Past> {
  const file = await FileHistory.read(version.path, from, archive);
  const { commit, sight, lastChanged, isCut } = await firstUnderItsId(version, file.commits[0] ?? from, file);
  if (isCut) return { lastChanged, moves: [], horizon: { commit, cause: "limit" } };

  let isUnknown = false;
  for (const parent of await archive.parentsOf(commit)) {
    const earlier = await counterpartOf(sight.version, { parent, commit, to: "before" }, archive);
    isUnknown ||= earlier === "unknown";
    if (typeof earlier === "string") continue;
    const past = await walkBack(earlier, parent, archive);
    return {
      ...past,
      lastChanged: lastChanged ?? (isSameCode(earlier, sight.version) ? past.lastChanged : commit),
      moves: [{ from: earlier, to: sight.version, commit }, ...past.moves],
    };
  }
  return isUnknown
    ? { lastChanged, moves: [], horizon: { commit, cause: "clone" } }
    : { introduced: commit, lastChanged: lastChanged ?? commit, moves: [] };
}

/** At a merge, it goes the way that the object came unchanged, so that the merge itself is not credited. */
async function firstUnderItsId(
  version: Version,
  newest: string,
  file: FileHistory,
): Promise<{ commit: string; sight: Sight; lastChanged?: string; isCut: boolean }> {
  let commit = newest;
  let sight: Sight = { version };
  let lastChanged: string | undefined;
  for (let parents = file.parentsOf(commit); parents; parents = file.parentsOf(commit)) {
    const earlier: { parent: string; seen: Sight }[] = [];
    for (const parent of parents) {
      const seen = await file.sight(parent, version.id, sight);
      if (seen) earlier.push({ parent, seen });
    }
    const unchanged = earlier.find(({ seen }) => seen === sight || isSameCode(seen.version, sight.version));
    const next = unchanged ?? earlier[0];
    if (!next) return { commit, sight, lastChanged, isCut: false };
    if (!unchanged) lastChanged ??= commit;
    [commit, sight] = [next.parent, next.seen];
  }
  return { commit, sight, lastChanged, isCut: true };
}
