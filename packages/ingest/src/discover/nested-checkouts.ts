import { resolve } from "node:path";
import { workingTreeAt } from "@vital/git";
import { NOT_CHECKED_OUT, WORKTREE } from "./skip-reasons.ts";

/** Why a repository inside a folder does not become a repo. A linked worktree would repeat another's code. */
export function reasonNotToNest(root: string, path = ""): string | undefined {
  const tree = workingTreeAt(resolve(root, path));
  if (!tree) return NOT_CHECKED_OUT;
  return tree.gitFolder === tree.commonFolder ? undefined : WORKTREE;
}
