import { availableParallelism } from "node:os";
import { setImmediate as nextTurn } from "node:timers/promises";
import { bestBy, sum } from "@vital/model";
import { extractFile, isOutOfStack, type Outcome, type Task } from "./extract-file.ts";
import { Thread } from "./thread.ts";

/** Less than this is parsed sooner than a thread starts. */
const BYTES_A_THREAD = 256 * 1024;
const MAX_THREADS = 8;
/** Enough to keep a worker busy while the main thread parses or stores. */
const BYTES_AHEAD_A_WORKER = 768 * 1024;
/** Bounds the outcomes that wait behind a slow file. */
const MOST_STARTED = 1000;

const mostThreads = (): number => Math.min(availableParallelism(), MAX_THREADS);

/** How many the work is worth, with the main one. */
function threadsFor(tasks: Task[]): number {
  // A file that was merely too fresh to stamp last time is most likely only read.
  const toParse = tasks.filter(({ known, stamp }) => !known || known.stamp || !stamp);
  const shares = Math.min(Math.ceil(sum(toParse.map(({ size }) => size)) / BYTES_A_THREAD), toParse.length);
  return Math.min(shares, mostThreads());
}

export interface Extractor {
  extract(tasks: Task[]): AsyncIterable<[Task, Outcome]>;
}

interface Started {
  task: Task;
  outcome: Promise<Outcome>;
  isDone: boolean;
}

/**
 * Extracts files, with workers when there is enough to parse. They serve one repo after another. The main thread parses
 * whenever it would wait: a worker in its place would have to compile all the code once more.
 */
export class ExtractionPool implements Extractor {
  readonly #workers: Thread[] = [];
  #isMainSpared = false;

  /** A pool that never parses on the main thread, for a process whose timers must not wait. */
  static offMainThread(): ExtractionPool {
    const pool = new ExtractionPool();
    pool.#isMainSpared = true;
    pool.#grow(mostThreads());
    return pool;
  }

  /** Outcomes come in the tasks' order, so that equal sources make equal stores. */
  async *extract(tasks: Task[]): AsyncGenerator<[Task, Outcome]> {
    this.#grow(threadsFor(tasks) - 1);
    const waiting = tasks.toReversed();
    const started: Started[] = [];
    let bytesLeft = sum(tasks.map(({ size }) => size));
    const hasRoom = (): boolean => waiting.length > 0 && started.length < MOST_STARTED;
    const start = (run: (task: Task) => Promise<Outcome>): Promise<unknown> => {
      const task = waiting.pop() as Task;
      const entry = { task, outcome: run(task), isDone: false };
      bytesLeft -= task.size;
      started.push(entry);
      // A rejection is thrown when its turn comes.
      return entry.outcome.catch(() => {}).then(() => Object.assign(entry, { isDone: true }));
    };

    while (waiting.length + started.length > 0) {
      for (let worker = this.#hungriest(bytesLeft); worker && hasRoom(); worker = this.#hungriest(bytesLeft)) {
        void start(worker.run.bind(worker));
      }
      if (started[0]?.isDone || !hasRoom() || (this.#isMainSpared && started.length > 0)) {
        const { task, outcome } = started.shift() as Started;
        yield [task, await outcome];
      } else {
        await start((task) => this.#runHere(task));
        await nextTurn();
      }
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.stop()));
  }

  #grow(workers: number): void {
    while (this.#workers.length < workers) this.#workers.push(new Thread());
  }

  /** Near the end, none takes more than its share of what is left. */
  #hungriest(bytesLeft: number): Thread | undefined {
    const [worker] = bestBy(this.#workers, ({ backlog }) => -backlog);
    const enough = this.#isMainSpared
      ? BYTES_AHEAD_A_WORKER
      : Math.min(BYTES_AHEAD_A_WORKER, bytesLeft / this.#workers.length);
    return worker && worker.backlog <= enough ? worker : undefined;
  }

  /** A worker's stack is deeper, and a file's outcome must not depend on who took it. */
  async #runHere(task: Task): Promise<Outcome> {
    const outcome = this.#isMainSpared ? undefined : await extractFile(task);
    if (outcome && !isOutOfStack(outcome)) return outcome;
    this.#grow(1);
    return (this.#workers[0] as Thread).run(task);
  }
}

export async function withPool<T>(work: (pool: Extractor) => Promise<T>): Promise<T> {
  const pool = new ExtractionPool();
  try {
    return await work(pool);
  } finally {
    await pool.close();
  }
}
