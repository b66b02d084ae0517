import type { Activity, IndexReport, VitalOptions } from "@vital/engine";
import {
  type Environment,
  forOwnProject,
  type Keeper,
  type Keeping,
  keeperFor,
  listRepos,
  openEnvironment,
  parseId,
} from "@vital/engine/serving";
import type { Call } from "./helpers/messages.ts";
import { Pool } from "./helpers/pool.ts";
import { LIMITS } from "./limits.ts";
import { Problem } from "./problem.ts";

/** How long a request waits for the index to catch up, before it is answered with a word that it has not. */
const PATIENCE_MS = 5000;

export interface ServiceSettings {
  version: string;
  options: VitalOptions;
  /** Repos to add. */
  sources: string[];
  /** If not, the store is only read. */
  watch: boolean;
}

/** Only a server that indexes can give a project a store of its own. */
export const withStore = async <T extends ServiceSettings>(settings: T): Promise<T> =>
  settings.watch ? { ...settings, ...(await forOwnProject(settings)) } : settings;

interface Running extends Pick<Keeping, "onRun" | "onNotice"> {
  isRemote: boolean;
  readers: number;
}

/**
 * What both transports serve from. Queries and indexing compute without a pause, so helper processes do them, and this
 * one stays free to shake hands, refuse and cancel.
 */
export class Service {
  readonly environment: Environment;
  readonly #readers: Pool;
  readonly #writer: Pool;
  readonly #keeper: Keeper | undefined;
  readonly #stopper = new AbortController();
  readonly #keeping: Promise<void> | undefined;
  #admitted = 0;

  constructor({ options, sources, watch }: ServiceSettings, { isRemote, readers, onRun, onNotice }: Running) {
    this.environment = openEnvironment(options);
    this.#readers = new Pool({ options, isRemote, warmsUp: true }, readers);
    this.#writer = new Pool({ options, isRemote: false, warmsUp: false }, 1);
    const index: Keeping["index"] = async ({ onProgress, ...request }) =>
      (await this.#writer.run({ operation: "refresh", request }, { onProgress })).value as IndexReport;
    // An index that the shutdown ends has not failed.
    const report: Keeping["onRun"] = (run) => (this.#stopper.signal.aborted ? undefined : onRun?.(run));
    this.#keeper = watch ? keeperFor(this.environment, { sources, index, onRun: report, onNotice }) : undefined;
    this.#keeping = this.#keeper?.run(this.#stopper.signal);
  }

  get activity(): Activity {
    return this.#keeper?.activity ?? { watching: [], running: null, runs: [] };
  }

  get load(): { requests: number; helperMemory: number } {
    return { requests: this.#admitted, helperMemory: this.#readers.memory + this.#writer.memory };
  }

  checkRoom(): void {
    if (this.#admitted < LIMITS.requests) return;
    throw new Problem("busy", `The server has ${LIMITS.requests} requests in hand. Try again in a second.`);
  }

  /** Throws unless there is an index to answer from. */
  async checkReady(): Promise<void> {
    const repos = await listRepos(this.environment);
    if (repos?.length) return;
    const trouble = this.#keeper?.trouble;
    if (trouble) throw new Problem("failure", `There is no index, because making it failed. ${trouble}`);
    if (this.#keeper && (this.#keeper.isStarting || !repos))
      throw new Problem("indexing", stillIndexing(this.activity.running));
    if (!repos) throw new Problem("failure", 'There is no index. Run "vital index PATH".');
  }

  /** Answers from an index that has every change made before the call, or says that it has not. */
  ask(call: Call, cancelled: AbortSignal): Promise<unknown> {
    return this.#admit(cancelled, async (signal, patience) => {
      const keeper = this.#keeper;
      if (!(await this.environment.store.exists())) keeper?.restart();
      const isCurrent = (await keeper?.caughtUp(patience)) ?? true;
      const notices = this.#notices(isCurrent);
      if (notices.length > 0) await this.checkReady();
      const first = await this.#readers.run({ ...call, notices }, { signal });
      // The answer may be the first to hear of an edit.
      const isMended = keeper?.suspect(first.stale.map((id) => parseId(id).repo)) && (await keeper.caughtUp(patience));
      return (isMended ? await this.#readers.run({ ...call, notices: this.#notices(true) }, { signal }) : first).value;
    });
  }

  /** For what shows no code, and so need not wait for the index. */
  askAtOnce(call: Call, cancelled: AbortSignal): Promise<unknown> {
    return this.#admit(cancelled, async (signal) => (await this.#readers.run(call, { signal })).value);
  }

  /** An index that is under way is given up. */
  async close(): Promise<void> {
    this.#stopper.abort();
    await Promise.all([this.#readers.close(), this.#writer.close(), this.#keeping]);
    await this.environment.store.close();
  }

  #notices(isCurrent: boolean): string[] {
    const trouble = this.#keeper?.trouble;
    if (trouble) return [`This may be stale, because the index could not be updated. ${trouble}`];
    return isCurrent ? [] : ["The index is being updated, so this may lack the latest changes. Ask again shortly."];
  }

  async #admit<T>(
    cancelled: AbortSignal,
    work: (signal: AbortSignal, patience: AbortSignal) => Promise<T>,
  ): Promise<T> {
    this.checkRoom();
    cancelled.throwIfAborted();
    const [stopper, patience] = [new AbortController(), new AbortController()];
    const stop = (problem: Problem): void => {
      stopper.abort(problem);
      patience.abort();
    };
    const tooLong = (): void =>
      stop(new Problem("failure", `No answer came in ${LIMITS.seconds} seconds. Ask for less.`));
    const timers = [setTimeout(() => patience.abort(), PATIENCE_MS), setTimeout(tooLong, LIMITS.seconds * 1000)];
    cancelled.addEventListener("abort", () => stop(new Problem("usage", "The request was cancelled.")));
    this.#admitted++;
    try {
      return await work(stopper.signal, patience.signal);
    } finally {
      this.#admitted--;
      for (const timer of timers) clearTimeout(timer);
    }
  }
}

function stillIndexing(running: Activity["running"]): string {
  const progress = running?.progress;
  const state = progress ? ` (${progress.phase} ${progress.repo}: ${progress.done} of ${progress.total} files)` : "";
  return `The first index is being built in the background${state}. Ask again in a few seconds.`;
}
