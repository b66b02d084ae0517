// Lists every commit that changed an object in a range of commits, through its moves and on both sides of a merge.
import type { Version } from "@vital/ingest/moves";
import { distinct, shortName } from "@vital/model";
import type { CommitReader } from "./commit-reader.ts";
import { counterpartOf } from "./counterpart.ts";
import { FileHistory, type Occurrence } from "./file-history.ts";
import type { CommittedVersion } from "./find-copy.ts";
import { isSameCode } from "./walk-back.ts";

export interface Changes {
  /** Newest first. A merge counts only if no other commit does. */
  commits: string[];
  /** False if the clone lacks some of the range. */
  isWhole: boolean;
}

/** Whether two versions differ in no more than whitespace and their own name. */
export function isSameButForName(old: Version, next: Version): boolean {
  const [was, is] = [shortName(old.name), shortName(next.name)];
  return (
    isSameCode(old, next) || isSameCode({ text: old.text.replaceAll(was, is) }, { text: next.text.replaceAll(was, is) })
  );
}

/** `version` is the object in the commit `from`. What `since` has too is left out. */
export async function changesSince(
  version: Version,
  from: string,
  since: string,
  reader: CommitReader,
): Promise<Changes> {
  const found: Record<"own" | "merges", string[]> = { own: [], merges: [] };
  const visited = new Set<string>();
  let isWhole = true;

  const walk = async (newest: Version, tip: string): Promise<void> => {
    const file = await FileHistory.read(newest.path, `${since}..${tip}`, reader);
    const occurrences = new Map<string | undefined, Occurrence>([[file.commits[0], { version: newest }]]);
    for (const [commit, parents] of file.parents) {
      const own = occurrences.get(commit);
      if (!own || visited.has(`${commit} ${newest.id}`)) continue;
      visited.add(`${commit} ${newest.id}`);
      const earlier: [string, Occurrence][] = [];
      for (const parent of parents) {
        const seen = await file.find(parent, newest.id, own);
        if (seen) earlier.push([parent, seen]);
      }
      const unchanged = earlier.filter(([, seen]) => isSameCode(seen.version, own.version)).slice(0, 1);
      for (const [parent, seen] of unchanged.length > 0 ? unchanged : earlier) occurrences.set(parent, seen);
      if (unchanged.length > 0) continue;
      const origin = earlier.length > 0 ? "none" : await predecessorOf(own.version, commit, reader);
      if (origin === "unknown") isWhole = false;
      else if (origin === "none" || !isSameButForName(origin.version, own.version))
        found[parents.length > 1 ? "merges" : "own"].push(commit);
      if (typeof origin !== "string") await walk(origin.version, origin.commit);
    }
  };
  await walk(version, from);
  return { commits: distinct(found.own.length > 0 ? found.own : found.merges), isWhole };
}

async function predecessorOf(
  version: Version,
  commit: string,
  reader: CommitReader,
): Promise<CommittedVersion | "none" | "unknown"> {
  const [parent] = await reader.parentsOf(commit);
  if (!parent) return "none";
  const earlier = await counterpartOf(version, { parent, commit, to: "before" }, reader);
  return typeof earlier === "string" ? earlier : { version: earlier, commit: parent };
}
