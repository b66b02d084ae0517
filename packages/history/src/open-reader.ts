import { fetchHistory, findCommit, isGitUrl, leaseClone, readPartialClone } from "@vital/git";
import { type RepoOrigin, type RepoRecord, VitalError } from "@vital/model";
import { CommitReader } from "./commit-reader.ts";

/** Another query is soon done with the clone, and a second clone would have to fetch everything again. */
const WAIT_FOR_CLONE_MS = 30_000;

export type HistoryRepo = RepoOrigin & Pick<RepoRecord, "ref" | "forges">;

export interface OpenOptions {
  fetches: boolean;
  /** Gives the fetch up, with a note. */
  signal?: AbortSignal;
}

export interface OpenedReader {
  /** Undefined if no history can be had. */
  reader?: CommitReader;
  /** Why some or all of it is missing. */
  notes: string[];
}

function asNotes(error: unknown): string[] {
  if (error instanceof VitalError) return [error.message];
  throw error;
}

/**
 * A folder's history is its checkout's. A URL's is in Vital's own clone, which `fetches` lets it deepen. So is that of a
 * partial clone's revision, since the checkout may lack even the indexed files.
 */
export async function openReader(
  repo: HistoryRepo,
  { fetches, signal }: OpenOptions,
): Promise<OpenedReader & { close(): Promise<void> }> {
  const { name, source, commit, ref } = repo;
  if (commit === null) return { notes: [`${name} was indexed from a folder with no commits.`], close: async () => {} };
  const readerIn = async (folder: string): Promise<CommitReader | undefined> =>
    (await findCommit(folder, commit)) ? new CommitReader(repo, folder, commit) : undefined;
  if (!isGitUrl(source) && !(ref && (await readPartialClone(source)))) {
    const reader = await readerIn(source);
    const missing = `No checkout at ${source} has the indexed commit. Ask where there is one, or index its git URL.`;
    return { reader, notes: reader ? [] : [missing], close: async () => reader?.close() };
  }
  const lease = await leaseClone(repo, WAIT_FOR_CLONE_MS);
  try {
    const notes = fetches ? await fetchHistory(lease.folder, source, commit, signal).then(() => [], asNotes) : [];
    const reader = await readerIn(lease.folder);
    return { reader, notes, close: () => Promise.resolve(reader?.close()).finally(lease.release) };
  } catch (error) {
    await lease.release();
    throw error;
  }
}

export async function withReader<T>(
  repo: HistoryRepo,
  options: OpenOptions,
  work: (opened: OpenedReader) => Promise<T>,
): Promise<T> {
  const { close, ...opened } = await openReader(repo, options);
  return work(opened).finally(close);
}
