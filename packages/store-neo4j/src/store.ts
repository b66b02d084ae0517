import type { Draft, ReadOptions, Scope, Snapshot, Store, Verdict, WriteOptions } from "@vital/model";
import { Connection, type Server } from "./connection.ts";
import { Neo4jDraft } from "./draft.ts";
import { isUnavailable } from "./errors.ts";
import { examine } from "./examine.ts";
import { type Generation, generationOf } from "./generation.ts";
import { Pin } from "./pin.ts";
import { ensureSchema } from "./schema.ts";
import { Neo4jSnapshot } from "./snapshot.ts";
import { collectRetired, undoUnpublished } from "./tidy.ts";
import { Turn } from "./turn.ts";
import { readState, type Workspace } from "./workspace.ts";

export interface Neo4jSettings extends Server {
  workspace: string;
  leaseMs: number;
}

type Reading<T> = (generation: Generation) => Promise<T>;

/** Touches nothing until it is first used. */
export const openNeo4jStore = (settings: Neo4jSettings): Store => new Neo4jStore(settings);

/** Tidying can wait: the next writer does whatever is left. */
const leaveForLater = (): void => {};

/**
 * Neo4j shows each commit at once, even in mid-transaction, so snapshots are made here. Each node is stamped with the
 * generation that bore it and the one that retired it. A writer stages the next generation in batches, which readers
 * pass over until the workspace's head moves to it.
 */
class Neo4jStore implements Store {
  readonly #connection: Connection;
  readonly #url: string;
  readonly #workspace: Workspace;

  constructor({ workspace, leaseMs, ...server }: Neo4jSettings) {
    this.#connection = new Connection(server);
    this.#url = server.url;
    this.#workspace = {
      name: workspace,
      leaseMs,
      run: (cypher, parameters) => this.#connection.run(cypher, parameters),
    };
  }

  async exists(): Promise<boolean> {
    return true;
  }

  read<T>(_scope: Scope, work: (snapshot: Snapshot) => Promise<T>, { once }: ReadOptions = {}): Promise<T> {
    const reading: Reading<T> = (generation) => work(new Neo4jSnapshot(generation));
    return once ? this.#readPinned(reading) : this.#readHead(reading);
  }

  examine(): Promise<Verdict> {
    return this.#readHead(async (generation) =>
      examine(this.#url, this.#workspace.run, generation, new Neo4jSnapshot(generation)),
    );
  }

  async write<T>(work: (draft: Draft) => Promise<T>, { waitMs }: WriteOptions = {}): Promise<T> {
    // A workspace that is not ours to write must be refused before anything changes.
    await readState(this.#workspace);
    await ensureSchema(this.#workspace.run);
    const turn = await Turn.take(this.#workspace, waitMs);
    try {
      await undoUnpublished(turn.staging);
      const draft = new Neo4jDraft(turn.staging);
      const result = await work(draft);
      await draft.finish();
      await turn.publish(draft.repoChanges);
      await collectRetired(turn.staging).catch(leaveForLater);
      return result;
    } catch (error) {
      if (isUnavailable(error)) throw error;
      // Whatever else went wrong for a writer that lost its turn, that is the cause.
      await turn.check();
      await undoUnpublished(turn.staging).catch(leaveForLater);
      throw error;
    } finally {
      await turn.end();
    }
  }

  close(): Promise<void> {
    return this.#connection.close();
  }

  /** Nothing is collected until the head moves, so most reads need no pin, and write nothing. */
  async #readHead<T>(work: Reading<T>): Promise<T> {
    const { name, run } = this.#workspace;
    const { head, format } = await readState(this.#workspace);
    const reading = work(generationOf(run, name, head, format));
    // Even an error may come of nodes that were collected under the read.
    await reading.catch((error) => {
      if (isUnavailable(error)) throw error;
    });
    return (await readState(this.#workspace)).head === head ? reading : this.#readPinned(work);
  }

  async #readPinned<T>(work: Reading<T>): Promise<T> {
    const pin = new Pin(this.#workspace);
    const generation = await pin.place();
    try {
      return await work(generation);
    } finally {
      await pin.lift();
      await this.#collectAfter(generation.at).catch(leaveForLater);
    }
  }

  /** The last reader of an old generation clears it away. */
  async #collectAfter(generation: number): Promise<void> {
    const isOld = (await readState(this.#workspace)).head > generation;
    const turn = isOld ? await Turn.takeIfFree(this.#workspace) : undefined;
    if (turn) await collectRetired(turn.staging).finally(() => turn.end());
  }
}
