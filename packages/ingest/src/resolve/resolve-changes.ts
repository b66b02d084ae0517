import {
  type Draft,
  distinctFiles,
  type FileRef,
  getOrCreate,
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
import { RequestLinker } from "./link-requests.ts";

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
  earlier: RepoRecord[],
  threads: ThreadPool,
  onProgress: (progress: Progress) => void,
): Promise<void> {
  const readers = await draft.readersOf(changes.flatMap(({ changedKeys }) => changedKeys));
  const parsed = changes.flatMap(({ repo, parsed }) => parsed.map((path) => ({ repo, path })));
  const records = await draft.repoRecords();
  // After the readers are found: a new repo changes all its keys, and the copied files have read those.
  const copied: FileRef[][] = [];
  for (const { repo, seed } of changes) {
    if (seed) copied.push((await seed.copyResolutions(repo, records)).map((path) => ({ repo, path })));
  }
  const linker = new RequestLinker(draft);
  for (const { repo, gone = [] } of changes) for (const path of gone) linker.note({ repo, path });
  const requesters = new Map<string, Resolution[]>();
  const resolve = async (files: FileRef[]): Promise<void> => {
    for await (const [repo, resolutions] of resolveFiles(files, draft, records, threads, onProgress)) {
      for (const { path, traffic } of resolutions) linker.note({ repo, path }, traffic);
      getOrCreate(requesters, repo, () => []).push(...resolutions.filter(hasRequests));
      await draft.putResolutions(
        repo,
        resolutions.filter((resolution) => !hasRequests(resolution)),
      );
    }
  };
  await resolve(distinctFiles([...parsed, ...copied.flat(), ...readers]));
  await resolve(await linker.link(earlier, records));
  for (const [repo, resolutions] of requesters) {
    for (const batch of inBatches(resolutions, FILES_A_WRITE))
      await draft.putResolutions(
        repo,
        batch.map((resolution) => ({ ...resolution, edges: linker.edgesOf(repo, resolution) })),
      );
  }
  for (const part of ["wiring", "requests"] as const) await draft.putTraffic(part, await linker.changes(part));
}

const hasRequests = ({ traffic }: Resolution): boolean => traffic !== undefined && traffic.requests.length > 0;

/** Gives batches that are worth a write each. */
async function* resolveFiles(
  stale: FileRef[],
  draft: Draft,
  records: RepoRecord[],
  threads: ThreadPool,
  onProgress: (progress: Progress) => void,
): AsyncIterable<[repo: string, resolutions: Resolution[]]> {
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
      yield [repo, unwritten.splice(0)];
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
