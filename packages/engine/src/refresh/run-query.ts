// Wraps every query: refreshes the index first, and warns if the answer is from old code or from another project.
import { isFolderHere } from "@vital/ingest/on-disk";
import { ALL_REPOS, type Freshness, NotFound, parseId, type RepoRecord } from "@vital/model";
import { DamagedText } from "@vital/text";
import { type Environment, foldersToIndexFirst } from "../environment.ts";
import { notesOnFolder } from "../project.ts";
import { notesOnNewStore } from "../worktree-store.ts";
import { merged, outOfDateField, type Staleness, stalenessOfMissing } from "./out-of-date.ts";
import { type Refreshed, refresh, refreshChanged } from "./refresh-repos.ts";

/** For environments that refresh only once. */
const firstRefreshes = new WeakMap<Environment, Promise<Refreshed>>();

export async function runQuery<T extends Freshness>(
  answer: () => Promise<T>,
  environment: Environment,
): Promise<[result: T, notes: string[]]> {
  const readRecords = (): Promise<RepoRecord[]> =>
    environment.store.read(ALL_REPOS, (snapshot) => snapshot.repoRecords());
  const isNew = await indexNewWorktree(environment);
  const earlier = await readRecords();
  const { changed, ...behind } = await refreshIfEnabled(earlier, environment);
  // A refresh may add or remove the checkouts inside a repo.
  const records = changed ? await readRecords() : earlier;
  const staleness = merged(behind, stalenessOfMissing(records, environment));
  const notes = [
    ...(isNew ? notesOnNewStore(records, environment) : []),
    ...(await notesOnFolder(records, environment)),
    ...staleness.notes,
  ];
  const result = await answerWithRetry(answer, records, staleness, environment).catch((error) => {
    // The target may be in one of the files that the index lacks, so say which those are.
    if (!(error instanceof NotFound) || notes.length === 0) throw error;
    throw error.after(notes.join(" "));
  });
  return [{ ...result, ...outOfDateField(staleness) }, notes];
}

/** True if it made the store. It leaves the configuration's other repos to `index`, because a query never fetches. */
async function indexNewWorktree(environment: Environment): Promise<boolean> {
  const sources = environment.refresh ? await foldersToIndexFirst(environment) : [];
  if (sources.length === 0) return false;
  const { refreshOperation } = await import("../operations/index-repos.ts");
  await refreshOperation.run({ sources, onProgress: environment.refresh?.onProgress }, environment);
  return true;
}

async function refreshIfEnabled(records: RepoRecord[], environment: Environment): Promise<Refreshed> {
  if (!environment.refresh) return { outOfDate: [], notes: [], changed: false };
  const staleness = firstRefreshes.get(environment) ?? refreshChanged(records, environment);
  if (environment.refresh.isOnce) firstRefreshes.set(environment, staleness);
  return staleness;
}

/** If the answer finds damaged text, or an edit that no watcher was told of, refreshes those repos and answers again. */
async function answerWithRetry<T extends Freshness>(
  answer: () => Promise<T>,
  records: RepoRecord[],
  { outOfDate }: Staleness,
  environment: Environment,
): Promise<T> {
  const behind = new Set(outOfDate.map((id) => parseId(id).repo));
  const wereRefreshed = async (names: string[], changesOnly: boolean): Promise<boolean> => {
    const repos = records.filter(
      ({ name, source }) => names.includes(name) && !behind.has(name) && isFolderHere(source),
    );
    return repos.length > 0 && (await refresh(repos, environment, { changesOnly })) === undefined;
  };
  if (!environment.refresh) return answer();
  const result = await answer().catch(async (error) => {
    const damaged = error instanceof DamagedText ? error.files.map(({ repo }) => repo) : [];
    if (await wereRefreshed(damaged, false)) return answer();
    throw error;
  });
  const stale = environment.refresh.isOnce ? [] : (result.stale ?? []).map((id) => parseId(id).repo);
  return (await wereRefreshed(stale, true)) ? answer() : result;
}
