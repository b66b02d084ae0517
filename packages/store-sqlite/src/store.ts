import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep, setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { Draft, ReadOptions, Scope, Snapshot, Store, Verdict, WriteOptions } from "@vital/model";
import { ALL_REPOS, WRITE_WAIT_MS, withinScope } from "@vital/model";
import { describeDamage, findDamagedTexts } from "@vital/text";
import { aroundCalls } from "./around-calls.ts";
import { compactIfRequested } from "./compaction.ts";
import type { Connection } from "./connection.ts";
import { ConnectionPool, type PooledConnection } from "./connection-pool.ts";
import { findDamage } from "./damage.ts";
import { SqliteDraft } from "./draft.ts";
import { ChangedDuringRead, missing, REBUILD, sqliteCodeOf, withRemedy } from "./errors.ts";
import { DATABASE_FILE, makePrivate, reasonNotToWrite } from "./folder.ts";
import { MigratedCopy } from "./migrated-copy.ts";
import { formatOf, migrate } from "./migration.ts";
import { AttachedStores } from "./other-stores.ts";
import { FORMAT_VERSION, SCHEMA } from "./schema.ts";
import { SearchIndex } from "./search-index.ts";
import { SqliteSnapshot } from "./snapshot.ts";
import { walBytes } from "./wal.ts";

/** How long a reader waits to migrate the store, before it reads a copy instead. */
const MIGRATION_WAIT_MS = 5000;
const WRITE_RETRY_MS = 50;
const PAUSE_EVERY_MS = 50;
const LONG_LOG = { bytes: 16 * 2 ** 20, waitMs: 1000 };

export const sqliteStoreExists = (folder: string): boolean => existsSync(join(folder, DATABASE_FILE));

/** Touches nothing until it is first used. The first write makes the store. */
export const openSqliteStore = (folder: string): Store => new SqliteStore(folder);

class SqliteStore implements Store {
  readonly #folder: string;
  readonly #pool: ConnectionPool;
  #copy: MigratedCopy | undefined;

  constructor(folder: string) {
    this.#folder = folder;
    this.#pool = new ConnectionPool(folder);
  }

  async exists(): Promise<boolean> {
    if (!sqliteStoreExists(this.#folder)) return false;
    return retryIfChanged(() =>
      this.#withConnection("read", async ({ connection }) => formatOf(connection, this.#folder) !== undefined),
    );
  }

  async read<T>(scope: Scope, work: (snapshot: Snapshot) => Promise<T>, options: ReadOptions = {}): Promise<T> {
    if (!options.keepFormat) await this.#migrateForReader();
    const attempt = (): Promise<T> =>
      this.#reading(async (pooled, format) => {
        const isReadable = format === FORMAT_VERSION || options.keepFormat;
        const connection = isReadable ? pooled.connection : await this.#migratedCopy();
        const snapshot = withinScope(new SqliteSnapshot(connection, scope), scope);
        // An export prints as it goes, and from outside `work`, so each answer is checked before it is given.
        return work(options.once ? aroundCalls(snapshot, (call) => this.#checked(pooled, call)) : snapshot);
      });
    return options.once ? attempt() : retryIfChanged(attempt);
  }

  /** It needs no migration: it reads only columns that every format has. */
  examine(): Promise<Verdict> {
    return retryIfChanged(() =>
      this.#reading(async ({ connection }, format): Promise<Verdict> => {
        const fault = findDamage(connection);
        if (fault) return { status: "failed", message: `In ${this.#folder}, ${fault}. ${REBUILD}` };
        const damaged = await findDamagedTexts(new SqliteSnapshot(connection, ALL_REPOS));
        return damaged.length > 0
          ? { status: "failed", message: describeDamage(damaged) }
          : { status: "ok", message: `${this.#folder}, format ${format}, is whole.` };
      }),
    );
  }

  write<T>(work: (draft: Draft) => Promise<T>, { waitMs = WRITE_WAIT_MS }: WriteOptions = {}): Promise<T> {
    return this.#withConnection("write", async ({ connection }) => {
      await this.#migrate(connection, waitMs);
      await beginWriting(connection, waitMs);
      if (formatOf(connection, this.#folder) === undefined) {
        makePrivate(this.#folder);
        connection.exec(SCHEMA);
      }
      const search = new SearchIndex(connection);
      const attached = new AttachedStores(connection, search);
      let result: T;
      try {
        result = await work(withPauses(new SqliteDraft(connection, search, attached)));
        await handlePendingSignals();
        search.finish();
        connection.exec("COMMIT");
      } finally {
        unlessDatabaseFails(() => attached.close());
      }
      this.#afterCommit(connection);
      return result;
    });
  }

  async close(): Promise<void> {
    this.#pool.close();
    this.#copy?.connection.close();
    this.#copy?.delete();
    this.#copy = undefined;
  }

