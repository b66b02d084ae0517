import { existsSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Scope } from "@vital/model";
import {
  type Draft,
  type ReadOptions,
  type Snapshot,
  type Store,
  type Verdict,
  VitalError,
  WRITE_WAIT_MS,
  type WriteOptions,
} from "@vital/model";
import { describeDamage, findDamagedTexts } from "@vital/text";
import { aroundCalls } from "./around-calls.ts";
import { compactIfRequested } from "./compaction.ts";
import type { Connection } from "./connection.ts";
import { findDamage } from "./damage.ts";
import { SqliteDraft } from "./draft.ts";
import { explained, missing, Overtaken, REBUILD, sqliteCodeOf } from "./errors.ts";
import { DATABASE_FILE, makePrivate } from "./folder.ts";
import { disguise, migrate } from "./formats.ts";
import { logBytes } from "./log.ts";
import { type Lease, Pool } from "./pool.ts";
import { APPLICATION_ID, FORMAT_VERSION, SCHEMA } from "./schema.ts";
import { SqliteSnapshot } from "./snapshot.ts";

const FIRST_PRIVATE_FORMAT = 4;
const WRITE_RETRY_MS = 50;
const PAUSE_EVERY_MS = 50;
const LONG_LOG = { bytes: 16 * 2 ** 20, waitMs: 1000 };

export const sqliteStoreExists = (folder: string): boolean => existsSync(join(folder, DATABASE_FILE));

/** Touches nothing until it is first used. The first write makes the store. */
export const openSqliteStore = (folder: string): Store => new SqliteStore(folder);

class SqliteStore implements Store {
  readonly #folder: string;
  readonly #pool: Pool;

  constructor(folder: string) {
    this.#folder = folder;
    this.#pool = new Pool(folder);
  }

