import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { type Content, type ExtractionPool, type Outcome, readContent, type Task } from "@vital/ingest";
import { hashText, type Progress, placed } from "@vital/model";
import { PARSE_QUEUE, type ParseQueue, pack, unpack } from "./parse-batches.ts";
import type { Lease, RefreshRequests } from "./refresh-requests.ts";

/** About half a second of parsing. */
const CHARACTERS_A_BATCH = 400_000;
const POLL_MS = 50;

interface ParseBatch {
  id: string;
  files: number;
}

const keyOf = ({ repo, path, language, redact, marks }: Task, { hash }: Content): string =>
  JSON.stringify([repo, path, language, redact, marks, hash]);

const read = (task: Task): Promise<Content | Outcome> =>
  readContent(task).catch((error) => Promise.reject(placed(`${task.repo}/${task.path}`, error)));

/** Has every worker parse one repo's files, and hands their facts to the write. What is missing is parsed here. */
export class DistributedExtraction {
  readonly #queue: ParseQueue;
  readonly #pool: ExtractionPool;
  readonly #requests: RefreshRequests;
  readonly #lease: Lease;
  readonly #batches: ParseBatch[] = [];
  /** Where each file's outcome is, by its content. */
  readonly #places = new Map<string, { batch: string; index: number }>();
  /** Files are asked for in the order that they were queued, so one batch at a time is held in memory. */
  #loaded: { batch: string; outcomes: Outcome[] } | undefined;

  constructor(queue: ParseQueue, pool: ExtractionPool, requests: RefreshRequests, lease: Lease) {
    this.#queue = queue;
    this.#pool = pool;
    this.#requests = requests;
    this.#lease = lease;
  }

  async prepare(tasks: Task[], onProgress: (progress: Progress) => void): Promise<void> {
    await this.#addBatches(tasks);
    let done = 0;
    for (const { id, files } of this.#batches) {
      // A job is removed when it ends, whether it succeeded or not.
      while ((await this.#queue.getJobState(id)) !== "unknown") await sleep(POLL_MS);
      done += files;
      onProgress({ repo: tasks[0]?.repo ?? "", phase: "parsing", done, total: this.#places.size });
    }
  }

  async *extract(tasks: Task[]): AsyncIterable<[Task, Outcome]> {
    const missing: Task[] = [];
    for (const task of tasks) {
      await nextTurn();
      // Read again, because a working tree may have changed while the write waited for its turn.
      const content = task.content ?? (await read(task));
      const outcome = content.is === "read" ? await this.#outcomeOf(task, content) : content;
      if (outcome) yield [task, outcome];
      else missing.push(task);
    }
    yield* this.#pool.extract(missing);
  }

  async #addBatches(tasks: Task[]): Promise<void> {
    const batch: [Task, Content][] = [];
    let characters = 0;
    for (const task of tasks) {
      // The job's lock is renewed by a timer.
      await nextTurn();
      const content = await read(task);
      if (content.is !== "read") continue;
      batch.push([task, content]);
      characters += content.text.length;
      if (characters < CHARACTERS_A_BATCH) continue;
      await this.#add(batch.splice(0));
      characters = 0;
    }
    if (batch.length > 0) await this.#add(batch);
  }

  /** Named by its content, so that a later attempt finds what an earlier one had parsed. */
  async #add(files: [Task, Content][]): Promise<void> {
    const keys = files.map(([task, content]) => keyOf(task, content));
    const id = `batch-${hashText([PARSE_QUEUE, ...keys].join())}`;
    for (const [index, key] of keys.entries()) this.#places.set(key, { batch: id, index });
    this.#batches.push({ id, files: files.length });
    const packed = await pack(files.map(([task, content]) => ({ ...task, content })));
    if (!(await this.#lease.addBatch(id, packed))) return;
    const job = { repo: this.#lease.refresh.request.name, batch: id };
    await this.#queue.add("parse", job, { jobId: id, removeOnComplete: true, removeOnFail: true });
  }

  async #outcomeOf(task: Task, content: Content): Promise<Outcome | undefined> {
    const place = this.#places.get(keyOf(task, content));
    if (!place) return undefined;
    if (this.#loaded?.batch !== place.batch) {
      const packed = await this.#requests.readBatch({ repo: task.repo, batch: place.batch }, "outcomes");
      this.#loaded = { batch: place.batch, outcomes: packed ? await unpack<Outcome>(packed) : [] };
    }
    const outcome = this.#loaded.outcomes[place.index];
    if (outcome?.is !== "extracted") return outcome;
    return { ...outcome, file: { ...outcome.file, stamp: task.stamp, dirty: content.dirty } };
  }
}
