// Whether a store has the project that Vital was started in. Another project's answers look right, and are not.
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, relative, sep } from "node:path";
import { workingTreeAround } from "@vital/git";
import { isFolderHere } from "@vital/ingest/on-disk";
import type { RepoOrigin } from "@vital/model";
import { sqliteStoreExists } from "@vital/store-sqlite";
import type { Environment } from "./environment.ts";
import { unindexedWorktree } from "./worktrees.ts";

type Source = Pick<RepoOrigin, "source">;

function holds(outer: string, inner: string): boolean {
  const path = relative(outer, inner);
  return path.split(sep)[0] !== ".." && !isAbsolute(path);
}

/** The checkout around the working folder. One that is the home folder holds settings, and is no project. */
function checkoutHere({ toAbsolute }: Environment): string | undefined {
  const root = workingTreeAround(toAbsolute("."))?.root;
  return root === toAbsolute(homedir()) ? undefined : root;
}

/**
 * Whether the working folder is unrelated to these repos. It is related if it is in one, if it or its checkout holds
 * one, or if the store or the configuration is kept there.
 */
export async function isElsewhere(repos: Source[], environment: Environment): Promise<boolean> {
  const { toAbsolute, storeName, team, config } = environment;
  const [here, checkout] = [toAbsolute("."), checkoutHere(environment)];
  const isOwn = (folder: string): boolean => holds(checkout ?? here, folder);
  // A checkout inside another is skipped when that is indexed.
  const covers = (folder: string): boolean =>
    holds(folder, here) && (!checkout || !workingTreeAround(folder) || holds(checkout, folder));
  const folders = repos.map(({ source }) => source).filter(isFolderHere);
  if (folders.some((folder) => covers(folder) || isOwn(folder))) return false;
  if (!team && sqliteStoreExists(storeName) && isOwn(dirname(toAbsolute(storeName)))) return false;
  const file = (await config().catch(() => undefined))?.file;
  return file === undefined || !isOwn(toAbsolute(dirname(file)));
}

/** What a reader must know if the answer is not of the code around them. */
export async function notesOnFolder(repos: RepoOrigin[], environment: Environment): Promise<string[]> {
  const { toAbsolute, storeName, chosenBy } = environment;
  const worktree = unindexedWorktree(toAbsolute("."), repos);
  if (worktree) {
    const remedy = `To give it its own, run "vital index --store .vital" in ${worktree.root}.`;
    return [`The index has ${worktree.twin.source}, not this worktree. ${remedy}`];
  }
  const checkout = checkoutHere(environment);
  // A store that was named for this call is meant. One that is named for all is used from any folder.
  if (repos.length === 0 || chosenBy === "option" || (chosenBy === "variable" && !checkout)) return [];
  if (!(await isElsewhere(repos, environment)) || (checkout && (await isCloneOfOne(checkout, repos)))) return [];
  const own = chosenBy === "nearness" ? ', or "vital index --store .vital" to give it a store of its own' : "";
  return [
    `This folder is not in the store at ${storeName}, which has other code. In ${checkout ?? toAbsolute(".")}, run "vital index ." to add it${own}.`,
  ];
}

/** A team's store has its repos by URL, or by their folders on another machine. */
async function isCloneOfOne(checkout: string, repos: RepoOrigin[]): Promise<boolean> {
  const afar = repos.filter(({ source }) => !isFolderHere(source));
  if (afar.length === 0 || afar.some(({ name }) => name === basename(checkout))) return afar.length > 0;
  const own = await (await import("@vital/git")).remoteOf(checkout);
  return own !== null && afar.some(({ remote }) => remote === own);
}
