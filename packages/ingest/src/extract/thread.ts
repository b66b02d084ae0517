import { Worker } from "node:worker_threads";
import { failed, type Outcome, type Task } from "./extract-file.ts";

/** The build bundles `worker.ts` under this name, beside every other bundle. */
const WORKER_FILE = new URL("./worker.js", import.meta.url);
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: 2048 };
/** Even an empty file costs about as much as this many bytes do. */
const BYTES_A_FILE = 256;

interface Job {
  task: Task;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** A worker with its queue. If it dies, the file in hand is refused and a new worker takes the rest. */
export class Thread {
  readonly #jobs: Job[] = [];
  #worker: Worker | undefined;

  /** The bytes that it has yet to parse. */
  get backlog(): number {
    return this.#jobs.reduce((bytes, { task }) => bytes + task.size + BYTES_A_FILE, 0);
  }

  run(task: Task): Promise<Outcome> {
    return new Promise((resolve, reject) => this.#post({ task, resolve, reject }));
  }

  async stop(): Promise<void> {
    await this.#worker?.terminate();
  }

  #post(job: Job): void {
    this.#jobs.push(job);
    this.#worker ??= this.#start();
    this.#worker.postMessage(job.task);
  }

  #start(): Worker {
    // The host's own flags, such as --input-type, may not apply to a worker.
    const worker = new Worker(WORKER_FILE, { execArgv: [], resourceLimits: RESOURCE_LIMITS });
    worker.on("message", (outcome: Outcome) => this.#jobs.shift()?.resolve(outcome));
    worker.on("error", (error: NodeJS.ErrnoException) => {
      this.#worker = undefined;
      const jobs = this.#jobs.splice(0);
      if (error.code?.includes("MODULE_NOT_FOUND")) {
        for (const job of jobs) job.reject(error);
        return;
      }
      jobs.shift()?.resolve(failed(error));
      for (const job of jobs) this.#post(job);
    });
    return worker;
  }
}
