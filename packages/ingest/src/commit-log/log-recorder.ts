import { isGitUrl, shallowCommits } from "@vital/git";
import { EXTRACTOR_VERSION } from "@vital/languages/version";
import { type Draft, hashText, type StoredLog } from "@vital/model";
import type { ScannedRepo } from "../scan-repos.ts";
import type { Seed } from "../seed.ts";
import { readLog } from "./read-log.ts";

/** Brings repos' commit logs up to date in one write. git reads them one at a time, while files are parsed and resolved. */
export class LogRecorder {
  readonly #draft: Draft;
  readonly #logs = new Map<string, StoredLog | null>();
  #reading = Promise.resolve();
  #isStopped = false;

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  /** Does not wait for git. Unless `changesOnly`, the stored log is checked for damage. */
  async start({ repo, tree, found }: ScannedRepo, changesOnly: boolean, seed?: Seed): Promise<void> {
    const { name, source, excludes } = repo;
    const { commit, prefix } = found;
    const storedStamp = await this.#draft.logStamp(name);
    if (!commit) {
      if (storedStamp !== undefined) this.#logs.set(name, null);
      return;
    }
    // The clone in which a folder's `ref` is checked out has no history.
    const folder = isGitUrl(source) ? tree.root : source;
    const shallow = await shallowCommits(folder);
    const settingsIn = (place: string): string =>
      hashText(JSON.stringify([EXTRACTOR_VERSION, place, prefix, excludes, shallow]));
    const settings = settingsIn(source);
    const stamp = `${settings}:${commit}`;
    if (changesOnly && storedStamp === stamp) return;
    const own = storedStamp?.startsWith(settings) ? await this.#draft.storedLog(name) : undefined;
    if (own?.stamp === stamp) return;
    const seeded = await seed?.storedLog();
    const earlier = seed && seeded?.stamp.startsWith(settingsIn(seed.record.source)) ? seeded : own;
    this.#reading = this.#reading.then(async () => {
      if (this.#isStopped) return;
      // An index can do without a log, and the next one tries again. The old log may hold what is now excluded.
      this.#logs.set(
        name,
        await readLog({ folder, prefix, commit, excludes, shallow }, stamp, earlier).catch(() => null),
      );
    });
  }

  async record(): Promise<void> {
    await this.#reading;
    for (const [repo, log] of this.#logs) await this.#draft.putLog(repo, log);
  }

  /** Starts no more reading, and waits for git to leave the clone that it is in. */
  stop(): Promise<void> {
    this.#isStopped = true;
    return this.#reading;
  }
}
