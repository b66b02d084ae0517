import { type BigIntStats, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { codeOf } from "@vital/model";
import { Connection } from "./connection.ts";
import { endsInMidPage } from "./damage.ts";
import { missing, REBUILD, readOnly, sqliteCodeOf, unusable } from "./errors.ts";
import { DATABASE_FILE, isWritable, makeFolder } from "./folder.ts";
import { walBytes } from "./wal.ts";

/** What SQLite says when it cannot make its log, or the log's index. */
const NO_PLACE_FOR_LOG = /^SQLITE_(READONLY|CANTOPEN|FULL|IOERR)/;

export interface PooledConnection {
  connection: Connection;
  /** No other file can take the inode while a connection holds this one open. */
  inode: bigint | undefined;
  /** The file as it was when opened. Present if the connection takes no locks, so that a writer may change it. */
  stamp?: string;
}

const stampOf = (stats: BigIntStats | undefined): string => [stats?.ino, stats?.size, stats?.mtimeNs].join();

/** Each transaction has a connection to itself, so that calls may overlap. */
export class ConnectionPool {
  readonly #folder: string;
  readonly file: string;
  readonly #idle: PooledConnection[] = [];
  readonly #readerWaitMs: number | undefined;

  constructor(folder: string, readerWaitMs?: number) {
    this.#readerWaitMs = readerWaitMs;
    this.#folder = folder;
    this.file = join(folder, DATABASE_FILE);
  }

  acquire(use: "read" | "write"): PooledConnection {
    const stats = this.#stats();
    if (!stats && use === "read") throw missing(this.#folder);
    if (!stats) makeFolder(this.#folder);
    else if (endsInMidPage(this.file, Number(stats.size))) throw unusable(this.#folder, "it is cut short", REBUILD);
    return this.#reuse(use, stats) ?? (use === "read" ? this.#openReader(stats) : this.#openWriter(stats));
  }

  release(pooled: PooledConnection): void {
    try {
      pooled.connection.rollBack();
      this.#idle.push(pooled);
    } catch {
      // Closing ends the transaction too, and the error that led here says more than this one.
      pooled.connection.close();
    }
  }

  /** Whether what was read through it may mix two graphs. */
  hasChangedUnder({ stamp }: PooledConnection): boolean {
    return stamp !== undefined && stamp !== stampOf(this.#stats());
  }

  /** Changes with every write. */
  stamp(): string {
    const wal = statSync(`${this.file}-wal`, { throwIfNoEntry: false, bigint: true });
    return `${stampOf(this.#stats())} ${wal?.size ? stampOf(wal) : ""}`;
  }

  close(): void {
    for (const { connection } of this.#idle.splice(0)) connection.close();
  }

  /** A connection outlives a file that is deleted, as by `git clean`, and would go on answering from it. */
  #reuse(use: "read" | "write", stats: BigIntStats | undefined): PooledConnection | undefined {
    const idle = this.#idle.pop();
    if (!idle) return undefined;
    const isGood =
      idle.stamp === undefined
        ? idle.inode === stats?.ino
        : use === "read" && idle.stamp === stampOf(stats) && walBytes(this.file) === 0;
    if (isGood) return idle;
    idle.connection.close();
    return this.#reuse(use, stats);
  }

  #openWriter(stats: BigIntStats | undefined): PooledConnection {
    if (stats && !isWritable(this.file)) throw readOnly(this.#folder);
    return { connection: new Connection(this.file), inode: this.#stats()?.ino };
  }

  /** A read-only or full disk has no place for a log. While there is none, the file alone holds the whole graph. */
  #openReader(stats: BigIntStats | undefined): PooledConnection {
    const inode = stats?.ino;
    const withoutLocks = (): PooledConnection => ({
      connection: new Connection(`${pathToFileURL(this.file).href}?immutable=1`),
      inode,
      stamp: stampOf(stats),
    });
    // SQLite would leave behind a log that is as read-only as the file, and that would refuse every later write.
    if (!existsSync(`${this.file}-wal`) && !isWritable(this.file)) return withoutLocks();
    try {
      return { connection: new Connection(this.file, this.#readerWaitMs), inode };
    } catch (error) {
      if (NO_PLACE_FOR_LOG.test(sqliteCodeOf(error)) && walBytes(this.file) === 0) return withoutLocks();
      throw error;
    }
  }

  /** Throws if the folder cannot be read, which is not the same as having no store. */
  #stats(): BigIntStats | undefined {
    try {
      return statSync(this.file, { throwIfNoEntry: false, bigint: true });
    } catch (error) {
      if (codeOf(error) === "ENOTDIR") return undefined;
      throw error;
    }
  }
}
