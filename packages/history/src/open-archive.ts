import { borrowClone, fetchHistory, findCommit, isGitUrl, readPartialClone } from "@vital/git";
import type { RepoOrigin, RepoRecord } from "@vital/model";
import { Archive } from "./archive.ts";

export type ArchivedRepo = RepoOrigin & Pick<RepoRecord, "ref" | "forges">;

export interface Opened {
  /** Undefined if no history can be had. */
  archive?: Archive;
  /** Why some or all of it is missing. */
  notes: string[];
}

/**
 * A folder's history is its checkout's. A URL's is in Vital's own clone, which `fetches` lets it deepen. So is that of a
 * partial clone's revision, since the checkout may lack even the indexed files.
 */
export async function withArchive<T>(
  repo: ArchivedRepo,
  { fetches }: { fetches: boolean },
  work: (opened: Opened) => Promise<T>,
): Promise<T> {
  const { name, source, commit, ref } = repo;
  if (commit === null) return work({ notes: [`${name} was indexed from a folder with no commits.`] });
  const open = async (folder: string, notes: string[]): Promise<Opened> =>
    (await findCommit(folder, commit)) ? { archive: new Archive(repo, folder, commit), notes } : { notes };
  if (!isGitUrl(source) && !(ref && (await readPartialClone(source)))) {
    const { archive } = await open(source, []);
    const missing = `No checkout at ${source} has the indexed commit. Ask where there is one, or index its git URL.`;
    return work({ archive, notes: archive ? [] : [missing] });
  }
  const loan = await borrowClone(repo);
  try {
    const failure = fetches ? await fetchHistory(loan.folder, source, commit) : undefined;
    return await work(await open(loan.folder, failure ? [failure] : []));
  } finally {
    await loan.giveBack();
  }
}
