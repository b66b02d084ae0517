import { fetchHistory, findCommit, isGitUrl, leaseClone, readPartialClone } from "@vital/git";
import type { RepoOrigin, RepoRecord } from "@vital/model";
import { CommitReader } from "./commit-reader.ts";

export type HistoryRepo = RepoOrigin & Pick<RepoRecord, "ref" | "forges">;

export interface OpenedReader {
  /** Undefined if no history can be had. */
  reader?: CommitReader;
  /** Why some or all of it is missing. */
  notes: string[];
}

/**
 * A folder's history is its checkout's. A URL's is in Vital's own clone, which `fetches` lets it deepen. So is that of a
 * partial clone's revision, since the checkout may lack even the indexed files.
 */
export async function withReader<T>(
  repo: HistoryRepo,
  { fetches }: { fetches: boolean },
  work: (opened: OpenedReader) => Promise<T>,
): Promise<T> {
  const { name, source, commit, ref } = repo;
  if (commit === null) return work({ notes: [`${name} was indexed from a folder with no commits.`] });
  const open = async (folder: string, notes: string[]): Promise<OpenedReader> =>
    (await findCommit(folder, commit)) ? { reader: new CommitReader(repo, folder, commit), notes } : { notes };
  if (!isGitUrl(source) && !(ref && (await readPartialClone(source)))) {
    const { reader } = await open(source, []);
    const missing = `No checkout at ${source} has the indexed commit. Ask where there is one, or index its git URL.`;
    return work({ reader, notes: reader ? [] : [missing] });
  }
  const lease = await leaseClone(repo);
  try {
    const failure = fetches ? await fetchHistory(lease.folder, source, commit) : undefined;
    return await work(await open(lease.folder, failure ? [failure] : []));
  } finally {
    await lease.release();
  }
}
