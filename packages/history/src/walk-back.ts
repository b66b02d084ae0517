// Follows one object back through its commits, as blame does a line.
import type { Version } from "@vital/ingest/moves";
import { squeezed } from "@vital/text";
import type { Archive } from "./archive.ts";
import { counterpartOf } from "./counterpart.ts";
import { FileHistory, type Sight } from "./file-history.ts";
import { findTwin, type Sourced } from "./twin.ts";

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
  const { commit, lastChanged, isCut } = await firstUnderItsId(version, file.commits[0] ?? from, file);
  const first = (await file.sight(commit, version.id))?.version ?? version;
  const origin = isCut ? "unknown" : await predecessorOf(first, commit, archive);
  if (origin === "none") return { introduced: commit, lastChanged: lastChanged ?? commit, moves: [] };
  if (origin === "unknown") return { lastChanged, moves: [], horizon: { commit, cause: isCut ? "limit" : "clone" } };
  const past = await walkBack(origin.version, origin.commit, archive);
  return {
    ...past,
    lastChanged: lastChanged ?? (isSameCode(origin.version, first) ? past.lastChanged : commit),
    moves: [{ from: origin.version, to: first, commit }, ...past.moves],
  };
}

async function predecessorOf(
  version: Version,
  commit: string,
  archive: Archive,
): Promise<Sourced | "none" | "unknown"> {
  const parents = await archive.parentsOf(commit);
  let isUnknown = false;
  for (const parent of parents) {
    const earlier = await counterpartOf(version, { parent, commit, to: "before" }, archive);
    if (typeof earlier !== "string") return { version: earlier, commit: parent };
    isUnknown ||= earlier === "unknown";
  }
  const [parent] = parents;
  if (isUnknown || !parent) return isUnknown ? "unknown" : "none";
  const twin = await findTwin(version, [parent, ...(await archive.parentsOf(parent)).slice(0, 1)], archive);
  // While the original lives on, this is a copy with a past of its own.
  const today = twin ? await archive.versionsAt(twin.version.path, archive.head) : [];
  return twin && !today.some(({ id }) => id === twin.version.id) ? twin : "none";
}

/** At a merge, it goes the way that the object came unchanged, so that the merge itself is not credited. */
async function firstUnderItsId(
  version: Version,
  newest: string,
  file: FileHistory,
): Promise<{ commit: string; lastChanged?: string; isCut: boolean }> {
  let commit = newest;
  let sight: Sight = { version };
  let lastChanged: string | undefined;
  for (let parents = file.parentsOf(commit); parents; parents = file.parentsOf(commit)) {
    const earlier: { parent: string; seen: Sight }[] = [];
    // Once its last change is known, it only matters whether it is there.
    const known = lastChanged && sight.heading !== undefined ? { ...sight, marks: [sight.heading] } : sight;
    for (const parent of parents) {
      const seen = await file.sight(parent, version.id, known);
      if (seen) earlier.push({ parent, seen });
    }
    const unchanged = earlier.find(({ seen }) => seen === known || isSameCode(seen.version, sight.version));
    const next = unchanged ?? earlier[0];
    if (!next) return { commit, lastChanged, isCut: false };
    if (!unchanged) lastChanged ??= commit;
    [commit, sight] = [next.parent, next.seen];
  }
  return { commit, lastChanged, isCut: true };
}
