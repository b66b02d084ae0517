import { availableParallelism } from "node:os";
import { sum } from "@vital/model";
import { extractFile, type Outcome, type Task } from "./extract-file.ts";
import { Thread } from "./thread.ts";

/** Less than this is parsed sooner than a thread starts. */
const BYTES_A_THREAD = 256 * 1024;
const MAX_THREADS = 8;
const TASKS_AHEAD_A_THREAD = 48;

const mostThreads = (): number => Math.min(availableParallelism(), MAX_THREADS);

/** None, if there is too little to share between two. */
function threadsFor(tasks: Task[]): number {
  // A file that was merely too fresh to stamp last time is most likely only read.
  const toParse = tasks.filter(({ known, stamp }) => !known || known.stamp || !stamp);
  const shares = Math.min(Math.ceil(sum(toParse.map(({ size }) => size)) / BYTES_A_THREAD), toParse.length);
  return shares < 2 ? 0 : Math.min(shares, mostThreads());
}

export interface Extractor {
  extract(tasks: Task[]): AsyncIterable<[Task, Outcome]>;
}

/** Extracts files, in threads when there is enough to parse. The threads serve one repo after another. */
export class ExtractionPool implements Extractor {
  readonly #threads: Thread[] = [];

  /** A pool that never parses on the main thread, for a process whose timers must not wait. */
  static offMainThread(): ExtractionPool {
    const pool = new ExtractionPool();
    pool.#grow(mostThreads());
    return pool;
  }

  /** Outcomes come in the tasks' order, so that equal sources make equal stores. */
  async *extract(tasks: Task[]): AsyncGenerator<[Task, Outcome]> {
    this.#grow(threadsFor(tasks));
    if (this.#threads.length === 0) {
      for (const task of tasks) yield [task, await extractFile(task)];
      return;
    }

    const started: Promise<Outcome>[] = [];
    let next = 0;
    for (const task of tasks) {
      while (next < tasks.length && started.length < this.#threads.length * TASKS_AHEAD_A_THREAD) {
        started.push(this.#start(tasks[next++] as Task));
      }
      yield [task, await (started.shift() as Promise<Outcome>)];
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.stop()));
  }

  #grow(threads: number): void {
    while (this.#threads.length < threads) this.#threads.push(new Thread());
  }

  #start(task: Task): Promise<Outcome> {
    const outcome = this.#threads.reduce((a, b) => (b.backlog < a.backlog ? b : a)).run(task);
    // It is awaited in its turn; until then, a rejection must not count as unhandled.
    outcome.catch(() => {});
    return outcome;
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
