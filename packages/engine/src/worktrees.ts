import { workingTreeAround } from "@vital/git";
import { isFolderHere } from "@vital/ingest/on-disk";
import type { RepoOrigin } from "@vital/model";

/**
 * The worktree around `here`, if the index lacks it and has another tree of the same repository. Answers from that
 * one look right, and are of another branch.
 */
export function unindexedWorktree(here: string, repos: RepoOrigin[]): { root: string; twin: RepoOrigin } | undefined {
  const own = workingTreeAround(here);
  if (!own || own.gitFolder === own.commonFolder) return undefined;
  const twins = repos.flatMap((repo) => {
    const tree = isFolderHere(repo.source) ? workingTreeAround(repo.source) : undefined;
    return tree?.commonFolder === own.commonFolder ? { repo, root: tree.root } : [];
  });
  return twins[0] && !twins.some(({ root }) => root === own.root) ? { root: own.root, twin: twins[0].repo } : undefined;
}
