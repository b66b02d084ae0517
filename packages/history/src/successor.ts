import type { RepoOrigin } from "@vital/model";
import type { CommitReader } from "./commit-reader.ts";
import { counterpartOf } from "./counterpart.ts";
import { FileHistory } from "./file-history.ts";
import { findCopy } from "./find-copy.ts";
import { type HistoryRepo, withReader } from "./open-reader.ts";
import { toIndexId, toRootId } from "./root-ids.ts";

/** An id that never was would otherwise have every version of its file parsed. */
const MOST_COMMITS_TRIED = 200;

/** The id that an object was given by the commit that took this one away. It never fetches: the id may be a typo. */
export function successorInHistory(repo: HistoryRepo, id: string): Promise<string | undefined> {
  return withReader(repo, { fetches: false }, async ({ reader }) => reader && successorOf(id, repo, reader));
}

async function successorOf(old: string, repo: RepoOrigin, reader: CommitReader): Promise<string | undefined> {
  const { id, path } = toRootId(repo, old);
  const file = await FileHistory.read(path, reader.head, reader);
  for (const commit of file.commits.slice(0, MOST_COMMITS_TRIED)) {
    for (const earlier of file.parents.get(commit) ?? []) {
      const last = await file.find(earlier, id);
      if (!last || (await file.find(commit, id))) continue;
      for (const parent of await reader.parentsOf(commit)) {
        const next = await counterpartOf(last.version, { parent, commit, to: "after" }, reader);
        if (typeof next !== "string") return toIndexId(repo, next);
      }
      const copy = await findCopy(last.version, [commit, ...(await reader.childOf(commit))], reader);
      return copy && toIndexId(repo, copy.version);
    }
  }
  return undefined;
}
