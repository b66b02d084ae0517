// Other embedded stores, from which this one copies. They are only read: never migrated, and hardly waited for.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type FileState, type OtherStore, orNothing, type RepoRecord, VitalError } from "@vital/model";
import type { Connection } from "./connection.ts";
import { ConnectionPool } from "./connection-pool.ts";
import { copyFiles, copyResolutions } from "./copy-rows.ts";
import { DATABASE_FILE } from "./folder.ts";
import { formatOf } from "./migration.ts";
import { logHeadersIn, logIn, recordsIn, type Schema, statesIn } from "./repo-rows.ts";
import { FORMAT_VERSION } from "./schema.ts";
import type { SearchIndex } from "./search-index.ts";

/** A writer does not block a reader. Only a process that is closing the store does, and briefly. */
const LOCK_WAIT_MS = 1000;

/** Undefined if the store cannot be read, for whatever reason. */
function peek<T>(folder: string, work: (sql: Connection, format: number) => T): T | undefined {
  const pool = new ConnectionPool(folder, LOCK_WAIT_MS);
  const result = orNothing(() => {
    const pooled = pool.acquire("read");
    try {
      pooled.connection.exec("BEGIN");
      const format = formatOf(pooled.connection, folder);
      return format === undefined ? undefined : work(pooled.connection, format);
    } finally {
      pool.release(pooled);
    }
  });
  pool.close();
  return result;
}

/** None, if the store cannot be read. */
export const peekAtRepos = (folder: string): RepoRecord[] => peek(folder, (sql) => recordsIn(sql, "main")) ?? [];

/** None, unless a write could copy them. */
export const peekAtFiles = (folder: string, repo: string): FileState[] =>
  peek(folder, (sql, format) => (format === FORMAT_VERSION ? statesIn(sql, "main", repo) : [])) ?? [];

/** The stores that one write has attached. It sees each as that was when it first read it. */
export class AttachedStores {
  readonly #sql: Connection;
  readonly #search: SearchIndex;
  readonly #schemas = new Map<string, Schema>();

  constructor(connection: Connection, search: SearchIndex) {
    this.#sql = connection;
    this.#search = search;
  }

  open(folder: string): OtherStore {
    const [sql, schema] = [this.#sql, this.#schemas.get(folder) ?? this.#attach(folder)];
    const [[format] = []] = sql.rows<[number]>(`PRAGMA ${schema}.user_version`);
    if (format !== FORMAT_VERSION) throw new VitalError("failure", `The store at ${folder} has format ${format}.`);
    return {
      repoRecords: async () => recordsIn(sql, schema),
      fileStates: async (repo) => statesIn(sql, schema, repo),
      storedLog: async (repo) => logHeadersIn(sql, schema, [repo]).map((header) => logIn(sql, schema, header))[0],
      copyFiles: (from, to, states) => copyFiles({ sql, schema, from, to }, this.#search, states),
      copyResolutions: (from, to, paths, changedKeys) => copyResolutions({ sql, schema, from, to }, paths, changedKeys),
    };
  }

  /** Ends a write that has not been committed, since a store cannot be detached during one. */
  close(): void {
    this.#sql.rollBack();
    for (const schema of this.#schemas.values()) this.#sql.exec(`DETACH ${schema}`);
  }

  #attach(folder: string): Schema {
    const schema: Schema = `other${this.#schemas.size}`;
    this.#sql.run(`ATTACH ? AS ${schema}`, `${pathToFileURL(join(folder, DATABASE_FILE)).href}?mode=ro`);
    this.#schemas.set(folder, schema);
    return schema;
  }
}
