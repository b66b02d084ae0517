import type { Tree } from "@vital/git";
import {
  ALL_REPOS,
  type Draft,
  type IndexedRepo,
  type IndexReport,
  inBatches,
  type Ledger,
  messageOf,
  PartlyIndexed,
  type RepoRecord,
  type Store,
  skippedIn,
  VitalError,
  type WriteOptions,
} from "@vital/model";
import { applyPlan, type Change, type WriteSettings } from "./apply-plan.ts";
import { type Discovery, discover } from "./discover/discover.ts";
import type { Extractor } from "./extract/extraction-pool.ts";
import type { Task } from "./extract/task.ts";
import { PARSE_TIME_LIMIT_MS } from "./limits.ts";
import { isOutdated } from "./outdated.ts";
import { type Plan, planRefresh } from "./plan.ts";
import { changedChoiceKeys, undecidedPackages } from "./provider-choices.ts";
import { openTree, type RepoRequest, type RepoSettings, settingsFor } from "./request.ts";
import { type UpdateOptions, updateGraph } from "./update-graph.ts";

/** After one edit in a large workspace, waiting for git to list each repo is most of what an index does. */
const REPOS_SCANNED_AT_ONCE = 4;

/** Other processes that parse for this one. */
export interface RemoteExtractor extends Extractor {
  /** Called before the write begins, with the tasks that `extract` will most likely get. */
  prepare(tasks: Task[]): Promise<void>;
  /** Called once the write has begun. Throws if the work is no longer wanted. */
  confirm(): Promise<void>;
}

interface IndexSettings extends Omit<UpdateOptions, "extractor">, WriteOptions {
  remote?: RemoteExtractor;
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
  const { remote, timeLimitMs = PARSE_TIME_LIMIT_MS } = settings;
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
      const planning = { timeLimitMs, changesOnly: true };
      const plan = async (ledger: Ledger): Promise<Plan> =>
        planRefresh(repo, tree, await discover(tree.root, repo.excludes), earlier, ledger, planning);
      await remote?.prepare((await store.read(ALL_REPOS, plan)).tasks);
    }
    const hasAllFailed = failures.length > 0 && opened.length === 0;
    const hasWork = !hasAllFailed || records.some(isOutdated);
    const done = hasWork ? await store.write((draft) => write(draft, opened, settings), settings) : undefined;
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

async function write(draft: Draft, opened: OpenRepo[], options: IndexSettings): Promise<IndexReport> {
  await options.remote?.confirm();
  const refreshes: Refresh[] = [];
  await updateGraph(draft, { ...options, extractor: options.remote }, async (records, settings) => {
    const wanted = opened.flatMap(({ request, repo: fetched, tree }) => {
      // Another writer may have gone first. If it chose another revision, a mere refresh must not undo that.
      const earlier = named(records, request);
      const repo = settingsFor({ ...request, ref: fetched.ref ?? "" }, earlier);
      return !repo || (request.isImplied && earlier?.ref !== repo.ref) ? [] : { request, repo, tree };
    });
    for (const batch of inBatches(wanted, REPOS_SCANNED_AT_ONCE)) {
      const scans = batch.map(async (open) => [open, await discover(open.tree.root, open.repo.excludes)] as const);
      for (const [open, found] of await Promise.all(scans)) {
        refreshes.push(await refresh(open, found, records, settings));
      }
    }
    return refreshes;
  });
  const summaries = new Map((await draft.repos()).map((summary) => [summary.name, summary]));
  const repos = refreshes.map(({ repo: name, parsed, removed, skipped, unsupported }) => {
    const { commit = null, files = 0, objects = 0 } = summaries.get(name) ?? {};
    return { name, commit, files, parsed: parsed.length, removed, objects, skipped, unsupported };
  });
  return { repos, undecided: await undecidedPackages(draft) };
}

type Refresh = Change & Pick<IndexedRepo, "removed" | "skipped" | "unsupported">;

/** Makes the store hold what the tree does, but for its edges. */
async function refresh(
  { request, repo, tree }: OpenRepo,
  found: Discovery,
  records: RepoRecord[],
  settings: WriteSettings,
): Promise<Refresh> {
  const earlier = named(records, request);
  const plan = await planRefresh(repo, tree, found, earlier, settings.draft, settings);
  const { files: _, unsupported, stamp, ...findings } = found;
  const wanted = { ...repo, ...findings, stamp: tree.isCommit ? undefined : stamp };
  const { record, ...change } = await applyPlan(wanted, plan, earlier, settings);
  const changedKeys = [...change.changedKeys, ...changedChoiceKeys(earlier, repo, records)];
  return { ...change, changedKeys, skipped: skippedIn(record), unsupported };
}
