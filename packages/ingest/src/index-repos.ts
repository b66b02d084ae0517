import {
  ALL_REPOS,
  type Draft,
  type IndexedRepo,
  type IndexReport,
  messageOf,
  PartlyIndexed,
  type RepoRecord,
  type Store,
  skippedIn,
  VitalError,
  type WriteOptions,
} from "@vital/model";
import { applyPlan, type Change, type WriteSettings } from "./apply-plan.ts";
import { recordCodeOwners } from "./code-owners/record.ts";
import { LogRecorder } from "./commit-log/log-recorder.ts";
import type { Extractor } from "./extract/extraction-pool.ts";
import type { Task } from "./extract/task.ts";
import { recordInventory } from "./inventory/record-inventory.ts";
import { PARSE_TIME_LIMIT_MS } from "./limits.ts";
import { withOuterRepos } from "./nested-repos.ts";
import { isOutdated } from "./outdated.ts";
import { planRefresh } from "./plan.ts";
import { changedChoiceKeys, undecidedPackages, unknownServices } from "./provider-choices.ts";
import { dropRepos } from "./remove-repo.ts";
import { openTree, type RepoRequest, settingsFor } from "./request.ts";
import { type OpenRepo, type ScannedRepo, scanRepos } from "./scan-repos.ts";
import { type ChooseSeed, openSeed, type Seed } from "./seed.ts";
import { type UpdateOptions, updateGraph } from "./update-graph.ts";

/** Other processes that parse for this one. */
export interface RemoteExtractor extends Extractor {
  /** Called before the write begins, with the tasks that `extract` will most likely get. */
  prepare(tasks: Task[]): Promise<void>;
  /** Called once the write has begun. Throws if the work is no longer wanted. */
  confirm(): Promise<void>;
}

interface IndexSettings extends Omit<UpdateOptions, "extractor">, WriteOptions {
  remote?: RemoteExtractor;
  /** Asked for each repo that the store lacks. */
  chooseSeed?: ChooseSeed;
}

interface RequestedRepo extends OpenRepo {
  request: RepoRequest;
}

export const storedRepos = async (store: Store): Promise<RepoRecord[]> =>
  (await store.exists()) ? store.read(ALL_REPOS, (snapshot) => snapshot.repoRecords()) : [];

const named = (records: RepoRecord[], { name }: RepoRequest): RepoRecord | undefined =>
  records.find((record) => record.name === name);

/**
 * Adds or refreshes repos and the checkouts inside them, in one write. Fetching comes first, so that no other writer waits for it. If a source
 * cannot be read, the others are still published, and then it throws.
 */
export async function indexRepos(
  store: Store,
  requests: RepoRequest[],
  settings: IndexSettings = {},
): Promise<IndexReport> {
  const { remote, timeLimitMs = PARSE_TIME_LIMIT_MS } = settings;
  const opened: RequestedRepo[] = [];
  const failures: VitalError[] = [];
  try {
    const records = await storedRepos(store);
    for (const request of withOuterRepos(requests, records)) {
      const earlier = named(records, request);
      const repo = settingsFor(request, earlier);
      const tree = repo && (await openTree(repo, request, earlier).catch((error) => collectFailure(failures, error)));
      if (tree) opened.push({ request, repo, tree });
    }
    if (remote) await prepare(remote, opened, records, store, timeLimitMs);
    const hasAllFailed = failures.length > 0 && opened.length === 0;
    const hasWork = !hasAllFailed || records.some(isOutdated);
    const done = hasWork ? await writeSeeded(store, opened, settings) : undefined;
    if (done && failures.length === 0) return done;
    throw done && !hasAllFailed ? new PartlyIndexed(done, failures) : combined(failures);
  } finally {
    await Promise.all(opened.map(({ tree }) => tree.close()));
  }
}

async function prepare(
  remote: RemoteExtractor,
  opened: OpenRepo[],
  records: RepoRecord[],
  store: Store,
  timeLimitMs: number,
): Promise<void> {
  // The write checks the stored text, and damaged files are too few to send to other processes.
  const planning = { timeLimitMs, changesOnly: true };
  await scanRepos(opened, records, false, async ({ repo, tree, found, earlier }) => {
    const { tasks } = await store.read(ALL_REPOS, (ledger) =>
      planRefresh(repo, tree, found, earlier, ledger, planning),
    );
    await remote.prepare(tasks);
  });
}

function collectFailure(failures: VitalError[], error: unknown): undefined {
  if (!(error instanceof VitalError)) throw error;
  failures.push(error);
}

const combined = ([first, ...others]: VitalError[]): VitalError =>
  first && others.length === 0
    ? first
    : new VitalError("failure", [first, ...others].map(messageOf).join(" "), { cause: first });

