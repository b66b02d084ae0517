// A git worktree gets a store of its own where the one above it has another branch. Its answers would look right.
import { basename, dirname, join, relative } from "node:path";
import { isGitUrl, linkedWorktreeAround, siblingsOf, type WorkingTree, workingTreeAround } from "@vital/git";
import { isFolderHere } from "@vital/ingest/on-disk";
import { distinct, distinctBy, type RepoOrigin } from "@vital/model";
import { peekAtRepos } from "@vital/store-sqlite";
import { someOf } from "@vital/text";
import type { Config } from "./config.ts";
import { contains, realPath, STORE_FOLDER, storesAround } from "./folders.ts";

interface WorktreeStore {
  store: string;
  /** The worktree's versions of the folders that the store above has. */
  folders: string[];
  /** The sources of that store's other repos. */
  others: string[];
}

/** The tree, of this one and its siblings, that a path is in. One may lie inside another, so the innermost counts. */
function treeFinder(tree: WorkingTree): (path: string) => string | undefined {
  const roots = [tree.root, ...siblingsOf(tree)].sort((a, b) => b.length - a.length);
  return (path) => (isGitUrl(path) ? undefined : roots.find((root) => contains(root, path)));
}

/** Undefined unless the folder is in a worktree that the nearest store above cannot answer for. */
export function worktreeStore(folder: string): WorktreeStore | undefined {
  const tree = linkedWorktreeAround(folder);
  const [above] = tree ? storesAround(dirname(tree.root)) : [];
  if (!tree || !above) return undefined;
  const treeOf = treeFinder(tree);
  const repos = peekAtRepos(above);
  if (repos.some(({ source }) => treeOf(source) === tree.root)) return undefined;
  const counterparts = repos.flatMap(({ source }) => {
    const root = treeOf(source);
    return root === undefined ? [] : join(tree.root, relative(root, source));
  });
  // One that cannot be read, or is still being made, is taken to have the checkout that it is in.
  if (counterparts.length === 0 && (repos.length > 0 || treeOf(above) === undefined)) return undefined;
  const found = distinct(counterparts).filter(isFolderHere);
  const outermost = found.filter((inner) => !found.some((outer) => outer !== inner && contains(outer, inner)));
  return {
    store: join(tree.root, STORE_FOLDER),
    folders: outermost.length > 0 ? outermost : [tree.root],
    others: repos.flatMap(({ source }) => (treeOf(source) === undefined ? source : [])),
  };
}

type Chosen = { team?: unknown; storeName: string };

/** Undefined unless the store is where `worktreeStore` puts one. */
function asWorktreeStore({ team, storeName }: Chosen): WorktreeStore | undefined {
  const own = team ? undefined : worktreeStore(realPath(storeName, ".."));
  return own?.store === join(realPath(storeName, ".."), basename(storeName)) ? own : undefined;
}

/** What the first index of a worktree's own store reads. None for any other store. */
export const newWorktreeFolders = (chosen: Chosen): string[] => asWorktreeStore(chosen)?.folders ?? [];

/** For a store that has just been made. Callers in the repos that it lacks would otherwise go missing unnoticed. */
export function notesOnNewStore(repos: RepoOrigin[], chosen: Chosen): string[] {
  const missing = asWorktreeStore(chosen)?.others.filter((other) => !repos.some(({ source }) => source === other));
  if (!missing?.length) return [];
  return [
    `This worktree now has its own store, which lacks ${someOf(missing)}. To see their code and callers, add each here with "vital index SOURCE".`,
  ];
}

/**
 * For a store in a worktree, a configured folder of a sibling stands for the worktree's own. It keeps its name, by which
 * the rest of the configuration knows it. A folder around the siblings would bring them in, and is left out.
 */
export function forWorktree(config: Config, store: string): Config {
  const tree = linkedWorktreeAround(realPath(store, ".."));
  if (!tree) return config;
  const treeOf = treeFinder(tree);
  const folderOf = ({ source, ref }: Config["repos"][number]): string | undefined =>
    !source || ref || isGitUrl(source) ? undefined : realPath(dirname(config.file), source);
  const folders = config.repos.map(folderOf);
  if (folders.some((folder) => folder && treeOf(folder) === tree.root)) return config;
  const siblings = siblingsOf(tree);
  const repos = config.repos.flatMap((repo, index) => {
    const folder = folders[index];
    if (!folder) return repo;
    const root = treeOf(folder);
    if (!root) return siblings.some((sibling) => contains(folder, sibling)) ? [] : repo;
    const source = join(tree.root, relative(root, folder));
    // Another repository that was cloned into the sibling belongs to no branch.
    if (!isFolderHere(source) && workingTreeAround(folder)?.root !== root) return repo;
    return { ...repo, name: repo.name ?? basename(folder), source };
  });
  // Two siblings stand for the same folder.
  return { ...config, repos: distinctBy(repos, (repo) => (config.repos.includes(repo) ? repo : repo.source)) };
}
