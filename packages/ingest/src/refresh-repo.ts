import { LANGUAGES } from "@vital/languages";
import {
  compareText,
  type Draft,
  distinct,
  type ExtractedFile,
  type FileState,
  type Progress,
  type RepoRecord,
  type Skipped,
  stateOf,
} from "@vital/model";
import { changedKeys, shapeOf, sharedByPath } from "./changes.ts";
import type { Task } from "./extract/extract-file.ts";
import type { Extractor } from "./extract/extraction-pool.ts";
import type { Tree } from "./git/revision.ts";
import { type Holdings, planRefresh, refusalStamp } from "./plan.ts";
import type { RepoSettings } from "./request.ts";

/** Text written to the store at once: enough to be worth a statement, little enough to keep the threads fed. */
const BATCH_CHARACTERS = 200_000;

export interface RefreshSettings {
  draft: Draft;
  extractor: Extractor;
  timeLimitMs: number;
  onProgress(progress: Progress): void;
}

export interface Refresh {
  parsed: string[];
  removed: number;
  skipped: Skipped[];
  unsupported: number;
  changedKeys: string[];
}

/** Brings one repo's files and objects up to date. Its edges wait until every repo's facts are in. */
export async function refreshRepo(
  repo: RepoSettings,
  tree: Tree,
  earlier: RepoRecord | undefined,
  settings: RefreshSettings,
): Promise<Refresh> {
  const { draft } = settings;
  const { found, stored, holdings, tasks } = await planRefresh(repo, tree, earlier, draft, settings.timeLimitMs);
  await extractAndStore(repo.name, tasks, holdings, settings);

  const { states, refused, parsed } = holdings;
  const removed = stored.map(({ path }) => path).filter((path) => !states.has(path));
  await draft.removeFiles(repo.name, removed);

  const { commit, remote, prefix, manifests, unsupported } = found;
  const current = [...states.values()];
  const shared = sharedByPath(current);
  const contents = { name: repo.name, paths: new Set(states.keys()), manifests: new Map(manifests), shared };
  const packages = distinct(LANGUAGES.map(({ modules }) => modules)).flatMap((rules) => rules.packagesOf(contents));
  const record = { ...repo, commit, remote, prefix, manifests, packages, refused };
  await draft.putRepo(record);

  const skipped = [...found.skipped, ...refused.map(({ path, reason }) => ({ path, reason }))];
  return {
    parsed,
    removed: removed.length,
    skipped: skipped.sort((a, b) => compareText(a.path, b.path)),
    unsupported,
    changedKeys: changedKeys(repo.name, shapeOf(earlier, stored), shapeOf(record, current)),
  };
}

async function extractAndStore(
  repo: string,
  tasks: Task[],
  holdings: Holdings,
  settings: RefreshSettings,
): Promise<void> {
  const { draft, extractor, onProgress } = settings;
  const restamped: FileState[] = [];
  const batch: ExtractedFile[] = [];
  let [done, characters] = [0, 0];
  for await (const [{ path, stamp }, outcome] of extractor.extract(tasks)) {
    if (outcome.is === "refused") {
      holdings.refused.push({ path, reason: outcome.reason, stamp: outcome.isLasting ? refusalStamp(stamp) : "" });
    } else if (outcome.is === "unchanged") {
      holdings.states.set(path, outcome.state);
      restamped.push(outcome.state);
    } else {
      holdings.states.set(path, stateOf(outcome.file));
      holdings.parsed.push(path);
      batch.push(outcome.file);
      characters += outcome.file.text.length;
    }
    if (characters > BATCH_CHARACTERS) {
      await draft.putFiles(repo, batch.splice(0));
      characters = 0;
    }
    onProgress({ repo, phase: "parsing", done: ++done, total: tasks.length });
  }
  await draft.putFiles(repo, batch);
  await draft.putStates(repo, restamped);
}
