import { distinct } from "@vital/model";
import { remoteOf } from "./remotes.ts";
import { askGit, runGit } from "./run-git.ts";
import { workingTreeAround } from "./working-tree.ts";

export interface Checkout {
  commit: string | null;
  remote: string | null;
  prefix: string;
  /** What git tracks or would offer to track. Another repository inside this one ends with `/`, even if it is not checked out. */
  paths: string[];
}

const SUBMODULE_MODE = "160000";

const records = (output = ""): string[] => output.split("\0").filter(Boolean);

/** As `ls-files -t --stage` prints it: `? PATH` if it is untracked, and else with a tab before its path. */
function pathIn(record: string): string {
  if (record.startsWith("? ")) return record.slice(2);
  return record.slice(record.indexOf("\t") + 1) + (record.startsWith(SUBMODULE_MODE, 2) ? "/" : "");
}

/** A folder's path inside its repository. Undefined if it is in none. */
export const prefixOf = async (folder: string): Promise<string | undefined> =>
  (await askGit(folder, "rev-parse", "--show-prefix"))?.replace(/\n$/, "");

/** Undefined for a plain folder, and for one that the repository around it ignores. */
export async function readCheckout(folder: string): Promise<Checkout | undefined> {
  // Starting git takes as long as walking a small folder, so it is not asked about plain ones.
  if (!workingTreeAround(folder)) return undefined;
  const [listing, commit, remote, prefix] = await Promise.all([
    askGit(folder, "ls-files", "-z", "-t", "--stage", "--cached", "--others", "--exclude-standard"),
    askGit(folder, "rev-parse", "--verify", "--quiet", "HEAD"),
    remoteOf(folder),
    prefixOf(folder),
  ]);
  if (prefix === undefined || listing === undefined || (prefix && !listing)) return undefined;
  return { commit: commit?.trim() ?? null, remote, prefix, paths: distinct(records(listing).map(pathIn)) };
}

/** The ids of the blobs of a checkout's commit, by path. */
export async function readBlobs(folder: string): Promise<Map<string, string>> {
  const tree = workingTreeAround(folder) && (await askGit(folder, "ls-tree", "-r", "-z", "HEAD"));
  const blobs = records(tree).map((record): [string, string] => {
    const tab = record.indexOf("\t");
    return [record.slice(tab + 1), record.slice(record.lastIndexOf(" ", tab) + 1, tab)];
  });
  return new Map(blobs);
}

/** What git ignores. A folder that holds nothing else stands for all that is in it, and ends with `/`. */
export const ignoredEntries = async (folder: string): Promise<string[]> =>
  records(await askGit(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"));

/** The folders that git ignores, with whatever may come into them. */
export async function ignoredFolders(folder: string): Promise<string[]> {
  const entries = await ignoredEntries(folder);
  // That also lists a folder which merely holds nothing else for now.
  const folders = entries.flatMap((path) => (path.endsWith("/") ? `./${path.slice(0, -1)}\0` : []));
  const { output } = await runGit(folder, ["check-ignore", "-z", "--stdin"], { input: folders.join("") });
  return records(output).map((path) => path.slice("./".length));
}
