import { Worker } from "node:worker_threads";
import { messageOf, VitalError } from "@vital/model";
import type { Jobs } from "./worker.ts";

/** The build bundles `worker.ts` under this name, beside every other bundle. */
const WORKER_FILE = new URL("./worker.js", import.meta.url);
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 96, maxOldGenerationSizeMb: 2048 };

type Input<Name extends keyof Jobs> = Parameters<Jobs[Name]>[0];
type Result<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

interface Job {
  message: [name: keyof Jobs, input: unknown];
  resolve(result: unknown): void;
  reject(error: unknown): void;
  ifKilled(error: unknown): unknown;
}

/** A worker with its queue. If it dies, a new one takes all but the job in hand. */
export class Thread {
  /** The size of the jobs that it has yet to do. */
  backlog = 0;
  readonly #jobs: Job[] = [];
  #worker: Worker | undefined;

  /** `ifKilled` gives the result of a job that ends its worker. */
  run<Name extends keyof Jobs, Otherwise>(
    name: Name,
    input: Input<Name>,
    ifKilled: (error: unknown) => Otherwise,
  ): Promise<Result<Name> | Otherwise> {
    return new Promise((resolve, reject) => this.#post({ message: [name, input], resolve, reject, ifKilled }));
  }

  async stop(): Promise<void> {
    await this.#worker?.terminate();
  }

  #post(job: Job): void {
    this.#jobs.push(job);
    this.#worker ??= this.#start();
    this.#worker.postMessage(job.message);
  }

  #start(): Worker {
    // The host's own flags, such as --input-type, may not apply to a worker.
    const worker = new Worker(WORKER_FILE, { execArgv: [], resourceLimits: RESOURCE_LIMITS });
    let hasStarted = false;
    worker.on("message", (result: unknown) => {
      if (hasStarted) this.#jobs.shift()?.resolve(result);
      hasStarted = true;
    });
    worker.on("error", (error: Error) => {
      this.#worker = undefined;
      const jobs = this.#jobs.splice(0);
      // Then no job is to blame, and to refuse their files would publish a graph without them.
      if (!hasStarted) {
        const message = `A thread could not start (${messageOf(error)}). Check that memory is free, or install Vital again.`;
        for (const job of jobs) job.reject(new VitalError("failure", message, { cause: error }));
        return;
      }
      const inHand = jobs.shift();
      inHand?.resolve(inHand.ifKilled(error));
      for (const job of jobs) this.#post(job);
    });
    return worker;
  }
}
