import { sum } from "@vital/model";
import { distribute } from "../threads/distribute.ts";
import { mostThreads, ThreadPool } from "../threads/thread-pool.ts";
import { extractFile } from "./extract-file.ts";
import { extractInProcess } from "./extract-in-process.ts";
import { isUnfinished, type Outcome, type Task } from "./task.ts";

/** Parsing less takes less time than starting a thread. */
const BYTES_A_THREAD = 256 * 1024;
const BYTES_AHEAD_A_WORKER = 768 * 1024;
/** Even an empty file costs about as much as this many bytes do. */
const BYTES_A_FILE = 256;
/** The main thread cannot be interrupted in one long step, such as a regular expression's. Those need a large file. */
const MOST_BYTES_ON_MAIN = 128 * 1024;
/** A file that takes longer beside the others is tried again in a child process, with its full time limit. */
const FIRST_TRY_MS = 3000;

const isLarge = ({ size }: Task): boolean => size > MOST_BYTES_ON_MAIN;
const bytesIn = (tasks: Task[]): number => sum(tasks.map(({ size }) => size));
const firstTry = (task: Task): Task => ({ ...task, timeLimitMs: Math.min(task.timeLimitMs, FIRST_TRY_MS) });
/** By the wall clock, which will do, since the file is only tried again. */
const stuckAfterMs = (task: Task): number => 3 * firstTry(task).timeLimitMs + 500;

function workersFor(tasks: Task[]): number {
  // A file that was merely too fresh to stamp last time is most likely only read.
  const toParse = tasks.filter(({ known, stamp }) => !known || known.stamp || !stamp);
  const threads = Math.min(Math.ceil(bytesIn(toParse) / BYTES_A_THREAD), toParse.length, mostThreads());
  if (!tasks.some(isLarge)) return threads - 1;
  // The main thread counts as one, unless too little is left for it.
  const isMainIdle = bytesIn(toParse.filter((task) => !isLarge(task))) * threads * 2 < bytesIn(toParse);
  return Math.max(isMainIdle ? threads : threads - 1, 1);
}

export interface Extractor {
  extract(tasks: Task[]): AsyncIterable<[Task, Outcome]>;
}

/** Extracts files, with workers when there is enough to parse. Throws if the machine fails. */
export class ExtractionPool implements Extractor {
  readonly #threads: ThreadPool;
  readonly #isOffMainThread: boolean;

  /** `offMainThread` is for a process whose timers must not wait. */
  constructor({ threads = new ThreadPool(), offMainThread = false } = {}) {
    this.#threads = threads;
    this.#isOffMainThread = offMainThread;
  }

  async *extract(tasks: Task[]): AsyncGenerator<[Task, Outcome]> {
    const tried = distribute<Task, Outcome | undefined>(tasks, {
      workers: this.#threads.workers(this.#isOffMainThread ? mostThreads() : workersFor(tasks)),
      maxBacklog: BYTES_AHEAD_A_WORKER,
      sizeOf: ({ size }) => size + BYTES_A_FILE,
      send: async (task, worker) => ({
        result: worker.run("extractFile", firstTry(task), () => undefined, stuckAfterMs(task)),
      }),
      runOnMain: this.#isOffMainThread ? undefined : (task) => extractFile(firstTry(task)),
      needsWorker: isLarge,
    });
    // A file's outcome must not depend on who took it, nor on what else was running.
    for await (const [task, outcome] of tried) {
      yield [task, outcome && !isUnfinished(outcome) ? outcome : await extractInProcess(task)];
    }
  }

  close(): Promise<void> {
    return this.#threads.close();
  }
}
