import type { Tree } from "@vital/git";
import {
  ALL_REPOS,
  type Draft,
  type IndexReport,
  type Ledger,
  messageOf,
  PartlyIndexed,
  type Progress,
  type RepoRecord,
  type Store,
  VitalError,
  type WriteOptions,
} from "@vital/model";
import type { Change, WriteSettings } from "./apply-plan.ts";
import { discover } from "./discover/discover.ts";
import { discoverAll } from "./discover/discover-all.ts";
import { ExtractionPool, type Extractor } from "./extract/extraction-pool.ts";
import type { Task } from "./extract/task.ts";
import { PARSE_TIME_LIMIT_MS } from "./limits.ts";
import { MoveRecorder } from "./moves/move-recorder.ts";
import { isOutdated } from "./outdated.ts";
import { type PlanSettings, planRefresh } from "./plan.ts";
import { changedChoiceKeys, undecidedPackages } from "./provider-choices.ts";
import { type Refresh, refreshRepo } from "./refresh-repo.ts";
import { openTree, type RepoRequest, type RepoSettings, settingsFor } from "./request.ts";
import { resolveChanges } from "./resolve/resolve-changes.ts";
import { type ThreadPool, withThreads } from "./threads/thread-pool.ts";
import { upgradeFacts } from "./upgrade-facts.ts";

/** Other processes that parse for this one. */
export interface RemoteExtractor extends Extractor {
  /** Called before the write begins, with the tasks that `extract` will most likely get. */
  prepare(tasks: Task[]): Promise<void>;
  /** Called once the write has begun. Throws if the work is no longer wanted. */
  confirm(): Promise<void>;
}

interface IndexSettings extends Partial<PlanSettings>, WriteOptions {
  remote?: RemoteExtractor;
  onProgress?(progress: Progress): void;
}

interface OpenRepo {
  request: RepoRequest;
  repo: RepoSettings;
  tree: Tree;
}

export const storedRepos = async (store: Store): Promise<RepoRecord[]> =>
  (await store.exists()) ? store.read(ALL_REPOS, (snapshot) => snapshot.repoRecords()) : [];

const named = (records: RepoRecord[], { name }: RepoRequest): RepoRecord | undefined =>
  records.find((record) => record.name === name);

/**
 * Adds or refreshes repos, in one write. Fetching comes first, so that no other writer waits for it. If a source
 * cannot be read, the others are still published, and then it throws.
 */
export async function indexRepos(
  store: Store,
  requests: RepoRequest[],
  settings: IndexSettings = {},
): Promise<IndexReport> {
  const { remote, timeLimitMs = PARSE_TIME_LIMIT_MS, changesOnly = false } = settings;
  const planning = { timeLimitMs, changesOnly };
  const opened: OpenRepo[] = [];
  const failures: VitalError[] = [];
  try {
    const records = await storedRepos(store);
    for (const request of requests) {
      const earlier = named(records, request);
      const repo = settingsFor(request, earlier);
      const tree = repo && (await openTree(repo, request, earlier).catch((error) => collectFailure(failures, error)));
      if (!tree) continue;
      opened.push({ request, repo, tree });
      // The write checks the stored text, and damaged files are too few to send to other processes.
      const plan = async (ledger: Ledger): Promise<{ tasks: Task[] }> =>
        planRefresh(repo, tree, await discover(tree.root, repo.excludes), earlier, ledger, {
          timeLimitMs,
          changesOnly: true,
        });
      await remote?.prepare((await store.read(ALL_REPOS, plan)).tasks);
    }
    const hasAllFailed = failures.length > 0 && opened.length === 0;
    const hasWork = !hasAllFailed || records.some(isOutdated);
    const done = hasWork ? await write(store, opened, { ...settings, ...planning }) : undefined;
    if (done && failures.length === 0) return done;
    throw done && !hasAllFailed ? new PartlyIndexed(done, failures) : combined(failures);
  } finally {
    await Promise.all(opened.map(({ tree }) => tree.close()));
  }
}

function collectFailure(failures: VitalError[], error: unknown): undefined {
  if (!(error instanceof VitalError)) throw error;
  failures.push(error);
}

const combined = ([first, ...others]: VitalError[]): VitalError =>
  first && others.length === 0
    ? first
    : new VitalError("failure", [first, ...others].map(messageOf).join(" "), { cause: first });

function write(
  store: Store,
  opened: OpenRepo[],
  { remote, waitMs, timeLimitMs, changesOnly, onProgress = () => {} }: IndexSettings & PlanSettings,
): Promise<IndexReport> {
  const work = async (draft: Draft): Promise<IndexReport> => {
    await remote?.confirm();
    const moves = new MoveRecorder(draft);
    return withThreads(async (threads) => {
      const extractor = remote ?? new ExtractionPool(threads);
      const settings = { draft, extractor, moves, timeLimitMs, changesOnly, onProgress };
      const { refreshes, changes } = await refreshAll(opened, threads, settings);
      await moves.record();
      await resolveChanges(draft, changes, threads, onProgress);
      return report(refreshes, draft);
    });
  };
  return store.write(work, { waitMs });
}

async function refreshAll(
  opened: OpenRepo[],
  threads: ThreadPool,
  settings: WriteSettings,
): Promise<{ refreshes: Map<string, Refresh>; changes: Change[] }> {
  const records = await settings.draft.repoRecords();
  const wanted = opened.flatMap(({ request, repo: fetched, tree }) => {
    // Another writer may have gone first. If it chose another revision, a mere refresh must not undo that.
    const earlier = named(records, request);
    const repo = settingsFor({ ...request, ref: fetched.ref ?? "" }, earlier);
    if (!repo || (request.isImplied && earlier?.ref !== repo.ref)) return [];
    return { repo, tree, earlier, root: tree.root, excludes: repo.excludes };
  });
  const refreshes = new Map<string, Refresh>();
  const changes: Change[] = [];
  for await (const [{ repo, tree, earlier }, found] of discoverAll(wanted, threads)) {
    const refresh = await refreshRepo(repo, tree, found, earlier, settings);
    refreshes.set(repo.name, refresh);
    changes.push(refresh, { parsed: [], changedKeys: changedChoiceKeys(earlier, repo, records) });
  }
  const others = records.filter(({ name }) => !refreshes.has(name));
  return { refreshes, changes: [...changes, ...(await upgradeFacts(others, settings))] };
}

async function report(refreshes: Map<string, Refresh>, draft: Draft): Promise<IndexReport> {
  const summaries = new Map((await draft.repos()).map((summary) => [summary.name, summary]));
  return {
    repos: [...refreshes].map(([name, { parsed, removed, skipped, unsupported }]) => {
      const { commit = null, files = 0, objects = 0 } = summaries.get(name) ?? {};
      return { name, commit, files, parsed: parsed.length, removed, objects, skipped, unsupported };
    }),
    undecided: await undecidedPackages(draft),
  };
}
