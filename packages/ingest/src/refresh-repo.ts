import { EXTRACTOR_VERSION, LANGUAGES } from "@vital/languages";
import { compareText, type Draft, distinct, type ExtractedFile, type FileState, type RepoRecord } from "@vital/model";
import { changedKeys, shapeOf } from "./changes.ts";
import { type Discovery, discover } from "./discover/discover.ts";
import type { Task } from "./extract/extract-file.ts";
import type { ExtractionPool } from "./extract/extraction-pool.ts";
import type { Progress, Skipped } from "./report.ts";

/** Text written to the store at once: enough to be worth a statement, little enough to keep the threads fed. */
const BATCH_CHARACTERS = 200_000;

export interface RefreshSettings {
  draft: Draft;
  pool: ExtractionPool;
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

type Repo = Pick<RepoRecord, "name" | "source" | "excludes">;

/** What a repo holds once its files are read. */
interface Holdings {
  states: Map<string, FileState>;
  refused: RepoRecord["refused"];
  parsed: string[];
}

/** Brings one repo's files and objects up to date. Its edges wait until every repo's facts are in. */
export async function refreshRepo(
  repo: Repo,
  earlier: RepoRecord | undefined,
  settings: RefreshSettings,
): Promise<Refresh> {
  const { draft } = settings;
  const found = await discover(repo.source, repo.excludes);
  const stored = await draft.fileStates(repo.name);
  const { holdings, tasks } = plan(repo, found, stored, earlier?.refused ?? [], settings.timeLimitMs);
  await extractAndStore(repo.name, tasks, holdings, settings);

  const { states, refused, parsed } = holdings;
  const removed = stored.map(({ path }) => path).filter((path) => !states.has(path));
  await draft.removeFiles(repo.name, removed);

  const { commit, remote, prefix, manifests, unsupported } = found;
  const contents = { name: repo.name, paths: new Set(states.keys()), manifests: new Map(manifests) };
  const packages = distinct(LANGUAGES.map(({ modules }) => modules)).flatMap((rules) => rules.packagesOf(contents));
  const record = { ...repo, commit, remote, prefix, manifests, packages, refused };
  await draft.putRepo(record);

  const skipped = [...found.skipped, ...refused.map(({ path, reason }) => ({ path, reason }))];
  return {
    parsed,
    removed: removed.length,
    skipped: skipped.sort((a, b) => compareText(a.path, b.path)),
    unsupported,
    changedKeys: changedKeys(repo.name, shapeOf(earlier, stored), shapeOf(record, states.values())),
  };
}

/** A refusal stands only while the extractor that made it does. */
const refusalStamp = (stamp: string): string => stamp && `${stamp}:${EXTRACTOR_VERSION}`;

/** Keeps what is certainly as it was, and makes a task of the rest. */
function plan(
  { name, source }: Repo,
  found: Discovery,
  stored: FileState[],
  refusedBefore: RepoRecord["refused"],
  timeLimitMs: number,
): { holdings: Holdings; tasks: Task[] } {
  const states = new Map(stored.map((state) => [state.path, state]));
  const refusals = new Map(refusedBefore.map((refusal) => [refusal.path, refusal]));
  const holdings: Holdings = { states: new Map(), refused: [], parsed: [] };
  const tasks: Task[] = [];
  for (const file of found.files) {
    const [state, refusal] = [states.get(file.path), refusals.get(file.path)];
    const known = state?.extractor === EXTRACTOR_VERSION && state.language === file.language ? state : undefined;
    if (file.stamp && known?.stamp === file.stamp) holdings.states.set(file.path, known);
    else if (file.stamp && refusal?.stamp === refusalStamp(file.stamp)) holdings.refused.push(refusal);
    else tasks.push({ ...file, repo: name, root: source, known, timeLimitMs });
  }
  // Largest first, so that no thread is left with a big file at the end.
  return { holdings, tasks: tasks.sort((a, b) => b.size - a.size) };
}

async function extractAndStore(
  repo: string,
  tasks: Task[],
  holdings: Holdings,
  settings: RefreshSettings,
): Promise<void> {
  const { draft, pool, onProgress } = settings;
  const restamped: FileState[] = [];
  const batch: ExtractedFile[] = [];
  let [done, characters] = [0, 0];
  for await (const [{ path, stamp }, outcome] of pool.extract(tasks)) {
    if (outcome.is === "refused") {
      holdings.refused.push({ path, reason: outcome.reason, stamp: outcome.isLasting ? refusalStamp(stamp) : "" });
    } else if (outcome.is === "unchanged") {
      holdings.states.set(path, outcome.state);
      restamped.push(outcome.state);
    } else {
      const { text, objects, termCount, surface, references, ...state } = outcome.file;
      holdings.states.set(path, state);
      holdings.parsed.push(path);
      batch.push(outcome.file);
      characters += text.length;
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
