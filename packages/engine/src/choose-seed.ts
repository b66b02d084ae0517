// Which indexed repo a new one in a git worktree starts from.
import { realpathSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { linkedWorktreeAround, mayBeTracked, pathsBetween, siblingsOf } from "@vital/git";
import type { ChooseSeed, NewRepo, SeedChoice } from "@vital/ingest";
import { isFolderHere } from "@vital/ingest/on-disk";
import { isOutdated } from "@vital/ingest/outdated";
import { distinct, type FileState, orNothing, type RepoRecord } from "@vital/model";
import { DATABASE_FILE, peekAtFiles, peekAtRepos, reasonNotToWrite } from "@vital/store-sqlite";
import type { Environment } from "./environment.ts";
import { realPath, storesAround } from "./folders.ts";

/** Each costs a git process. Agents leave many worktrees behind, and the stores written last are the likeliest. */
const MOST_COMPARED = 8;

interface Candidate {
  /** Absent for the store that is being written. */
  store?: string;
  record: RepoRecord;
  states(): Promise<FileState[]>;
}

/** It chooses, among the same folder of the sibling trees, the one that has most of the new repo's files. */
export const seedChooser =
  (environment: Environment): ChooseSeed =>
  async (repo, own) => {
    const { folders, around } = placesFor(repo.source, environment);
    if (around.length === 0) return undefined;
    const isFit = (record: RepoRecord): boolean => folders.includes(record.source) && !isOutdated(record);
    const candidates = (await own.repoRecords())
      .filter(isFit)
      .map((record): Candidate => ({ record, states: () => own.fileStates(record.name) }));
    for (const store of otherStores(around, environment)) {
      if (candidates.length >= MOST_COMPARED) break;
      for (const record of (await isTrusted(store)) ? peekAtRepos(store).filter(isFit) : []) {
        candidates.push({ store, record, states: async () => peekAtFiles(store, record.name) });
      }
    }
    return closest(candidates.slice(0, MOST_COMPARED), repo);
  };

/** The folders whose repos will do, and those around which to look for stores. The main checkout's comes first. */
function placesFor(source: string, { team, storeName }: Environment): { folders: string[]; around: string[] } {
  if (!isFolderHere(source)) return { folders: [], around: [] };
  const tree = linkedWorktreeAround(source);
  if (tree) {
    const folders = siblingsOf(tree).map((root) => join(root, relative(tree.root, source)));
    return { folders, around: folders };
  }
  // A worktree's store may hold other repos beside it, as its siblings' stores do.
  const owner = team ? undefined : linkedWorktreeAround(realPath(storeName, ".."));
  return { folders: [source], around: owner ? siblingsOf(owner) : [] };
}

function otherStores(folders: string[], { team, storeName, toAbsolute }: Environment): string[] {
  if (team) return [];
  const writtenAt = (store: string): number => orNothing(() => statSync(join(store, DATABASE_FILE)).mtimeMs) ?? 0;
  const [first = [], ...others] = folders.map(storesAround);
  const stores = [...first, ...others.flat().sort((a, b) => writtenAt(b) - writtenAt(a))];
  return distinct(stores.map(toAbsolute)).filter((store) => store !== toAbsolute(storeName));
}

/**
 * Copied facts are not checked against the text. So a store must be this user's own work, and not one that came with a
 * branch that is checked out for review.
 */
async function isTrusted(store: string): Promise<boolean> {
  const file = join(store, DATABASE_FILE);
  const isOwn = orNothing(() => realpathSync(file) === file && !reasonNotToWrite(store));
  return isOwn === true && !(await mayBeTracked(file));
}

async function closest(candidates: Candidate[], { source, commit, paths }: NewRepo): Promise<SeedChoice | undefined> {
  const wanted = new Set(paths);
  let [best, mostAlike]: [SeedChoice | undefined, number] = [undefined, -1];
  for (const { store, record, states } of candidates) {
    const shared = (await states()).filter(({ path }) => wanted.has(path));
    if (shared.length === 0) continue;
    const between = record.commit && commit ? await pathsBetween(source, record.commit, commit) : undefined;
    const differing = new Set(between);
    const alike = between ? shared.filter(({ path, dirty }) => !dirty && !differing.has(path)).length : 0;
    if (alike > mostAlike) [best, mostAlike] = [{ repo: record.name, store }, alike];
  }
  return best;
}
