import { askGit, borrowClone, fetchHistory, findCommit, isGitUrl } from "@vital/ingest";
import type { RepoOrigin } from "@vital/model";
import { Archive } from "./archive.ts";

export interface Opened {
  /** Undefined if no history can be had. */
  archive?: Archive;
  /** Why some or all of it is missing. */
  notes: string[];
}

/** A folder's history is its checkout's. A URL's is in Vital's own clone, which `fetches` lets it deepen. */
export async function withArchive<T>(
  repo: RepoOrigin,
  { fetches }: { fetches: boolean },
  work: (opened: Opened) => Promise<T>,
): Promise<T> {
  const { name, source, commit } = repo;
  if (commit === null) return work({ notes: [`${name} was indexed from a folder with no commits.`] });
  const open = async (folder: string, notes: string[]): Promise<Opened> =>
    (await findCommit(folder, commit)) ? { archive: new Archive(repo, folder, commit), notes } : { notes };
  if (!isGitUrl(source)) {
    const { archive } = await open(source, []);
    const missing = `No checkout at ${source} has the indexed commit. Ask where there is one, or index its git URL.`;
    return work({ archive, notes: archive ? [] : [missing] });
  }
  const loan = await borrowClone(repo);
  try {
    await askGit(loan.folder, "init", "--quiet", "--template=");
    const cause = fetches ? await fetchHistory(loan.folder, { url: source }, commit) : undefined;
    const failure = `Cannot fetch the history of ${source} (${cause}). Check that git or VITAL_GIT_CREDENTIALS has a login.`;
    return await work(await open(loan.folder, cause ? [failure] : []));
  } finally {
    await loan.giveBack();
  }
}
