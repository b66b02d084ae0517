import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isFolderHere } from "@vital/ingest/on-disk";
import { messageOf, VitalError } from "@vital/model";
import type { Activity } from "./results.ts";
import { type IndexTask, type RunListeners, RunLog } from "./run-log.ts";
import { StatusSocket } from "./status-socket.ts";
import { eventDelay } from "./subscribe.ts";
import { type RepoFolder, WatchedRepo } from "./watched-repo.ts";

/** A refresh starts after `quiet` with no change, or after `longest` if changes keep coming. */
const DEBOUNCE_MS = { quiet: 60, longest: 1000 };
/** How often to check for repos that others have added, and to refresh those that cannot be watched. */
const POLL_MS = 3000;
const LONGEST_RETRY_MS = 60_000;

export interface AutoIndexerSettings extends RunListeners {
  /** Builds the first index, if there is none. It is run again if the store is deleted. */
  firstIndex: IndexTask;
  /** The repos to keep up to date. Undefined if there is no store. */
  list(): Promise<RepoFolder[] | undefined>;
  refresh(repos: string[]): IndexTask;
  /** Of an embedded store. */
  storeFolder?: string;
  onNotice?(message: string): void;
}

const retryTime = (failures: number): number => Date.now() + Math.min(LONGEST_RETRY_MS, 1000 * 2 ** failures);

/** Keeps the repos on this machine up to date, one refresh at a time. A refresh that fails is retried. */
export class AutoIndexer {
  readonly #settings: AutoIndexerSettings;
  readonly #log: RunLog;
  readonly #watched = new Map<string, WatchedRepo>();
  readonly #events = new EventEmitter().setMaxListeners(0);
  /** The error of each repo whose last refresh failed. The first index's error is under "". */
  readonly #errors = new Map<string, string>();
  #start: { failures: number; retryAt: number } | undefined = { failures: 0, retryAt: 0 };
  /** Changes are counted, so that a reader can wait for those that came before it, and for no later ones. */
  #changesSeen = 1;
  #changesHandled = 0;

  constructor(settings: AutoIndexerSettings) {
    this.#settings = settings;
    this.#log = new RunLog(settings);
  }

