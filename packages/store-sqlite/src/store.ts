import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, type Draft, type Snapshot, type Store, type Verdict, VitalError, WRITE_WAIT_MS } from "@vital/model";
import { Connection } from "./connection.ts";
import { findDamage } from "./damage.ts";
import { SqliteDraft } from "./draft.ts";
import { explained, REBUILD } from "./errors.ts";
import { disguise, migrate } from "./formats.ts";
import { APPLICATION_ID, FORMAT_VERSION, SCHEMA } from "./schema.ts";
import { SqliteSnapshot } from "./snapshot.ts";

const DATABASE_FILE = "vital.db";

const WRITE_RETRY_MS = 50;
const LONG_LOG = { bytes: 16 * 2 ** 20, waitMs: 1000 };

export const sqliteStoreExists = (folder: string): boolean => existsSync(join(folder, DATABASE_FILE));

/** Touches nothing until it is first used. The first write makes the store. */
export const openSqliteStore = (folder: string): Store => new SqliteStore(folder);

class SqliteStore implements Store {
  readonly #folder: string;
  /** Each transaction has a connection to itself, so that calls may overlap. */
  readonly #idle: { connection: Connection; file: string | undefined }[] = [];

  constructor(folder: string) {
    this.#folder = folder;
  }

  async exists(): Promise<boolean> {
    if (!sqliteStoreExists(this.#folder)) return false;
    return this.#withConnection(false, async (connection) => this.#formatOf(connection) !== undefined);
  }

  read<T>(work: (snapshot: Snapshot) => Promise<T>): Promise<T> {
    return this.#reading((connection) => work(new SqliteSnapshot(connection)));
  }

  examine(): Promise<Verdict> {
    return this.#reading(async (connection, format) => {
      const fault = findDamage(connection);
      return fault
        ? { status: "failed", message: `In ${this.#folder}, ${fault}. ${REBUILD}` }
        : { status: "ok", message: `${this.#folder}, format ${format}, is whole.` };
    });
  }

  write<T>(work: (draft: Draft) => Promise<T>): Promise<T> {
    return this.#withConnection(true, async (connection) => {
      // A store that is not ours to write must be refused before anything in it changes.
      this.#formatOf(connection);
      await beginWriting(connection);
      // Asked again, because the writer that went first may have made it or migrated it.
      const format = this.#formatOf(connection);
      if (format === undefined) connection.exec(SCHEMA);
      else migrate(connection, format);
      const draft = new SqliteDraft(connection);
      const result = await work(draft);
      draft.finish();
      connection.exec("COMMIT");
      this.#foldLogIn(connection);
      return result;
    });
  }

  async close(): Promise<void> {
    for (const { connection } of this.#idle.splice(0)) connection.close();
  }

  /**
   * A short log is left to the next writer, or to the last to close. A long one is worth a wait for its readers: on a
   * busy server they always overlap, and it would grow without end.
   */
  #foldLogIn(connection: Connection): void {
    const bytes = statSync(join(this.#folder, `${DATABASE_FILE}-wal`), { throwIfNoEntry: false })?.size ?? 0;
    connection.execImpatiently("PRAGMA wal_checkpoint(TRUNCATE)", bytes > LONG_LOG.bytes ? LONG_LOG.waitMs : 0);
  }

  #reading<T>(work: (connection: Connection, format: number) => Promise<T>): Promise<T> {
    return this.#withConnection(false, (connection) => {
      connection.exec("BEGIN");
      const format = this.#formatOf(connection);
      if (format === undefined) throw this.#missing();
      disguise(connection, format);
      return work(connection, format);
    });
  }

  async #withConnection<T>(creates: boolean, work: (connection: Connection) => Promise<T>): Promise<T> {
    let connection: Connection | undefined;
    let file: string | undefined;
    try {
      connection = this.#reuse() ?? this.#connect(creates);
      file = this.#identity();
      return await work(connection);
    } catch (error) {
      throw explained(error, this.#folder, connection !== undefined);
    } finally {
      connection?.rollBack();
      if (connection) this.#idle.push({ connection, file });
    }
  }

  /** A connection outlives a file that is deleted, as by `git clean`, and would go on answering from it. */
  #reuse(): Connection | undefined {
    const idle = this.#idle.pop();
    if (!idle || idle.file === this.#identity()) return idle?.connection;
    idle.connection.close();
    return this.#reuse();
  }

  /** No other file can take the inode while a connection holds this one open. */
  #identity(): string | undefined {
    return statSync(join(this.#folder, DATABASE_FILE), { throwIfNoEntry: false, bigint: true })?.ino.toString();
  }

  #connect(creates: boolean): Connection {
    if (!sqliteStoreExists(this.#folder)) {
      if (!creates) throw this.#missing();
      mkdirSync(this.#folder, { recursive: true });
      // A folder with files of the user's in it must not be hidden from git.
      if (readdirSync(this.#folder).length === 0) writeFileSync(join(this.#folder, ".gitignore"), "*\n");
    }
    return new Connection(join(this.#folder, DATABASE_FILE));
  }

  /** Undefined until a first write has finished. Throws if the tables are not ones that this release can use. */
  #formatOf(connection: Connection): number | undefined {
    const [[application, version = 0, tables] = []] = connection.rows<[number, number, number]>(
      "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version",
    );
    if (tables === 0) return undefined;
    if (application !== APPLICATION_ID) {
      throw new VitalError(
        "failure",
        `${join(this.#folder, DATABASE_FILE)} is not a Vital store. Name another folder with --store.`,
      );
    }
    if (version < 1 || version > FORMAT_VERSION) {
      throw new VitalError(
        "failure",
        `The store at ${this.#folder} has format ${version}, and this Vital reads up to ${FORMAT_VERSION}. Upgrade Vital, or name another folder with --store.`,
      );
    }
    return version;
  }

  #missing(): VitalError {
    return new VitalError(
      "failure",
      `There is no index at ${this.#folder}. Run "vital index PATH" first, or name a store with --store.`,
    );
  }
}

/** Waits without blocking, because the writer in the way may be in this very process. */
async function beginWriting(connection: Connection): Promise<void> {
  for (const deadline = Date.now() + WRITE_WAIT_MS; ; await sleep(WRITE_RETRY_MS)) {
    try {
      connection.execImpatiently("PRAGMA journal_mode = WAL");
      connection.execImpatiently("BEGIN IMMEDIATE");
      return;
    } catch (error) {
      if (!codeOf(error)?.startsWith("SQLITE_BUSY") || Date.now() > deadline) throw error;
    }
  }
}