/** A seed only saves time. If a write that has one fails, the cause may be in the seed, so it runs again without. */
async function writeSeeded(store: Store, opened: RequestedRepo[], settings: IndexSettings): Promise<IndexReport> {
  const attempt = (chooseSeed?: ChooseSeed): Promise<IndexReport> =>
    store.write((draft) => write(draft, opened, { ...settings, chooseSeed }), settings);
  let seeds = 0;
  const choose: ChooseSeed = async (...asked) => {
    // Counted first, since choosing may fail too.
    seeds++;
    const choice = await settings.chooseSeed?.(...asked);
    if (!choice) seeds--;
    return choice;
  };
  return attempt(choose).catch((error) => (seeds > 0 ? attempt() : Promise.reject(error)));
}

async function seedOf(
  { repo, found, earlier }: ScannedRepo,
  draft: Draft,
  choose?: ChooseSeed,
): Promise<Seed | undefined> {
  if (earlier) return undefined;
  const paths = found.files.map(({ path }) => path);
  const choice = await choose?.({ source: repo.source, commit: found.commit, paths }, draft);
  return choice && openSeed(choice, draft);
}

async function write(draft: Draft, opened: RequestedRepo[], options: IndexSettings): Promise<IndexReport> {
  await options.remote?.confirm();
  const refreshes: Refresh[] = [];
  let gone: RepoRecord[] = [];
  const logs = new LogRecorder(draft);
  const changeRepos = async (records: RepoRecord[], settings: WriteSettings): Promise<Change[]> => {
    const wanted = opened.flatMap(({ request, repo: fetched, tree }) => {
      // Another writer may have gone first. If it chose another revision, a mere refresh must not undo that.
      const earlier = named(records, request);
      const repo = settingsFor({ ...request, ref: fetched.ref ?? "" }, earlier);
      return !repo || (request.isImplied && earlier?.ref !== repo.ref) ? [] : { repo, tree };
    });
    gone = await scanRepos(wanted, records, settings.changesOnly, async (scanned) => {
      const seed = await seedOf(scanned, draft, options.chooseSeed);
      await logs.start(scanned, settings.changesOnly, seed);
      refreshes.push(await refresh(scanned, records, settings, seed));
    });
    // Their files may have passed to the repo around them.
    for (const { name } of gone)
      await settings.moves.beforeRemoving(
        name,
        (await draft.fileStates(name)).map(({ path }) => path),
      );
    return [...refreshes, ...(await dropRepos(gone, draft))];
  };
  try {
    await updateGraph(draft, { ...options, extractor: options.remote }, changeRepos);
    await logs.record();
  } finally {
    await logs.stop();
  }
  const summaries = new Map((await draft.repos()).map((summary) => [summary.name, summary]));
  const repos = refreshes.map(({ repo: name, parent, parsed, seed, removed, skipped, unsupported }) => {
    const { commit = null, files = 0, objects = 0 } = summaries.get(name) ?? {};
    return {
      name,
      ...(parent && { parent }),
      commit,
      files,
      parsed: parsed.length,
      ...(seed?.hasCopied && { copiedFrom: seed.record.source }),
      removed,
      objects,
      skipped,
      unsupported,
    };
  });
  const removedRepos = gone.map(({ name }) => name);
  const unknown = unknownServices(await draft.repoRecords());
  return {
    repos,
    ...(gone.length > 0 && { removedRepos }),
    undecided: await undecidedPackages(draft),
    ...(unknown.length > 0 && { unknownServices: unknown }),
  };
}

type Refresh = Change & Pick<IndexedRepo, "parent" | "removed" | "skipped" | "unsupported">;

/** Makes the store hold what the tree does, but for its edges. */
async function refresh(
  scanned: ScannedRepo,
  records: RepoRecord[],
  settings: WriteSettings,
  seed: Seed | undefined,
): Promise<Refresh> {
  const { repo, tree, found, earlier } = scanned;
  const plan = await planRefresh(repo, tree, found, earlier, settings.draft, settings);
  const tagsStamp = await recordInventory(scanned, settings.draft);
  const codeOwners = await recordCodeOwners(scanned, settings);
  const { files: _files, packageFiles: _packageFiles, checkouts: _checkouts, unsupported, stamp, ...findings } = found;
  const wanted = { ...repo, ...findings, stamp: tree.isCommit ? undefined : stamp, tagsStamp, codeOwners };
  const { record, ...change } = await applyPlan(wanted, seed?.offerTo(plan) ?? plan, earlier, settings, seed);
  const changedKeys = [...change.changedKeys, ...changedChoiceKeys(earlier, repo, records)];
  return { ...change, changedKeys, parent: repo.parent, skipped: skippedIn(record), unsupported };
}