  get activity(): Activity {
    const { running, runs } = this.#log;
    return { watching: [...this.#watched.keys()], running, runs };
  }

  get isStarting(): boolean {
    return this.#start !== undefined;
  }

  get error(): string | undefined {
    return [...this.#errors.values()][0];
  }

  /** Resolves once it has been stopped, and the refresh in progress has ended. */
  async run(signal: AbortSignal): Promise<void> {
    const { storeFolder } = this.#settings;
    const socket = storeFolder ? new StatusSocket(storeFolder, (signal) => this.#upToDateRepos(signal)) : undefined;
    while (!signal.aborted) {
      const upTo = this.#changesSeen;
      await this.#watch(await this.#listOrIndex());
      await this.#refreshChanged(signal);
      if (this.#watched.size > 0) await socket?.announce();
      this.#changesHandled = upTo;
      this.#events.emit("handled");
      await this.#nextChange(signal);
    }
    await socket?.close();
    await Promise.all([...this.#watched.values()].map((repo) => repo.close()));
  }

  /** Waits until every change so far is in the index, or has failed. False if `signal` came first. */
  async waitUntilUpToDate(signal: AbortSignal): Promise<boolean> {
    if (this.#watched.size > 0) await sleep(eventDelay());
    const wanted = this.#changesSeen;
    while (this.#changesHandled < wanted && !signal.aborted)
      await once(this.#events, "handled", { signal }).catch(() => {});
    return this.#changesHandled >= wanted;
  }

  /** For changes that were found without an event. False if none of the repos is watched. */
  markChanged(names: string[]): boolean {
    const repos = names.flatMap((name) => this.#watched.get(name) ?? []);
    for (const repo of repos) repo.needsRefresh = true;
    if (repos.length > 0) this.#recordChange();
    return repos.length > 0;
  }

  /** Call it if the store has been deleted. */
  restart(): void {
    if (!this.#start) this.#recordChange();
  }

  /** Leaves out the repos that are polled, since they may be seconds behind. */
  async #upToDateRepos(signal: AbortSignal): Promise<string[]> {
    if (!(await this.waitUntilUpToDate(signal))) return [];
    return [...this.#watched.values()].flatMap((repo) => (repo.isIndexed && !repo.watchError ? repo.name : []));
  }

  #recordChange(): void {
    this.#changesSeen++;
    this.#events.emit("wake");
  }

  async #nextChange(signal: AbortSignal): Promise<void> {
    if (this.#changesHandled === this.#changesSeen) {
      const poll = setTimeout(() => this.#events.emit("wake"), POLL_MS);
      await once(this.#events, "wake", { signal }).catch(() => {});
      clearTimeout(poll);
    }
    const deadline = Date.now() + DEBOUNCE_MS.longest;
    let seen = this.#changesHandled;
    while (seen < this.#changesSeen && Date.now() < deadline) {
      seen = this.#changesSeen;
      await sleep(DEBOUNCE_MS.quiet);
    }
  }

  async #listOrIndex(): Promise<RepoFolder[]> {
    // While the store cannot be read, the same repos are watched, and their refreshes say why they fail.
    const list = (): Promise<RepoFolder[] | undefined> =>
      this.#settings.list().catch(() => [...this.#watched.values()].map(({ folder }) => folder));
    const listed = await list();
    if (!listed) this.#start ??= { failures: 0, retryAt: 0 };
    if (!this.#start || Date.now() < this.#start.retryAt) return listed ?? [];
    const { error } = await this.#log.record([], this.#settings.firstIndex);
    const failures = this.#start.failures + 1;
    this.#start = error ? { failures, retryAt: retryTime(failures) } : undefined;
    this.#setError("", error);
    return (await list()) ?? [];
  }

  async #watch(listed: RepoFolder[]): Promise<void> {
    const { storeFolder, onNotice } = this.#settings;
    const ignored = storeFolder ? [storeFolder] : [];
    const wanted = listed.filter(({ source }) => isFolderHere(source));
    for (const repo of this.#watched.values()) {
      if (wanted.some(({ name, source }) => name === repo.name && source === repo.source)) continue;
      this.#watched.delete(repo.name);
      this.#errors.delete(repo.name);
      await repo.close();
      // Only the refresh of the repo around a checkout removes that.
      const parent = this.#watched.get(repo.folder.parent ?? "");
      if (parent) parent.needsRefresh = true;
      onNotice?.(`${repo.source} is no longer watched: it was deleted, or removed from the index.`);
    }
    for (const repo of wanted) {
      const watched = this.#watched.get(repo.name);
      if (watched) watched.folder = repo;
      else this.#watched.set(repo.name, new WatchedRepo(repo, ignored, () => this.#recordChange()));
    }
  }

  async #refreshChanged(signal: AbortSignal): Promise<void> {
    const all = [...this.#watched.values()];
    const healthy = all.filter(
      ({ failures, needsRefresh, watchError }) => failures === 0 && (needsRefresh || watchError),
    );
    const failing = all.filter(
      ({ failures, needsRefresh, retryAt }) => failures > 0 && (needsRefresh || retryAt <= Date.now()),
    );
    // A repo that has failed is refreshed alone, so that it cannot fail the others.
    for (const batch of [healthy, ...failing.map((repo) => [repo])]) {
      if (batch.length > 0 && !signal.aborted) await this.#refresh(batch);
    }
  }

  async #refresh(batch: WatchedRepo[]): Promise<void> {
    const { refresh, onNotice } = this.#settings;
    for (const repo of batch) {
      const wasWatched = !repo.watchError;
      await repo.prepare();
      if (wasWatched && repo.watchError) onNotice?.(pollingNotice(repo));
    }
    const names = batch.map(({ name }) => name);
    const { error } = await this.#log.record(names, refresh(names));
    for (const repo of batch) {
      repo.isIndexed = !error;
      repo.failures = error ? repo.failures + 1 : 0;
      repo.retryAt = retryTime(repo.failures);
      this.#setError(repo.name, error);
    }
  }

  #setError(key: string, error: string | null): void {
    if (error) this.#errors.set(key, error);
    else this.#errors.delete(key);
  }
}

function pollingNotice({ source, watchError }: WatchedRepo): string {
  // A VitalError already names its remedy.
  const remedy = watchError instanceof VitalError ? "" : " On Linux, raise fs.inotify.max_user_watches.";
  return `Cannot watch ${source} (${messageOf(watchError)}), so it is checked every ${POLL_MS / 1000} seconds.${remedy}`;
}
