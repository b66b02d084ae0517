// Where a checkout keeps its state, found without running git.
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { orNothing } from "@vital/model";

export interface WorkingTree {
  root: string;
  /** Holds this tree's `HEAD`. */
  gitFolder: string;
  /** Holds the branches. It is another than `gitFolder` in a worktree that was added to a checkout. */
  commonFolder: string;
}

const lineIn = (file: string): string | undefined =>
  orNothing(() => (statSync(file).isFile() ? readFileSync(file, "utf8") : undefined));

/** The git working tree that a folder lies in. */
export function workingTreeAround(folder: string): WorkingTree | undefined {
  const marker = join(folder, ".git");
  const stats = orNothing(() => statSync(marker));
  if (!stats) return dirname(folder) === folder ? undefined : workingTreeAround(dirname(folder));
  const gitFolder = resolve(folder, lineIn(marker)?.replace("gitdir:", "").trim() ?? ".git");
  const commonFolder = resolve(gitFolder, lineIn(join(gitFolder, "commondir"))?.trim() ?? "");
  return { root: folder, gitFolder, commonFolder };
}

/** The working tree whose top is this very folder. A `.git` that is empty, or leads nowhere, makes none. */
export function workingTreeAt(folder: string): WorkingTree | undefined {
  const tree = existsSync(join(folder, ".git")) ? workingTreeAround(folder) : undefined;
  return tree && existsSync(join(tree.gitFolder, "HEAD")) ? tree : undefined;
}
