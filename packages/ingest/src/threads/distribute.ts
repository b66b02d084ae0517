import { setImmediate as nextTurn } from "node:timers/promises";
import { bestBy, sum } from "@vital/model";
import type { Thread } from "./thread.ts";

/** Bounds the results that wait behind a slow job. */
const MOST_STARTED = 1000;

export interface Distribution<Job, Result> {
  workers: Thread[];
  /** A backlog that keeps a worker busy while the main thread does a job, or stores a result. */
  maxBacklog: number;
  sizeOf(job: Job): number;
  /** Resolves once the job is sent. Its result follows. */
  send(job: Job, worker: Thread): Promise<{ result: Promise<Result> }>;
  /** If it is given, the main thread works whenever it would wait: one more worker would compile all the code again. */
  runOnMain?(job: Job): Promise<Result>;
  /** Whether a job is kept from the main thread, however busy the workers are. */
  needsWorker?(job: Job): boolean;
}

interface Started<Job, Result> {
  job: Job;
  result: Promise<Result>;
  isDone: boolean;
}

/** Results come in the jobs' order, so that equal sources make equal stores. */
export async function* distribute<Job, Result>(
  jobs: Job[],
  distribution: Distribution<Job, Result>,
): AsyncGenerator<[Job, Result]> {
  const { workers, maxBacklog, sizeOf, send, runOnMain, needsWorker } = distribution;
  const waiting = jobs.toReversed();
  const started: Started<Job, Result>[] = [];
  let left = sum(jobs.map(sizeOf));

  const hasRoom = (): boolean => waiting.length > 0 && started.length < MOST_STARTED;
  const take = (): Job => {
    const job = waiting.pop() as Job;
    left -= sizeOf(job);
    return job;
  };

  function nextWorker(): Thread | undefined {
    const [worker] = bestBy(workers, ({ backlog }) => -backlog);
    // Near the end, none takes more than its share of what is left.
    const needsMore =
      worker && worker.backlog <= (runOnMain ? Math.min(maxBacklog, left / workers.length) : maxBacklog);
    const next = waiting.at(-1);
    return needsMore || (!runOnMain && started.length === 0) || (next && needsWorker?.(next)) ? worker : undefined;
  }

  async function assign(worker: Thread, job: Job): Promise<void> {
    const entry = { job, isDone: false, ...(await send(job, worker)) };
    worker.backlog += sizeOf(job);
    started.push(entry);
    const settle = (): void => {
      worker.backlog -= sizeOf(job);
      entry.isDone = true;
    };
    // A rejection is thrown when its turn comes.
    entry.result.then(settle, settle);
  }

  while (waiting.length + started.length > 0) {
    for (let worker = nextWorker(); worker && hasRoom(); worker = nextWorker()) await assign(worker, take());
    if (runOnMain && hasRoom() && !started[0]?.isDone) {
      const job = take();
      started.push({ job, result: Promise.resolve(await runOnMain(job)), isDone: true });
    } else {
      const { job, result } = started.shift() as Started<Job, Result>;
      yield [job, await result];
    }
    if (workers.length > 0) await nextTurn();
  }
}
