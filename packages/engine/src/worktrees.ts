import { workingTreeAround } from "@vital/git";
import { isFolderHere } from "@vital/ingest/on-disk";
import type { RepoOrigin } from "@vital/model";

/**
 * The worktree around `here`, if the index lacks it and has another tree of the same repository. Answers from that
 * tree would look right, but be about another branch.
 */
export function unindexedWorktree(
  here: string,
  repos: RepoOrigin[],
): { root: string; indexed: RepoOrigin } | undefined {
  const own = workingTreeAround(here);
  if (!own || own.gitFolder === own.commonFolder) return undefined;
  const siblings = repos.flatMap((repo) => {
    const tree = isFolderHere(repo.source) ? workingTreeAround(repo.source) : undefined;
    return tree?.commonFolder === own.commonFolder ? { repo, root: tree.root } : [];
  });
  return siblings[0] && !siblings.some(({ root }) => root === own.root)
    ? { root: own.root, indexed: siblings[0].repo }
    : undefined;
}
