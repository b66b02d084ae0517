import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isFolderHere } from "@vital/ingest/on-disk";
import { messageOf, type RepoOrigin, VitalError } from "@vital/model";
import { Beacon } from "./beacon.ts";
import { FollowedRepo } from "./followed-repo.ts";
import { type Indexing, Journal, type JournalListeners } from "./journal.ts";
import type { Activity } from "./results.ts";
import { eventLag } from "./subscribe.ts";

/** A refresh starts once the files have been quiet this long, or have kept it waiting that long. */
const DEBOUNCE_MS = { quiet: 60, longest: 1000 };
/** How often to look for repos that others have added, and at those that cannot be watched. */
const POLL_MS = 3000;
const LONGEST_RETRY_MS = 60_000;

type Listed = Pick<RepoOrigin, "name" | "source">;

export interface Refresher extends JournalListeners {
  /** Makes the index if need be. It is run again if the store is deleted. */
  begin: Indexing;
  /** The repos to keep current. Undefined if there is no store. */
  list(): Promise<Listed[] | undefined>;
  refresh(repos: string[]): Indexing;
  /** Of an embedded store. */
  storeFolder?: string;
  onNotice?(message: string): void;
}

const retryTime = (failures: number): number => Date.now() + Math.min(LONGEST_RETRY_MS, 1000 * 2 ** failures);

/** Keeps the repos whose folders are on this machine current, one refresh at a time. It outlives any failure. */
export class Keeper {
  readonly #refresher: Refresher;
  readonly #journal: Journal;
  readonly #followed = new Map<string, FollowedRepo>();
  readonly #events = new EventEmitter().setMaxListeners(0);
  /** The causes of the failures that still stand, by repo; under "", that of the start. */
  readonly #troubles = new Map<string, string>();
  #start: { failures: number; retryAt: number } | undefined = { failures: 0, retryAt: 0 };
  /** Changes are counted, so that a reader can wait for those that came before it, and for no later ones. */
  #noticed = 1;
  #handled = 0;

  constructor(refresher: Refresher) {
    this.#refresher = refresher;
    this.#journal = new Journal(refresher);
  }

