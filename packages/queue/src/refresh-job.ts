import { hostname } from "node:os";
import { type ExtractionPool, indexRepos, type RemoteExtractor, refreshOf, storedRepos } from "@vital/ingest";
import { type IndexReport, messageOf, type Progress, type Store, VitalError } from "@vital/model";
import { withoutCredentials } from "@vital/text";
import { type Job, UnrecoverableError } from "bullmq";
import { DistributedExtraction } from "./distributed-extraction.ts";
import type { ParseQueue } from "./parse-batches.ts";
import type { RefreshJob, RefreshQueue } from "./refresh-queue.ts";
import { type Attempt, isSettled, type Lease, stateOf } from "./refresh-requests.ts";

const PROGRESS_MS = 200;
/** A repo that keeps killing its worker, as by filling its memory, must not be tried for ever. */
const MOST_STALLS = 5;

/** What a worker's jobs work with. */
export interface WorkerContext {
  store: Store;
  queue: RefreshQueue;
  batches: ParseQueue;
  pool: ExtractionPool;
  log(message: string): void;
}

/** Indexes a repo as its request now asks. A job that is delivered again finds the request settled, and does nothing. */
export async function runRefresh(job: Job<RefreshJob>, token: string, context: WorkerContext): Promise<void> {
  const { queue, batches, pool, log } = context;
  const { repo } = job.data;
  const lease = await queue.requests.acquire(repo, queue.jobs.toKey(`${job.id}:lock`), token);
  if (!lease || isSettled(lease.refresh)) return;

  const { serial } = lease.refresh;
  const attempt = { serial, number: job.attemptsMade + 1, worker: `process ${process.pid} on ${hostname()}` };
  const extraction = new DistributedExtraction(batches, pool, queue.requests, lease);
  await lease.record({ attempt });
  log(`${repo}: started`);
  try {
    if (job.stalledCounter >= MOST_STALLS) {
      throw new UnrecoverableError(`${MOST_STALLS} workers died or stalled on it. Check their logs, and their memory.`);
    }
    const report = await index(lease, attempt, extraction, context.store);
    // A worker that was upgraded later than this one may have left more.
    await queue.deleteOldParseQueue();
    await lease.record({ attempt, result: { serial, report } });
    for (const { files, parsed } of report.repos) log(`${repo}: published, with ${parsed} of ${files} files parsed`);
  } catch (error) {
    const cause = withoutCredentials(messageOf(error));
    const isFinal = isPermanent(error) || attempt.number >= (job.opts.attempts ?? 1);
    if (!(await lease.record({ attempt: { ...attempt, cause }, ...(isFinal && { result: { serial, cause } }) }))) {
      return log(`${repo}: given up, because another job has taken it over or it was removed`);
    }
    log(`${repo}: attempt ${attempt.number} failed${isFinal ? "" : ", and will be tried again"}: ${cause}`);
    throw isFinal ? new UnrecoverableError(cause) : new Error(cause);
  }
}

const isPermanent = (error: unknown): boolean =>
  error instanceof UnrecoverableError || (error instanceof VitalError && error.kind === "usage");

function index(lease: Lease, attempt: Attempt, extraction: DistributedExtraction, store: Store): Promise<IndexReport> {
  let recordedAt = 0;
  const onProgress = (progress: Progress): void => {
    if (Date.now() - recordedAt < PROGRESS_MS) return;
    recordedAt = Date.now();
    // Progress is not worth waiting for, nor failing for.
    lease.record({ attempt: { ...attempt, progress } }).catch(() => {});
  };
  const remote: RemoteExtractor = {
    prepare: (tasks) => extraction.prepare(tasks, onProgress),
    extract: (tasks) => extraction.extract(tasks),
    // Any job that acquires the request after this will write after this, so an old commit never replaces a newer one.
    async confirm(): Promise<void> {
      if (!(await lease.record({ attempt }))) throw new Error("Another job has taken over the request.");
    },
  };
  return indexRepos(store, [lease.refresh.request], {
    remote,
    onProgress: (progress) => onProgress(progress.phase === "parsing" ? { ...progress, phase: "storing" } : progress),
  });
}

/** A schedule asks for a refresh of what the store holds by then, not of what was first requested. */
export async function runTick({ data: { repo } }: Job<RefreshJob>, { store, queue }: WorkerContext): Promise<void> {
  const refresh = await queue.requests.get(repo);
  if (refresh && !isSettled(refresh)) return;
  const record = (await storedRepos(store)).find(({ name }) => name === repo);
  if (record) await queue.submit(refreshOf(record));
  else if (refresh && stateOf(refresh) === "failed") await queue.submit(refresh.request);
  else await queue.forget(repo);
}
