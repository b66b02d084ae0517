// Finds the repos whose folders have changed since they were indexed.
import { isFolderHere } from "@vital/ingest/on-disk";
import { inBatches, messageOf, type RepoRecord } from "@vital/model";
import { reposUpToDate } from "@vital/watch/status-socket";
import type { Environment } from "../environment.ts";

/** Each starts a few git processes. */
const REPOS_AT_ONCE = 4;

export interface FolderCheck {
  /** The repos whose folders may have changed. */
  changed: RepoRecord[];
  /** The repos that could not be compared with their folders. */
  failed: { repo: RepoRecord; cause: string }[];
}

/** Skips the repos that a running watcher reports as up to date. */
export async function checkFolders(records: RepoRecord[], { storeName, team }: Environment): Promise<FolderCheck> {
  const check: FolderCheck = { changed: [], failed: [] };
  const here = records.filter(({ source }) => isFolderHere(source));
  const current = team || here.length === 0 ? [] : await reposUpToDate(storeName);
  const unwatched = here.filter(({ name }) => !current.includes(name));
  for (const batch of inBatches(unwatched, REPOS_AT_ONCE)) {
    const { mayHaveDrifted } = await import("@vital/ingest/drift");
    const drifts = await Promise.allSettled(batch.map(mayHaveDrifted));
    for (const [index, drift] of drifts.entries()) {
      const repo = batch[index] as RepoRecord;
      if (drift.status === "rejected") check.failed.push({ repo, cause: messageOf(drift.reason) });
      else if (drift.value) check.changed.push(repo);
    }
  }
  return check;
}
