// Follows one object back through its commits, as blame does a line.
import type { Version } from "@vital/ingest/moves";
import { squeezed } from "@vital/text";
import type { CommitReader } from "./commit-reader.ts";
import { counterpartOf } from "./counterpart.ts";
import { FileHistory, type Occurrence } from "./file-history.ts";
import { type CommittedVersion, findCopy } from "./find-copy.ts";

export interface Past {
  introduced?: string;
  /** As that commit had it. */
  original?: Version;
  lastChanged?: string;
  /** Newest first. */
  moves: { from: Version; to: Version; commit: string }[];
  /** The oldest commit that could be seen to have it, if its past goes further than can be read. */
  cutoff?: { commit: string; cause: "clone" | "limit" };
}

export const isSameCode = (a: { text: string }, b: { text: string }): boolean => squeezed(a.text) === squeezed(b.text);

/** `changed` is a later commit that is known to have changed it last. */
export async function walkBack(version: Version, from: string, reader: CommitReader, changed?: string): Promise<Past> {
  const file = await FileHistory.read(version.path, from, reader);
  const newest = file.commits[0] ?? from;
  const rough = await firstUnderItsId(version, newest, file, { changed, isRough: true });
  // Lines that only looked like its declaration may have led past its first commit.
  const { commit, lastChanged, isOverLimit } = (await file.find(rough.commit, version.id))
    ? rough
    : await firstUnderItsId(version, newest, file, { changed, isRough: false });
  const first = (await file.find(commit, version.id))?.version ?? version;
  const origin = isOverLimit ? "unknown" : await predecessorOf(first, commit, reader);
  if (origin === "none") return { introduced: commit, original: first, lastChanged: lastChanged ?? commit, moves: [] };
  if (origin === "unknown")
    return { lastChanged, moves: [], cutoff: { commit, cause: isOverLimit ? "limit" : "clone" } };
  const changedByNow = lastChanged ?? (isSameCode(origin.version, first) ? undefined : commit);
  const past = await walkBack(origin.version, origin.commit, reader, changedByNow);
  return { ...past, moves: [{ from: origin.version, to: first, commit }, ...past.moves] };
}

export async function predecessorOf(
  version: Version,
  commit: string,
  reader: CommitReader,
): Promise<CommittedVersion | "none" | "unknown"> {
  const parents = await reader.parentsOf(commit);
  let isUnknown = false;
  for (const parent of parents) {
    const earlier = await counterpartOf(version, { parent, commit, to: "before" }, reader);
    if (typeof earlier !== "string") return { version: earlier, commit: parent };
    isUnknown ||= earlier === "unknown";
  }
  const [parent] = parents;
  if (isUnknown || !parent) return isUnknown ? "unknown" : "none";
  const copy = await findCopy(version, [parent, ...(await reader.parentsOf(parent)).slice(0, 1)], reader);
  // If the original still exists, this is a copy with its own history.
  const today = copy ? await reader.versionsAt(copy.version.path, reader.head) : [];
  return copy && !today.some(({ id }) => id === copy.version.id) ? copy : "none";
}

/** At a merge, it goes the way that the object came unchanged, so that the merge itself is not credited. */
async function firstUnderItsId(
  version: Version,
  newest: string,
  file: FileHistory,
  { changed, isRough }: { changed?: string; isRough: boolean },
): Promise<{ commit: string; lastChanged?: string; isOverLimit: boolean }> {
  let commit = newest;
  let occurrence: Occurrence = (await file.find(newest, version.id)) ?? { version };
  let lastChanged = changed;
  for (let parents = file.parents.get(commit); parents; parents = file.parents.get(commit)) {
    const earlier: { parent: string; seen: Occurrence }[] = [];
    for (const parent of parents) {
      // Once its last change is known, it only matters whether it is there.
      const seen = await (isRough && lastChanged
        ? file.findRoughly(parent, version.id, occurrence)
        : file.find(parent, version.id, occurrence));
      if (seen) earlier.push({ parent, seen });
    }
    const unchanged = earlier.find(({ seen }) => seen === occurrence || isSameCode(seen.version, occurrence.version));
    const next = unchanged ?? earlier[0];
    if (!next) return { commit, lastChanged, isOverLimit: false };
    if (!unchanged) lastChanged ??= commit;
    [commit, occurrence] = [next.parent, next.seen];
  }
  return { commit, lastChanged, isOverLimit: true };
}
