// Loads no parser, because it runs for most traces.
import { isGitUrl } from "@vital/git";
import { removalsIn } from "@vital/git/revisions";
import type { RepoToAsk } from "@vital/provenance";

const RECENT_COMMITS = 1000;

/** Most traces have frames of somebody's own script. If all others fit, only a file that was deleted lately can be meant. */
export async function isWorthOpening({ repo, onlyIfItHad: names }: RepoToAsk): Promise<boolean> {
  if (!names) return true;
  if (repo.commit === null || isGitUrl(repo.source)) return false;
  const deletions = removalsIn(repo.source, repo.commit, repo.prefix, { names, most: RECENT_COMMITS });
  return !(await deletions.next()).done;
}
