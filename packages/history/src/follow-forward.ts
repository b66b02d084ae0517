// Follows an object from an earlier commit to the indexed one, as `walkBack` follows it the other way.
import type { Version } from "@vital/ingest/moves";
import type { CommitReader } from "./commit-reader.ts";
import { counterpartOf } from "./counterpart.ts";
import { FileHistory } from "./file-history.ts";
import { type CommittedVersion, findCopy } from "./find-copy.ts";

const MOST_MOVES = 32;
/** An id that never was would otherwise have every version of its file parsed. */
const MOST_COMMITS_TRIED = 200;

export interface Fate {
  /** What it is in the indexed commit. Absent if it is gone. */
  version?: Version;
  /** Newest first. A move has no commit if it was found by comparing the two ends alone. */
  moves: { from: Version; to: Version; commit?: string }[];
  removedBy?: string;
}

/** `version` is the object in the commit `since`. */
export async function followForward(version: Version, since: string, reader: CommitReader): Promise<Fate> {
  const moves: Fate["moves"] = [];
  for (let now: CommittedVersion = { version, commit: since }; moves.length < MOST_MOVES; ) {
    const { path, id } = now.version;
    const current = (await reader.versionsAt(path, reader.head)).find((own) => own.id === id);
    if (current) return { version: current, moves };
    const step = await stepAway(id, await FileHistory.read(path, `${now.commit}..${reader.head}`, reader), reader);
    if (step && !step.next) return { moves, removedBy: step.commit };
    if (!step?.next) break;
    moves.unshift({ from: now.version, to: step.next.version, commit: step.commit });
    now = step.next;
  }
  // The clone is shallow, or the two commits are on different branches.
  const direct = await counterpartOf(version, { parent: since, commit: reader.head, to: "after" }, reader);
  return typeof direct === "string" ? { moves } : { version: direct, moves: [{ from: version, to: direct }] };
}

/** The last of a file's commits that took an id out of it, and what the object became. */
export async function stepAway(
  id: string,
  file: FileHistory,
  reader: CommitReader,
): Promise<{ commit: string; next?: CommittedVersion } | undefined> {
  for (const commit of file.commits.slice(0, MOST_COMMITS_TRIED)) {
    const parents = file.parents.get(commit) ?? [];
    let last: Version | undefined;
    let having = 0;
    for (const parent of parents) {
      const seen = await file.find(parent, id);
      last ??= seen?.version;
      having += Number(seen !== undefined);
    }
    // If one side of a merge lacks it, a commit on that side took it out.
    if (!last || having < parents.length || (await file.find(commit, id))) continue;
    for (const parent of await reader.parentsOf(commit)) {
      const version = await counterpartOf(last, { parent, commit, to: "after" }, reader);
      if (typeof version !== "string") return { commit, next: { version, commit } };
    }
    return { commit, next: await findCopy(last, [commit, ...(await reader.childOf(commit))], reader) };
  }
  return undefined;
}