  async exists(): Promise<boolean> {
    if (!sqliteStoreExists(this.#folder)) return false;
    return twiceIfOvertaken(() =>
      this.#withLease("read", async ({ connection }) => this.#formatOf(connection) !== undefined),
    );
  }

  read<T>(_scope: Scope, work: (snapshot: Snapshot) => Promise<T>, { once }: ReadOptions = {}): Promise<T> {
    if (!once) return twiceIfOvertaken(() => this.#reading(({ connection }) => work(new SqliteSnapshot(connection))));
    // An export prints as it goes, and from outside `work`, so each answer is checked before it is given.
    return this.#reading((lease) =>
      work(aroundCalls(new SqliteSnapshot(lease.connection), (call) => this.#checked(lease, call))),
    );
  }

  examine(): Promise<Verdict> {
    return twiceIfOvertaken(() =>
      this.#reading(async ({ connection }, format): Promise<Verdict> => {
        const fault = findDamage(connection);
        if (fault) return { status: "failed", message: `In ${this.#folder}, ${fault}. ${REBUILD}` };
        const damaged = await findDamagedTexts(new SqliteSnapshot(connection));
        return damaged.length > 0
          ? { status: "failed", message: describeDamage(damaged) }
          : { status: "ok", message: `${this.#folder}, format ${format}, is whole.` };
      }),
    );
  }

  write<T>(work: (draft: Draft) => Promise<T>, { waitMs = WRITE_WAIT_MS }: WriteOptions = {}): Promise<T> {
    return this.#withLease("write", async ({ connection }) => {
      // A store that is not ours to write must be refused before anything in it changes.
      this.#formatOf(connection);
      await beginWriting(connection, waitMs);
      // Asked again, because the writer that went first may have made it or migrated it.
      const format = this.#formatOf(connection);
      // Only once, so that an owner who then shares the store is not overruled.
      if ((format ?? 0) < FIRST_PRIVATE_FORMAT) makePrivate(this.#folder);
      if (format === undefined) connection.exec(SCHEMA);
      else migrate(connection, format);
      const draft = new SqliteDraft(connection);
      const result = await work(withPauses(draft));
      await letSignalsIn();
      draft.finish();
      connection.exec("COMMIT");
      this.#tidy(connection);
      return result;
    });
  }

  async close(): Promise<void> {
    this.#pool.close();
  }

  /**
   * A short log is left to the next writer, or to the last to close. A long one is worth a wait for its readers: on a
   * busy server they always overlap, and it would grow without end.
   */
  #tidy(connection: Connection): void {
    const wasCompacted = ifThereIsRoom(() => compactIfRequested(connection));
    const waitMs = wasCompacted || logBytes(this.#pool.file) > LONG_LOG.bytes ? LONG_LOG.waitMs : 0;
    ifThereIsRoom(() => connection.execImpatiently("PRAGMA wal_checkpoint(TRUNCATE)", waitMs));
  }

  #reading<T>(work: (lease: Lease, format: number) => Promise<T>): Promise<T> {
    return this.#withLease("read", (lease) => {
      lease.connection.exec("BEGIN");
      const format = this.#formatOf(lease.connection);
      if (format === undefined) throw missing(this.#folder);
      disguise(lease.connection, format);
      return work(lease, format);
    });
  }

  async #withLease<T>(use: "read" | "write", work: (lease: Lease) => Promise<T>): Promise<T> {
    let lease: Lease;
    try {
      lease = this.#pool.take(use);
    } catch (error) {
      throw explained(error, this.#folder, false);
    }
    try {
      return await this.#checked(lease, () => work(lease));
    } finally {
      this.#pool.giveBack(lease);
    }
  }

  /** Neither an answer nor an error counts if the file changed under it. */
  async #checked<T>(lease: Lease, work: () => T | Promise<T>): Promise<T> {
    try {
      const result = await work();
      if (!this.#pool.wasOvertaken(lease)) return result;
    } catch (error) {
      if (!this.#pool.wasOvertaken(lease)) throw explained(error, this.#folder, true);
    }
    throw new Overtaken(this.#folder);
  }

  /** Undefined until a first write has finished. Throws if the tables are not ones that this release can use. */
  #formatOf(connection: Connection): number | undefined {
    const [[application, version = 0, tables] = []] = connection.rows<[number, number, number]>(
      "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version",
    );
    if (tables === 0) return undefined;
    if (application !== APPLICATION_ID) {
      throw new VitalError("failure", `${this.#pool.file} is not a Vital store. Name another folder with --store.`);
    }
    if (version < 1 || version > FORMAT_VERSION) {
      throw new VitalError(
        "failure",
        `The store at ${this.#folder} has format ${version}, and this Vital reads up to ${FORMAT_VERSION}. Upgrade Vital, or name another folder with --store.`,
      );
    }
    return version;
  }
}

/** For what follows a write that is published. If the disk is full or the store is busy, the next writer does it. */
function ifThereIsRoom<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!sqliteCodeOf(error)) throw error;
    return undefined;
  }
}

const twiceIfOvertaken = <T>(read: () => Promise<T>): Promise<T> =>
  read().catch((error) => (error instanceof Overtaken ? read() : Promise.reject(error)));

/** Two turns, because the first may end before the event loop has looked for signals. */
async function letSignalsIn(): Promise<void> {
  await nextTurn();
  await nextTurn();
}

/** No call of a draft ever waits, so a listener for Ctrl-C would otherwise not run until the write had ended. */
function withPauses(draft: Draft): Draft {
  let pausedAt = performance.now();
  return aroundCalls(draft, async (call) => {
    const result = await call();
    if (performance.now() - pausedAt < PAUSE_EVERY_MS) return result;
    await nextTurn();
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
      connection.execImpatiently("PRAGMA journal_mode = WAL");
      connection.execImpatiently("BEGIN IMMEDIATE");
      return;
    } catch (error) {
      if (!sqliteCodeOf(error).startsWith("SQLITE_BUSY") || Date.now() > deadline) throw error;
    }
  }
}
