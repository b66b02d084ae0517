import type { Progress } from "@vital/engine";
import { sum } from "@vital/engine/serving";
import { Problem } from "../problem.ts";
import { Helper } from "./helper.ts";
import type { Answer, Job, Setup } from "./messages.ts";

/** A job that is given up may run on for this long, since a new helper takes about as long to start. */
const GRACE_MS = 1000;
const IDLE_MS = 60_000;

interface Turn {
  job: Job;
  signal: AbortSignal | undefined;
  onProgress: ((progress: Progress) => void) | undefined;
  resolve(answer: Answer): void;
  reject(reason: unknown): void;
}

const closing = (): Problem => new Problem("failure", "The server is stopping. Try again once it is back.");

/** Runs jobs in order, on helpers that it starts when they are needed, and ends when they are not. */
export class Pool {
  readonly #setup: Setup;
  readonly #size: number;
  readonly #helpers = new Set<Helper>();
  readonly #idle = new Map<Helper, NodeJS.Timeout>();
  readonly #waiting = new Set<Turn>();
  #isClosed = false;

  /** One that warms up always keeps a helper ready. */
  constructor(setup: Setup, size: number) {
    this.#setup = setup;
    this.#size = size;
    if (setup.warmsUp) this.#rest(this.#start());
  }

  get memory(): number {
    return sum([...this.#helpers].map(({ memory }) => memory));
  }

  /** Rejects with the signal's reason as soon as that is aborted. */
  run(job: Job, { signal, onProgress }: Partial<Pick<Turn, "signal" | "onProgress">> = {}): Promise<Answer> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#isClosed) throw closing();
      const turn = { job, signal, onProgress, resolve, reject };
      signal?.addEventListener("abort", () => {
        this.#waiting.delete(turn);
        reject(signal.reason);
      });
      this.#waiting.add(turn);
      this.#dispatch();
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const { reject } of this.#waiting) reject(closing());
    this.#waiting.clear();
    await Promise.all([...this.#helpers].map((helper) => helper.end()));
  }

  #dispatch(): void {
    for (const turn of this.#waiting) {
      // The last to have worked is the warmest.
      const rested = [...this.#idle.keys()].findLast(({ isAlive }) => isAlive);
      if (!rested && this.#helpers.size >= this.#size) return;
      this.#waiting.delete(turn);
      void this.#work(rested ?? this.#start(), turn);
    }
  }

  async #work(helper: Helper, { job, signal, onProgress, resolve, reject }: Turn): Promise<void> {
    this.#rouse(helper);
    let deadline: NodeJS.Timeout | undefined;
    const giveUp = (): void => {
      deadline = setTimeout(() => helper.end(), GRACE_MS);
    };
    signal?.addEventListener("abort", giveUp);
    await helper.run(job, onProgress).then(resolve, reject);
    signal?.removeEventListener("abort", giveUp);
    clearTimeout(deadline);
    if (helper.isAlive) this.#rest(helper);
    this.#dispatch();
  }

  #start(): Helper {
    const helper = new Helper(this.#setup);
    this.#helpers.add(helper);
    void helper.ended.then(() => {
      this.#rouse(helper);
      this.#helpers.delete(helper);
      this.#dispatch();
    });
    return helper;
  }

  #rest(helper: Helper): void {
    const retire = (): void => {
      const others = [...this.#helpers].filter((other) => other !== helper && other.isAlive);
      if (others.length > 0 || !this.#setup.warmsUp) void helper.end();
    };
    this.#idle.set(helper, setTimeout(retire, IDLE_MS).unref());
  }

  #rouse(helper: Helper): void {
    clearTimeout(this.#idle.get(helper));
    this.#idle.delete(helper);
  }
}
