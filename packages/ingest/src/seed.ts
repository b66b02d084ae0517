// A new repo starts from one that has most of its files, and is then updated as if that one had been edited and renamed.
// Every file is still read, and is copied only if its text has the stored hash. So nothing that only the seed has comes along.

import { setImmediate as nextTurn } from "node:timers/promises";
import type { Draft, FileState, Ledger, OtherStore, RepoRecord, StoredLog } from "@vital/model";
import { inBatches, VitalError } from "@vital/model";
import { keys } from "@vital/resolver";
import { changedKeys, shapeOf } from "./changes.ts";
import type { Extractor } from "./extract/extraction-pool.ts";
import { readContent } from "./extract/read-content.ts";
import { isUnfinished, type Outcome, type Task } from "./extract/task.ts";
import { isOutdated } from "./outdated.ts";
import { type Plan, usableState } from "./plan.ts";

/** Few enough that Ctrl-C is soon heard. */
const FILES_A_TURN = 100;

export interface SeedChoice {
  repo: string;
  /** Absent for the store that is being written. */
  store?: string;
}

export interface NewRepo extends Pick<RepoRecord, "source" | "commit"> {
  paths: string[];
}

/** `own` is the store that is being written. */
export type ChooseSeed = (repo: NewRepo, own: Ledger) => Promise<SeedChoice | undefined>;

export async function openSeed(choice: SeedChoice, draft: Draft): Promise<Seed | undefined> {
  const store = choice.store === undefined ? draft : await draft.attach?.(choice.store);
  const records = (await store?.repoRecords()) ?? [];
  const record = records.find(({ name }) => name === choice.repo);
  // It may have been written since it was chosen.
  if (!store || !record || isOutdated(record)) return undefined;
  return new Seed(draft, { from: store, record, records, states: await store.fileStates(record.name) });
}

interface Opened {
  from: Draft | OtherStore;
  record: RepoRecord;
  /** Of all the repos in its store. */
  records: RepoRecord[];
  states: FileState[];
}

export class Seed {
  readonly record: RepoRecord;
  readonly #draft: Draft;
  readonly #opened: Opened;
  #copied: string[] = [];

  constructor(draft: Draft, opened: Opened) {
    this.record = opened.record;
    this.#draft = draft;
    this.#opened = opened;
  }

  get hasCopied(): boolean {
    return this.#copied.length > 0;
  }

  storedLog(): Promise<StoredLog | undefined> {
    return this.#opened.from.storedLog(this.record.name);
  }

  /** Gives each task the seed's file of that path, so that it is parsed only if it differs. */
  offerTo(plan: Plan): Plan {
    const byPath = new Map(this.#opened.states.map((state) => [state.path, state]));
    return { ...plan, tasks: plan.tasks.map((task) => ({ ...task, known: usableState(byPath.get(task.path), task) })) };
  }

  /** Settles most files with no thread and no search for secrets, and leaves the others to `extractor`. */
  async *extract(tasks: Task[], extractor: Extractor): AsyncIterable<[Task, Outcome]> {
    const { redact = true, refused } = this.record;
    const wasRefused = new Set(refused.map(({ path }) => path));
    const others: Task[] = [];
    for (const batch of inBatches(tasks, FILES_A_TURN)) {
      for (const task of batch) {
        // Redacting a text again changes nothing. So a file that equals a redacted text has no secret.
        const mayBeSettled = task.known ? redact || !task.redact : wasRefused.has(task.path);
        const outcome = mayBeSettled ? await readContent({ ...task, redact: false }) : undefined;
        if (outcome && outcome.is !== "read" && !isUnfinished(outcome)) yield [task, outcome];
        // A known file with no stamp would be expected to need no parsing, and get no thread.
        else others.push({ ...task, known: task.known && { ...task.known, stamp: "another file's" } });
      }
      await nextTurn();
    }
    yield* extractor.extract(others);
  }

  /** Gives the paths of those that have a syntax error. */
  async copyFiles(repo: string, states: FileState[]): Promise<string[]> {
    const { name, halfParsed = [] } = this.record;
    await this.#opened.from.copyFiles(name, repo, states);
    if ((await this.#draft.damagedIn(repo)).length > 0) {
      throw new VitalError("failure", `The stored text of "${name}" is damaged.`);
    }
    this.#copied = states.map(({ path }) => path);
    const copied = new Set(this.#copied);
    return halfParsed.filter((path) => copied.has(path));
  }

  /** Copies the resolutions that still hold, once every repo's files are in. Gives the copied files that lack one. */
  async copyResolutions(repo: string, records: RepoRecord[]): Promise<string[]> {
    const { from } = this.#opened;
    // In one store, both repos offer the same packages, which most files read.
    if (!("copyResolutions" in from)) return this.#copied;
    const stale = await this.#changedKeys(repo, records);
    const resolved = new Set(await from.copyResolutions(this.record.name, repo, this.#copied, stale));
    return this.#copied.filter((path) => !resolved.has(path));
  }

  /** As if the seed had lost the other repos of its store, gained those of this one, and had the new repo's files. */
  async #changedKeys(repo: string, records: RepoRecord[]): Promise<string[]> {
    const { record: seed, records: around, states } = this.#opened;
    const now = shapeOf(
      records.find(({ name }) => name === repo),
      await this.#draft.fileStates(repo),
    );
    const others = [...around.filter((other) => other !== seed), ...records.filter(({ name }) => name !== repo)];
    return [
      ...changedKeys(seed.name, shapeOf(seed, states), now),
      ...others.flatMap(({ packages }) => packages).map(({ ecosystem, name }) => keys.providers(ecosystem, name)),
      // A path also leads into a nested repo, which may have other files here under the same name.
      ...(seed.nested?.length ? [keys.links(seed.name)] : []),
    ];
  }
}
