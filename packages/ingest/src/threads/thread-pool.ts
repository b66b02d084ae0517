import { availableParallelism } from "node:os";
import { Thread } from "./thread.ts";

const MAX_THREADS = 8;

/** With the main one. */
export const mostThreads = (): number => Math.min(availableParallelism(), MAX_THREADS);

/** Workers that start when they are first given a job, and serve one repo after another. */
export class ThreadPool {
  readonly #threads: Thread[] = [];

  workers(count: number): Thread[] {
    while (this.#threads.length < count) this.#threads.push(new Thread());
    return this.#threads.slice(0, Math.max(count, 0));
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.stop()));
  }
}

export async function withThreads<T>(work: (threads: ThreadPool) => Promise<T>): Promise<T> {
  const threads = new ThreadPool();
  try {
    return await work(threads);
  } finally {
    await threads.close();
  }
}
