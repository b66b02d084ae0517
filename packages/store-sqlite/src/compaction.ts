// A write zeroes what it deletes, but SQLite leaves copies of rows in the pages that it has moved them from.
// Only rewriting the file is sure to remove those.
import type { Connection } from "./connection.ts";
import { REWRITE_SEARCH } from "./search-index.ts";

export const PENDING_TASKS_TABLE = "CREATE TABLE pending_tasks (task TEXT PRIMARY KEY) WITHOUT ROWID;";

/** The request is stored, so that a later writer does it if this one is killed or has no room. */
export const requestCompaction = (connection: Connection): void =>
  connection.exec("INSERT OR IGNORE INTO pending_tasks VALUES ('compact')");

/** Must run outside a transaction. True if it was requested. */
export function compactIfRequested(connection: Connection): boolean {
  if (connection.rows("SELECT 1 FROM pending_tasks WHERE task = 'compact'").length === 0) return false;
  // The copy is as large as the store.
  connection.exec("PRAGMA temp_store = FILE");
  try {
    connection.exec(`${REWRITE_SEARCH} VACUUM; DELETE FROM pending_tasks WHERE task = 'compact'`);
  } finally {
    connection.exec("PRAGMA temp_store = MEMORY");
  }
  return true;
}
