import Database from "libsql";

/** No booleans or buffers: binding one aborts the process. */
type Parameter = string | number | null;

const BUSY_TIMEOUT_MS = 10_000;

/** The only file that knows the driver. */
export class Connection {
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(file: string) {
    this.#database = new Database(file);
    this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = FAST`);
  }

  exec(sql: string): void {
    this.#database.exec(sql);
  }

  /** Runs a statement that fails at once if another process holds its lock. */
  execWithoutWaiting(sql: string): void {
    this.exec("PRAGMA busy_timeout = 0");
    try {
      this.exec(sql);
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  run(sql: string, ...parameters: Parameter[]): void {
    this.#prepared(sql).run(parameters);
  }

  /** Rows as arrays. */
  rows<Row extends unknown[]>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#prepared(sql).raw().all(parameters) as Row[];
  }

  rollBack(): void {
    if (this.#database.inTransaction) this.exec("ROLLBACK");
  }

  close(): void {
    this.#database.close();
  }

  #prepared(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}

/** A list travels as one JSON parameter, so that a statement's text is fixed and holds no user's text. */
export const list = (values: readonly unknown[]): string => JSON.stringify(values);