  get activity(): Activity {
    const { running, runs } = this.#journal;
    return { watching: [...this.#followed.keys()], running, runs };
  }

  get isStarting(): boolean {
    return this.#start !== undefined;
  }

  get trouble(): string | undefined {
    return [...this.#troubles.values()][0];
  }

  /** Resolves once it has been stopped, and the refresh in hand has ended. */
  async run(signal: AbortSignal): Promise<void> {
    const { storeFolder } = this.#refresher;
    const beacon = storeFolder ? new Beacon(storeFolder, (patience) => this.#currentRepos(patience)) : undefined;
    while (!signal.aborted) {
      const upTo = this.#noticed;
      await this.#follow(await this.#listOrBegin());
      await this.#refreshDue(signal);
      if (this.#followed.size > 0) await beacon?.announce();
      this.#handled = upTo;
      this.#events.emit("handled");
      await this.#nextChange(signal);
    }
    await beacon?.close();
    await Promise.all([...this.#followed.values()].map((repo) => repo.close()));
  }

  /** Waits until every change so far is in the index, or has failed. False if `signal` came first. */
  async caughtUp(signal: AbortSignal): Promise<boolean> {
    if (this.#followed.size > 0) await sleep(eventLag());
    const wanted = this.#noticed;
    while (this.#handled < wanted && !signal.aborted) await once(this.#events, "handled", { signal }).catch(() => {});
    return this.#handled >= wanted;
  }

  /** For changes that came to light in some other way. False if none of the repos is followed. */
  suspect(names: string[]): boolean {
    const repos = names.flatMap((name) => this.#followed.get(name) ?? []);
    for (const repo of repos) repo.isDue = true;
    if (repos.length > 0) this.#notice();
    return repos.length > 0;
  }

  /** For a store that turns out to have been deleted. */
  restart(): void {
    if (!this.#start) this.#notice();
  }

  /** One that is polled may be seconds behind. */
  async #currentRepos(patience: AbortSignal): Promise<string[]> {
    if (!(await this.caughtUp(patience))) return [];
    return [...this.#followed.values()].flatMap((repo) => (repo.isIndexed && !repo.unwatchable ? repo.name : []));
  }

  #notice(): void {
    this.#noticed++;
    this.#events.emit("wake");
  }

  async #nextChange(signal: AbortSignal): Promise<void> {
    if (this.#handled === this.#noticed) {
      const poll = setTimeout(() => this.#events.emit("wake"), POLL_MS);
      await once(this.#events, "wake", { signal }).catch(() => {});
      clearTimeout(poll);
    }
    const deadline = Date.now() + DEBOUNCE_MS.longest;
    for (let seen = this.#handled; seen < this.#noticed && Date.now() < deadline; await sleep(DEBOUNCE_MS.quiet)) {
      seen = this.#noticed;
    }
  }

  async #listOrBegin(): Promise<Listed[]> {
    // While the store cannot be read, the same repos are followed, and their refreshes say why they fail.
    const list = (): Promise<Listed[] | undefined> => this.#refresher.list().catch(() => [...this.#followed.values()]);
    const listed = await list();
    if (!listed) this.#start ??= { failures: 0, retryAt: 0 };
    if (!this.#start || Date.now() < this.#start.retryAt) return listed ?? [];
    const { error } = await this.#journal.record([], this.#refresher.begin);
    const failures = this.#start.failures + 1;
    this.#start = error ? { failures, retryAt: retryTime(failures) } : undefined;
    this.#settle("", error);
    return (await list()) ?? [];
  }

  async #follow(listed: Listed[]): Promise<void> {
    const { storeFolder, onNotice } = this.#refresher;
    const ignored = storeFolder ? [storeFolder] : [];
    const wanted = listed.filter(({ source }) => isFolderHere(source));
    for (const repo of this.#followed.values()) {
      if (wanted.some(({ name, source }) => name === repo.name && source === repo.source)) continue;
      this.#followed.delete(repo.name);
      this.#troubles.delete(repo.name);
      await repo.close();
      onNotice?.(`${repo.source} is no longer watched: it is gone, or has left the index.`);
    }
    for (const repo of wanted.filter(({ name }) => !this.#followed.has(name))) {
      this.#followed.set(repo.name, new FollowedRepo(repo, ignored, () => this.#notice()));
    }
  }

  async #refreshDue(signal: AbortSignal): Promise<void> {
    const all = [...this.#followed.values()];
    const sound = all.filter(({ failures, isDue, unwatchable }) => failures === 0 && (isDue || unwatchable));
    const failing = all.filter(({ failures, isDue, retryAt }) => failures > 0 && (isDue || retryAt <= Date.now()));
    // One that has failed goes alone, so that it cannot hold the others back.
    for (const batch of [sound, ...failing.map((repo) => [repo])]) {
      if (batch.length > 0 && !signal.aborted) await this.#refresh(batch);
    }
  }

  async #refresh(batch: FollowedRepo[]): Promise<void> {
    const { refresh, onNotice } = this.#refresher;
    for (const repo of batch) {
      const wasWatched = !repo.unwatchable;
      await repo.prepare();
      if (wasWatched && repo.unwatchable) onNotice?.(pollingNotice(repo));
    }
    const names = batch.map(({ name }) => name);
    const { error } = await this.#journal.record(names, refresh(names));
    for (const repo of batch) {
      repo.isIndexed = !error;
      repo.failures = error ? repo.failures + 1 : 0;
      repo.retryAt = retryTime(repo.failures);
      this.#settle(repo.name, error);
    }
  }

  #settle(key: string, error: string | null): void {
    if (error) this.#troubles.set(key, error);
    else this.#troubles.delete(key);
  }
}

function pollingNotice({ source, unwatchable }: FollowedRepo): string {
  // An error of Vital's own has its remedy.
  const remedy = unwatchable instanceof VitalError ? "" : " On Linux, raise fs.inotify.max_user_watches.";
  return `Cannot watch ${source} (${messageOf(unwatchable)}), so it is checked every ${POLL_MS / 1000} seconds.${remedy}`;
}
