import { hostname } from "node:os";
import { type Crew, type ExtractionPool, indexRepos, refreshOf, storedRepos } from "@vital/ingest";
import { type IndexReport, messageOf, type Progress, type Store, VitalError } from "@vital/model";
import { withoutCredentials } from "@vital/text";
import { type Job, UnrecoverableError } from "bullmq";
import type { RefreshJob, RefreshQueue } from "./refresh-queue.ts";
import { SharedExtraction } from "./shared-extraction.ts";
import type { ShareQueue } from "./shares.ts";
import { type Attempt, type Claim, isSettled, stateOf } from "./tickets.ts";

const PROGRESS_MS = 200;
/** A repo that keeps killing its worker, as by filling its memory, must not be tried for ever. */
const MOST_STALLS = 5;

/** What a worker's jobs work with. */
export interface Workshop {
  store: Store;
  queue: RefreshQueue;
  shares: ShareQueue;
  pool: ExtractionPool;
  log(message: string): void;
}

/** Indexes a repo as its ticket now asks. A job that is delivered again finds the ticket settled, and does nothing. */
export async function runRefresh(job: Job<RefreshJob>, token: string, workshop: Workshop): Promise<void> {
  const { queue, shares, pool, log } = workshop;
  const { repo } = job.data;
  const claim = await queue.tickets.claim(repo, queue.jobs.toKey(`${job.id}:lock`), token);
  if (!claim || isSettled(claim.ticket)) return;

  const { serial } = claim.ticket;
  const attempt = { serial, number: job.attemptsMade + 1, worker: `process ${process.pid} on ${hostname()}` };
  const extraction = new SharedExtraction(shares, pool, queue.tickets, claim);
  await claim.record({ attempt });
  log(`${repo}: started`);
  try {
    if (job.stalledCounter >= MOST_STALLS) {
      throw new UnrecoverableError(`${MOST_STALLS} workers died or stalled on it. Check their logs, and their memory.`);
    }
    const report = await index(claim, attempt, extraction, workshop.store);
    // A worker that was upgraded later than this one may have left more.
    await queue.deleteOldShares();
    await claim.record({ attempt, result: { serial, report } });
    for (const { files, parsed } of report.repos) log(`${repo}: published, with ${parsed} of ${files} files parsed`);
  } catch (error) {
    const cause = withoutCredentials(messageOf(error));
    const isFinal = isLasting(error) || attempt.number >= (job.opts.attempts ?? 1);
    if (!(await claim.record({ attempt: { ...attempt, cause }, ...(isFinal && { result: { serial, cause } }) }))) {
      return log(`${repo}: given up, because another job has taken it over or it was removed`);
    }
    log(`${repo}: attempt ${attempt.number} failed${isFinal ? "" : ", and will be tried again"}: ${cause}`);
    throw isFinal ? new UnrecoverableError(cause) : new Error(cause);
  }
}

const isLasting = (error: unknown): boolean =>
  error instanceof UnrecoverableError || (error instanceof VitalError && error.kind === "usage");

function index(claim: Claim, attempt: Attempt, extraction: SharedExtraction, store: Store): Promise<IndexReport> {
  let recordedAt = 0;
  const onProgress = (progress: Progress): void => {
    if (Date.now() - recordedAt < PROGRESS_MS) return;
    recordedAt = Date.now();
    // Progress is not worth waiting for, nor failing for.
    claim.record({ attempt: { ...attempt, progress } }).catch(() => {});
  };
  const crew: Crew = {
    prepare: (tasks) => extraction.prepare(tasks, onProgress),
    extract: (tasks) => extraction.extract(tasks),
    // Any job that claims the ticket after this will write after this, so an old commit never replaces a newer one.
    async confirm(): Promise<void> {
      if (!(await claim.record({ attempt }))) throw new Error("The ticket has passed on.");
    },
  };
  return indexRepos(store, [claim.ticket.request], {
    crew,
    onProgress: (progress) => onProgress(progress.phase === "parsing" ? { ...progress, phase: "storing" } : progress),
  });
}

/** A schedule asks for a refresh of what the store holds by then, not of what was first requested. */
export async function runTick({ data: { repo } }: Job<RefreshJob>, { store, queue }: Workshop): Promise<void> {
  const ticket = await queue.tickets.get(repo);
  if (ticket && !isSettled(ticket)) return;
  const record = (await storedRepos(store)).find(({ name }) => name === repo);
  if (record) await queue.submit(refreshOf(record));
  else if (ticket && stateOf(ticket) === "failed") await queue.submit(ticket.request);
  else await queue.forget(repo);
}