  /** In a transaction of its own, so that readers need not wait for a long write. Throws if the format is refused. */
  async #migrate(connection: Connection, waitMs: number): Promise<void> {
    const isOld = (): boolean => (formatOf(connection, this.#folder) ?? FORMAT_VERSION) < FORMAT_VERSION;
    if (!isOld()) return;
    await beginWriting(connection, waitMs);
    // Another process may have migrated it while this one waited.
    if (isOld()) {
      makePrivate(this.#folder);
      migrate(connection);
    }
    connection.exec("COMMIT");
  }

  /** If the store is read-only, another user's, locked or on a full disk, it stays as it is, and a copy is read. */
  async #migrateForReader(): Promise<void> {
    const format = await retryIfChanged(() => this.#reading(async (_, found) => found));
    if (format === FORMAT_VERSION || this.#copy || reasonNotToWrite(this.#folder)) return;
    const migration = this.#withConnection("write", ({ connection }) => this.#migrate(connection, MIGRATION_WAIT_MS));
    await migration.catch(() => {});
  }

  /** A copy that is replaced is not closed, since reads may still use it. The driver closes it when they drop it. */
  #migratedCopy(): Promise<Connection> {
    return this.#withConnection("read", async ({ connection }) => {
      const stamp = this.#pool.stamp();
      if (this.#copy?.stamp !== stamp) this.#copy = new MigratedCopy(connection, this.#folder, stamp);
      return this.#copy.connection;
    });
  }

  /**
   * A short log is left to the next writer, or to the last to close. A long one is worth a wait for its readers: on a
   * busy server they always overlap, and it would grow without end.
   */
  #afterCommit(connection: Connection): void {
    const wasCompacted = unlessDatabaseFails(() => compactIfRequested(connection));
    const waitMs = wasCompacted || walBytes(this.#pool.file) > LONG_LOG.bytes ? LONG_LOG.waitMs : 0;
    unlessDatabaseFails(() => connection.execWithTimeout("PRAGMA wal_checkpoint(TRUNCATE)", waitMs));
  }

  #reading<T>(work: (pooled: PooledConnection, format: number) => Promise<T>): Promise<T> {
    return this.#withConnection("read", (pooled) => {
      pooled.connection.exec("BEGIN");
      const format = formatOf(pooled.connection, this.#folder);
      if (format === undefined) throw missing(this.#folder);
      return work(pooled, format);
    });
  }

  async #withConnection<T>(use: "read" | "write", work: (pooled: PooledConnection) => Promise<T>): Promise<T> {
    let pooled: PooledConnection;
    try {
      pooled = this.#pool.acquire(use);
    } catch (error) {
      throw withRemedy(error, this.#folder, false);
    }
    try {
      return await this.#checked(pooled, () => work(pooled));
    } finally {
      this.#pool.release(pooled);
    }
  }

  /** Neither an answer nor an error counts if the file changed under it. */
  async #checked<T>(pooled: PooledConnection, work: () => T | Promise<T>): Promise<T> {
    try {
      const result = await work();
      if (!this.#pool.hasChangedUnder(pooled)) return result;
    } catch (error) {
      if (!this.#pool.hasChangedUnder(pooled)) throw withRemedy(error, this.#folder, true);
    }
    throw new ChangedDuringRead(this.#folder);
  }
}

/** For cleanup after a commit. If the disk is full or the store is busy, the next writer does it. */
function unlessDatabaseFails<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!sqliteCodeOf(error)) throw error;
    return undefined;
  }
}

const retryIfChanged = <T>(read: () => Promise<T>): Promise<T> =>
  read().catch((error) => (error instanceof ChangedDuringRead ? read() : Promise.reject(error)));

/** Yields twice, because the first time may end before the event loop has polled for signals. */
async function handlePendingSignals(): Promise<void> {
  await yieldToEventLoop();
  await yieldToEventLoop();
}

/** No call of a draft ever waits, so a listener for Ctrl-C would otherwise not run until the write had ended. */
function withPauses(draft: Draft): Draft {
  let pausedAt = performance.now();
  return aroundCalls(draft, async (call) => {
    const result = await call();
    if (performance.now() - pausedAt < PAUSE_EVERY_MS) return result;
    await yieldToEventLoop();
    pausedAt = performance.now();
    return result;
  });
}

/** Waits without blocking, because the writer in the way may be in this very process. */
async function beginWriting(connection: Connection, waitMs: number): Promise<void> {
  // What is deleted is overwritten with zeros.
  connection.exec("PRAGMA secure_delete = ON");
  for (const deadline = Date.now() + waitMs; ; await sleep(WRITE_RETRY_MS)) {
    try {
      connection.execWithTimeout("PRAGMA journal_mode = WAL");
      connection.execWithTimeout("BEGIN IMMEDIATE");
      return;
    } catch (error) {
      if (!sqliteCodeOf(error).startsWith("SQLITE_BUSY") || Date.now() > deadline) throw error;
    }
  }
}
