// The full-text index only marks an entry as deleted, and keeps its words until it is next rewritten. FTS5's `secure-delete`
// would erase them at once, but in the driver's SQLite 3.45 the index then fails its own integrity check.
import { type Connection, list } from "./connection.ts";
import { LISTED, quoted } from "./statements.ts";

export const REWRITE_SEARCH = "INSERT INTO search (search) VALUES ('optimize');";

/** The index writes a segment for each statement that touches it, so entries wait until there are this many. */
const ENTRIES_PER_SEGMENT = 6000;
/** An index of more entries takes over a quarter of a second to rewrite, which is too long for each edit. */
const MAX_ENTRIES_TO_REWRITE = 100_000;
const MAX_TERMS_TO_CHECK = 500;

/** The full-text index of objects, during one write. Objects are given by key. */
export class SearchIndex {
  readonly #sql: Connection;
  readonly #waiting = new Set<number>();
  readonly #droppedTerms = new Set<string>();
  #hasRemovedFiles = false;

  constructor(connection: Connection) {
    this.#sql = connection;
  }

  /** The objects must be stored first. */
  add(keys: number[]): void {
    for (const key of keys) this.#waiting.add(key);
    if (this.#waiting.size >= ENTRIES_PER_SEGMENT) this.#flush();
  }

  remove(keys: number[]): void {
    this.#sql.run(`DELETE FROM search WHERE rowid IN (${LISTED})`, list(keys));
  }

  /** For the terms that an edit took out of its files. */
  noteDropped(terms: string[]): void {
    for (const term of terms) if (this.#droppedTerms.size <= MAX_TERMS_TO_CHECK) this.#droppedTerms.add(term);
  }

  noteRemovedFiles(): void {
    this.#hasRemovedFiles = true;
  }

  /** The last step before a commit. */
  finish(): void {
    this.#flush();
    if (this.#hasRemovedFiles || (this.#droppedTerms.size > 0 && this.#isSmall() && this.#isAnyTermGone())) {
      this.#sql.exec(REWRITE_SEARCH);
    }
  }

  #isSmall(): boolean {
    const [[entries = 0] = []] = this.#sql.rows<[number]>("SELECT total(objects) FROM repos");
    return entries <= MAX_ENTRIES_TO_REWRITE;
  }

  /** A word that other objects still have is no secret. */
  #isAnyTermGone(): boolean {
    const sql =
      "SELECT 1 FROM json_each(?) j WHERE NOT EXISTS (SELECT 1 FROM search WHERE search MATCH j.value) LIMIT 1";
    const terms = [...this.#droppedTerms];
    return terms.length > MAX_TERMS_TO_CHECK || this.#sql.rows(sql, list(terms.map(quoted))).length > 0;
  }

  #flush(): void {
    this.#sql.run(
      `INSERT INTO search (rowid, name, body) SELECT key, name_terms, terms FROM objects WHERE key IN (${LISTED})`,
      list([...this.#waiting]),
    );
    this.#waiting.clear();
  }
}
