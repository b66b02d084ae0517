// The working trees that share one repository.
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { distinct, orNothing } from "@vital/model";
import { askGit } from "./run-git.ts";
import { type WorkingTree, workingTreeAround, workingTreeAt } from "./working-tree.ts";

const real = (path: string): string | undefined => orNothing(() => realpathSync(path));

/** The tree that `git worktree add` made around a folder. The folder may be in a submodule of that tree. */
export function linkedWorktreeAround(folder: string): WorkingTree | undefined {
  const tree = workingTreeAround(folder);
  if (!tree || tree.gitFolder !== tree.commonFolder) return tree;
  return dirname(tree.root) === tree.root ? undefined : linkedWorktreeAround(dirname(tree.root));
}

/** The real paths of the repository's other trees. The main checkout comes first, unless the repository is bare. */
export function siblingsOf({ root, commonFolder }: WorkingTree): string[] {
  const entries = join(commonFolder, "worktrees");
  const markers = (orNothing(() => readdirSync(entries)) ?? []).flatMap(
    (name) => orNothing(() => resolve(entries, name, readFileSync(join(entries, name, "gitdir"), "utf8").trim())) ?? [],
  );
  const roots = distinct([commonFolder, ...markers].flatMap((marker) => real(dirname(marker)) ?? []));
  // git remembers a tree that was deleted, and something else may have taken its place.
  const isSibling = (other: string): boolean => {
    const tree = other === real(root) ? undefined : workingTreeAt(other);
    return tree !== undefined && real(tree.commonFolder) === real(commonFolder);
  };
  return roots.filter(isSibling);
}

/** The folder's paths that differ between two commits, given by id. Undefined if its repository lacks one of them. */
export async function pathsBetween(folder: string, from: string, to: string): Promise<string[] | undefined> {
  if (from === to) return [];
  const flags = ["-r", "-z", "--name-only", "--no-renames", "--ignore-submodules=all", "--relative"];
  return (await askGit(folder, "diff-tree", ...flags, "--end-of-options", from, to, "--"))?.split("\0").filter(Boolean);
}

/** Whether a file came, or may have come, with a checkout. Its path must have no links in it. */
export async function mayBeTracked(file: string): Promise<boolean> {
  const tree = workingTreeAround(dirname(file));
  if (!tree) return false;
  // From the top, because git would take a committed folder with the right files for a repository of its own.
  return (await askGit(tree.root, "ls-files", "-z", "--", `:(literal,icase)${relative(tree.root, file)}`)) !== "";
}
