import { Worker } from "node:worker_threads";
import { messageOf, VitalError } from "@vital/model";
import { HEAP_LIMIT_MB } from "../limits.ts";
import { checkRoomForThread } from "./address-space.ts";
import type { Reply } from "./reply.ts";
import type { Jobs } from "./worker.ts";

/** The build bundles `worker.ts` under this name, beside every other bundle. */
const WORKER_FILE = new URL("./worker.js", import.meta.url);
/** The default range for code takes up to 512 MB of addresses. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 96, maxOldGenerationSizeMb: HEAP_LIMIT_MB, codeRangeSizeMb: 64 };

type Input<Name extends keyof Jobs> = Parameters<Jobs[Name]>[0];
type Result<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

interface Job {
  message: [name: keyof Jobs, input: unknown];
  resolve(result: unknown): void;
  reject(error: unknown): void;
  ifKilled(error: unknown): unknown;
  killAfterMs: number | undefined;
}

/** A worker with its queue. If it dies, a new one takes all but the running job. */
export class Thread {
  /** The size of the jobs that it has yet to do. */
  backlog = 0;
  readonly #jobs: Job[] = [];
  #worker: Worker | undefined;
  #hasStarted = false;
  #watchdog: NodeJS.Timeout | undefined;

  /**
   * `ifKilled` gives the result of a job that ends its worker, or that is still running after `killAfterMs`. Rejects if the
   * worker cannot start, or if the job throws a `VitalError`.
   */
  run<Name extends keyof Jobs, Otherwise>(
    name: Name,
    input: Input<Name>,
    ifKilled: (error: unknown) => Otherwise,
    killAfterMs?: number,
  ): Promise<Result<Name> | Otherwise> {
    return new Promise((resolve, reject) =>
      this.#post({ message: [name, input], resolve, reject, ifKilled, killAfterMs }),
    );
  }

  /** Drops the jobs that are left. */
  async stop(): Promise<void> {
    const worker = this.#worker;
    clearTimeout(this.#watchdog);
    this.#worker = undefined;
    this.#hasStarted = false;
    this.#jobs.length = 0;
    await worker?.terminate();
  }

  #post(job: Job): void {
    this.#jobs.push(job);
    try {
      this.#worker ??= this.#start();
    } catch (error) {
      this.#onWorkerLost(error);
      return;
    }
    this.#worker.postMessage(job.message);
    if (this.#hasStarted && this.#jobs.length === 1) this.#watch();
  }

  #start(): Worker {
    checkRoomForThread();
    // The host's own flags, such as --input-type, may not apply to a worker.
    const worker = new Worker(WORKER_FILE, { execArgv: [], resourceLimits: RESOURCE_LIMITS });
    // A worker that has been replaced may still send events.
    const isCurrent = (): boolean => worker === this.#worker;
    return worker
      .on("message", (reply: Reply | "started") => isCurrent() && this.#receive(reply))
      .on("error", (error) => isCurrent() && this.#onWorkerLost(error))
      .on("exit", (status) => isCurrent() && this.#onWorkerLost(new Error(`it ended with status ${status}`)));
  }

  #receive(reply: Reply | "started"): void {
    if (reply === "started") this.#hasStarted = true;
    else if ("failure" in reply) this.#jobs.shift()?.reject(new VitalError("failure", reply.failure));
    else this.#jobs.shift()?.resolve(reply.result);
    this.#watch();
  }

  #watch(): void {
    clearTimeout(this.#watchdog);
    const ms = this.#jobs[0]?.killAfterMs;
    if (ms !== undefined) this.#watchdog = setTimeout(() => this.#onWorkerLost(new Error("it did not end")), ms);
  }

  #onWorkerLost(cause: unknown): void {
    const [hasStarted, jobs] = [this.#hasStarted, [...this.#jobs]];
    void this.stop();
    // No job caused this. Skipping their files would publish an incomplete graph.
    if (!hasStarted) {
      const message = `A thread could not start (${messageOf(cause)}). Check that memory is free and that "ulimit" allows more threads and open files, or install Vital again.`;
      for (const job of jobs) job.reject(new VitalError("failure", message, { cause }));
      return;
    }
    const running = jobs.shift();
    running?.resolve(running.ifKilled(cause));
    for (const job of jobs) this.#post(job);
  }
}
