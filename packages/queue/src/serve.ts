import { once } from "node:events";
import { ExtractionPool, type Outcome, type Task } from "@vital/ingest";
import { messageOf, NO_LIMIT, type Store } from "@vital/model";
import { type Job, Queue, Worker, type WorkerOptions } from "bullmq";
import type { Redis } from "ioredis";
import { PARSE_QUEUE, type ParseJob, pack, unpack } from "./parse-batches.ts";
import { connect } from "./redis.ts";
import { runRefresh, runTick, type WorkerContext } from "./refresh-job.ts";
import { PREFIX, type QueueSettings, queueName, type RefreshJob, RefreshQueue } from "./refresh-queue.ts";

/** One more than is being parsed, so that the threads do not wait for Redis. */
const BATCHES_AT_ONCE = 2;
/** It must divide a second, because Redis takes only whole milliseconds. */
const STALL_CHECKS_A_LEASE = 4;

export interface WorkerSettings extends QueueSettings {
  /** How many repos it works on at once. */
  concurrency: number;
  /** How long a worker that has fallen silent keeps its jobs. */
  leaseMs: number;
  signal: AbortSignal;
  log(message: string): void;
}

/** Serves a workspace's queue until the signal, and then until its running jobs are done. */
export async function serve(store: Store, settings: WorkerSettings): Promise<void> {
  const { url, workspace, concurrency, leaseMs, signal, log } = settings;
  const redis = await connect(url, "worker");
  const queue = new RefreshQueue(redis, workspace);
  await queue.deleteOldParseQueue();
  const common = { connection: redis, prefix: PREFIX };
  const batches = new Queue<ParseJob>(queueName(workspace, PARSE_QUEUE), common);
  const pool = new ExtractionPool({ offMainThread: true });
  const context: WorkerContext = { store, queue, batches, pool, log };

  const timing = { lockDuration: leaseMs, stalledInterval: leaseMs / STALL_CHECKS_A_LEASE, runRetryDelay: 1000 };
  const options: WorkerOptions = { ...common, ...timing };
  const refreshing = new Worker<RefreshJob>(
    queue.jobs.name,
    (job, token = "") => (job.name === "tick" ? runTick(job, context) : runRefresh(job, token, context)),
    // The job counts its own stalls, so that its request can say why it failed.
    { ...options, concurrency, maxStalledCount: NO_LIMIT },
  );
  const parsing = new Worker<ParseJob>(batches.name, (job) => runParse(job, context), {
    ...options,
    concurrency: BATCHES_AT_ONCE,
  });
  logErrors(redis, [refreshing, parsing, batches], log);
  parsing.on("failed", (job, error) => log(`${job?.data.repo}: a batch was not parsed: ${messageOf(error)}`));

  await Promise.all([refreshing.waitUntilReady(), parsing.waitUntilReady()]);
  log(`Serving the workspace "${workspace}".`);
  if (!signal.aborted) await once(signal, "abort");

  log("Stopping, once the jobs in hand are done.");
  // In this order, because a refresh waits for its batches. A gentle close would wait for a Redis that is down.
  for (const worker of [refreshing, parsing]) await worker.close(redis.status !== "ready");
  await Promise.all([queue.jobs.close(), batches.close(), pool.close()]);
  redis.disconnect();
  log("Stopped.");
}

async function runParse({ data }: Job<ParseJob>, { queue, pool, log }: WorkerContext): Promise<void> {
  const packed = await queue.requests.readBatch(data, "tasks");
  if (!packed) return;
  const tasks = await unpack<Task>(packed);
  const outcomes: Outcome[] = [];
  for await (const [, outcome] of pool.extract(tasks)) outcomes.push(outcome);
  await queue.requests.finishBatch(data, await pack(outcomes));
  log(`${data.repo}: parsed a batch of ${tasks.length} ${tasks.length === 1 ? "file" : "files"}`);
}

/** An outage is logged once, and not for each attempt to reconnect. */
function logErrors(redis: Redis, emitters: NodeJS.EventEmitter[], log: WorkerContext["log"]): void {
  let isDown = false;
  redis.on("reconnecting", () => {
    if (!isDown) log("Lost Redis, and waiting for it.");
    isDown = true;
  });
  redis.on("ready", () => {
    if (isDown) log("Redis is back.");
    isDown = false;
  });
  for (const emitter of emitters)
    emitter.on("error", (error) => isDown || log(`The queue reports: ${messageOf(error)}`));
}
