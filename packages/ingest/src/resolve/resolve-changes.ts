import {
  type Draft,
  distinctFiles,
  groupBy,
  inBatches,
  type Progress,
  type RepoRecord,
  type Resolution,
} from "@vital/model";
import type { Change } from "../apply-plan.ts";
import { distribute } from "../threads/distribute.ts";
import type { Thread } from "../threads/thread.ts";
import { mostThreads, type ThreadPool } from "../threads/thread-pool.ts";
import { SuppliedCatalog } from "./catalog.ts";

const FILES_A_BATCH = 25;
const FILES_A_WRITE = 75;
const FILES_AHEAD_A_WORKER = 100;
/** Resolving fewer takes less time than sending a thread the surfaces that it needs. */
const FILES_A_THREAD = 150;
/** Each holds a catalog of its own, and the main thread can store no faster than this many resolve. */
const MOST_THREADS = 3;

/** Resolves the parsed files and the readers of changed keys. A first index is the same, from nothing. */
export async function resolveChanges(
  draft: Draft,
  changes: Change[],
  threads: ThreadPool,
  onProgress: (progress: Progress) => void,
): Promise<void> {
  const readers = await draft.readersOf(changes.flatMap(({ changedKeys }) => changedKeys));
  const parsed = changes.flatMap(({ repo, parsed }) => parsed.map((path) => ({ repo, path })));
  const stale = distinctFiles([...parsed, ...readers]);
  const records = await draft.repoRecords();
  for (const [repo, files] of groupBy(stale, (file) => file.repo)) {
    // A catalog for each repo, so that memory follows the largest and not the workspace.
    const resolver = new RepoResolver(repo, draft, records);
    const paths = files.map(({ path }) => path).sort();
    const worthwhile = Math.min(Math.floor(paths.length / FILES_A_THREAD), MOST_THREADS, mostThreads());
    const batches = distribute(inBatches(paths, FILES_A_BATCH), {
      workers: threads.workers(worthwhile - 1),
      maxBacklog: FILES_AHEAD_A_WORKER,
      sizeOf: (batch) => batch.length,
      send: (batch, worker) => resolver.send(batch, worker),
      runOnMain: (batch) => resolver.resolve(batch),
    });
    const unwritten: Resolution[] = [];
    let done = 0;
    for await (const [batch, resolutions] of batches) {
      const leftOut = batch.filter((path) => !resolutions.some((resolution) => resolution.path === path));
      unwritten.push(...resolutions, ...(await resolver.resolve(leftOut)));
      done += batch.length;
      if (unwritten.length < FILES_A_WRITE && done < paths.length) continue;
      await draft.putResolutions(repo, unwritten.splice(0));
      onProgress({ repo, phase: "resolving", done, total: paths.length });
    }
  }
}

/** Reads from the store what resolution reaches, and passes that on to the workers. */
class RepoResolver {
  readonly #repo: string;
  readonly #draft: Draft;
  readonly #records: RepoRecord[];
  readonly #catalog: SuppliedCatalog;
  /** How many of the supplies each worker has. */
  readonly #sent = new Map<Thread, number>();

  constructor(repo: string, draft: Draft, records: RepoRecord[]) {
    this.#repo = repo;
    this.#draft = draft;
    this.#records = records;
    this.#catalog = new SuppliedCatalog(records);
  }

  async resolve(paths: string[]): Promise<Resolution[]> {
    const resolutions: Resolution[] = [];
    for (const [path, body] of paths.length > 0 ? await this.#draft.references(this.#repo, paths) : []) {
      resolutions.push(await this.#catalog.resolveFrom(this.#draft, { repo: this.#repo, path }, body));
    }
    return resolutions;
  }

  async send(paths: string[], worker: Thread): Promise<{ result: Promise<Resolution[]> }> {
    // So that even the first batch has what most of the repo's files need.
    if (this.#catalog.supplies.length === 0) await this.resolve(paths.slice(-1));
    const sent = this.#sent.get(worker);
    const batch = {
      repo: this.#repo,
      records: sent === undefined ? this.#records : undefined,
      supplies: this.#catalog.supplies.slice(sent),
      references: await this.#draft.references(this.#repo, paths),
    };
    this.#sent.set(worker, this.#catalog.supplies.length);
    // What a worker leaves out is resolved here, so one that cannot start costs only time.
    return { result: worker.run("resolveBatch", batch, () => []).catch(() => []) };
  }
}
