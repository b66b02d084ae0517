import type { Draft, ReadOptions, Scope, Snapshot, Store, Verdict, WriteOptions } from "@vital/model";
import { withinScope } from "@vital/model";
import { purgeDeleted, undoUnpublished } from "./cleanup.ts";
import { Connection, type Server } from "./connection.ts";
import { Neo4jDraft } from "./draft.ts";
import { isUnavailable } from "./errors.ts";
import { examine } from "./examine.ts";
import { type Generation, generationOf, scoped } from "./generation.ts";
import { withPinnedHead } from "./pin.ts";
import { ensureSchema } from "./schema.ts";
import { Neo4jSnapshot } from "./snapshot.ts";
import { readState, type Workspace } from "./workspace.ts";
import { WriteLock } from "./write-lock.ts";

export interface Neo4jSettings extends Server {
  workspace: string;
  leaseMs: number;
}

type Reading<T> = (generation: Generation) => Promise<T>;

/** Touches nothing until it is first used. */
export const openNeo4jStore = (settings: Neo4jSettings): Store => new Neo4jStore(settings);

/** Cleanup can wait: the next writer does whatever is left. */
const leaveForLater = (): void => {};

/**
 * Neo4j shows each commit at once, even in mid-transaction, so snapshots are made here. Each node is stamped with the
 * generations that created it (`born`) and deleted it (`retired`). A writer stages the next generation in batches,
 * which readers ignore until the workspace's head moves to it.
 */
class Neo4jStore implements Store {
  readonly #connection: Connection;
  readonly #url: string;
  readonly #workspace: Workspace;

  constructor({ workspace, leaseMs, ...server }: Neo4jSettings) {
    this.#connection = new Connection(server);
    this.#url = server.url;
    this.#workspace = { name: workspace, leaseMs, run: (cypher, values) => this.#connection.run(cypher, values) };
  }

  async exists(): Promise<boolean> {
    return true;
  }

  read<T>(scope: Scope, work: (snapshot: Snapshot) => Promise<T>, { once }: ReadOptions = {}): Promise<T> {
    const reading: Reading<T> = (generation) => work(withinScope(new Neo4jSnapshot(scoped(generation, scope)), scope));
    return once ? withPinnedHead(this.#workspace, reading) : this.#readHead(reading);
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
    const lock = await WriteLock.take(this.#workspace, waitMs);
    try {
      await undoUnpublished(lock.staging);
      const draft = new Neo4jDraft(lock.staging);
      const result = await work(draft);
      await draft.finish();
      await lock.publish(draft.repoChanges);
      await purgeDeleted(lock.staging).catch(leaveForLater);
      return result;
    } catch (error) {
      if (isUnavailable(error)) throw error;
      // If the lock was lost, report that: it is the cause of any other error.
      await lock.check();
      await undoUnpublished(lock.staging).catch(leaveForLater);
      throw error;
    } finally {
      await lock.release();
    }
  }

  close(): Promise<void> {
    return this.#connection.close();
  }

  /** Nothing is purged until the head moves, so most reads need no pin, and write nothing. */
  async #readHead<T>(work: Reading<T>): Promise<T> {
    const { name, run } = this.#workspace;
    const { head } = await readState(this.#workspace);
    const reading = work(generationOf(run, name, head));
    // Even an error may be caused by nodes that were purged during the read.
    await reading.catch((error) => {
      if (isUnavailable(error)) throw error;
    });
    return (await readState(this.#workspace)).head === head ? reading : withPinnedHead(this.#workspace, work);
  }
}
