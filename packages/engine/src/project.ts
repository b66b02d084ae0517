// Whether a store has the project that Vital was started in. Answers from another project are wrong, but look right.
import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { remoteOf, workingTreeAround } from "@vital/git";
import { isFolderHere } from "@vital/ingest/on-disk";
import type { RepoOrigin } from "@vital/model";
import { sqliteStoreExists } from "@vital/store-sqlite";
import type { Environment } from "./environment.ts";
import { contains } from "./folders.ts";

type Source = Pick<RepoOrigin, "source">;

/** The checkout around the working folder. A checkout of the home folder holds settings, and is not a project. */
function checkoutHere({ toAbsolute }: Environment): string | undefined {
  const root = workingTreeAround(toAbsolute("."))?.root;
  return root === toAbsolute(homedir()) ? undefined : root;
}

/**
 * Whether the working folder is unrelated to these repos. It is related if it is in one, if it or its checkout holds
 * one, or if the store or the configuration is kept there.
 */
export async function isUnrelatedFolder(repos: Source[], environment: Environment): Promise<boolean> {
  const { toAbsolute, storeName, team, config } = environment;
  const [here, checkout] = [toAbsolute("."), checkoutHere(environment)];
  const isOwn = (folder: string): boolean => contains(checkout ?? here, folder);
  // A checkout inside another is a repo of its own.
  const covers = (folder: string): boolean =>
    contains(folder, here) && (!checkout || !workingTreeAround(folder) || contains(checkout, folder));
  const folders = repos.map(({ source }) => source).filter(isFolderHere);
  if (folders.some((folder) => covers(folder) || isOwn(folder))) return false;
  if (!team && sqliteStoreExists(storeName) && isOwn(dirname(toAbsolute(storeName)))) return false;
  const file = (await config().catch(() => undefined))?.file;
  return file === undefined || !isOwn(toAbsolute(dirname(file)));
}

/**
 * The worktree around `here`, if the index lacks it and has another tree of the same repository. Answers from that
 * tree would look right, but be about another branch.
 */
function unindexedWorktree(here: string, repos: RepoOrigin[]): { root: string; indexed: RepoOrigin } | undefined {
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

/** Warns if the store does not have the code in the working folder. */
export async function notesOnFolder(repos: RepoOrigin[], environment: Environment): Promise<string[]> {
  const { toAbsolute, storeName, chosenBy } = environment;
  const worktree = unindexedWorktree(toAbsolute("."), repos);
  if (worktree) {
    const remedy = `To give it its own, run "vital index --store .vital" in ${worktree.root}.`;
    return [`The index has ${worktree.indexed.source}, not this worktree. ${remedy}`];
  }
  const checkout = checkoutHere(environment);
  // A store given as an option was chosen on purpose. One in VITAL_STORE is meant to be used from any plain folder.
  if (repos.length === 0 || chosenBy === "option" || (chosenBy === "variable" && !checkout)) return [];
  if (!(await isUnrelatedFolder(repos, environment)) || (checkout && (await isCloneOfOne(checkout, repos)))) return [];
  const own = chosenBy === "nearest" ? ', or "vital index --store .vital" to give it a store of its own' : "";
  return [
    `This folder is not in the store at ${storeName}, which has other code. In ${checkout ?? toAbsolute(".")}, run "vital index ." to add it${own}.`,
  ];
}

/** A team's store has its repos by URL, or by their folders on another machine. */
async function isCloneOfOne(checkout: string, repos: RepoOrigin[]): Promise<boolean> {
  const remoteRepos = repos.filter(({ source }) => !isFolderHere(source));
  if (remoteRepos.some(({ name }) => name === basename(checkout))) return true;
  const own = remoteRepos.length > 0 ? await remoteOf(checkout) : null;
  return own !== null && remoteRepos.some(({ remote }) => remote === own);
}
