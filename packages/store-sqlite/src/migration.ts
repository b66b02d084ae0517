import { join } from "node:path";
import { roleOf } from "@vital/languages/profiles";
import { VitalError } from "@vital/model";
import { PENDING_TASKS_TABLE, requestCompaction } from "./compaction.ts";
import type { Connection } from "./connection.ts";
import { REBUILD_STEPS } from "./errors.ts";
import { DATABASE_FILE } from "./folder.ts";
import { APPLICATION_ID, COMMIT_LOGS_TABLE, FORMAT_VERSION, INVENTORY_TABLE, TRAFFIC_TABLE } from "./schema.ts";

/** The format of Vital 0.1.0. */
const OLDEST_FORMAT = 3;

/** Undefined until a first write has finished. Throws if the tables are not ones that this release can use. */
export function formatOf(connection: Connection, folder: string): number | undefined {
  const [[application, format = 0, tables] = []] = connection.rows<[number, number, number]>(
    "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version",
  );
  if (tables === 0) return undefined;
  if (application !== APPLICATION_ID) {
    const file = join(folder, DATABASE_FILE);
    throw new VitalError("failure", `${file} is not a Vital store. Name another folder with --store.`);
  }
  if (format >= OLDEST_FORMAT && format <= FORMAT_VERSION) return format;
  const remedy =
    format > FORMAT_VERSION
      ? `and this Vital reads up to ${FORMAT_VERSION}. Upgrade Vital, or name another folder with --store.`
      : `from before Vital 0.1.0. To rebuild it, ${REBUILD_STEPS}`;
  throw new VitalError("failure", `The store at ${folder} has format ${format}, ${remedy}`);
}

/** Must run inside a transaction. The marks on objects and edges are filled in when the files are next parsed. */
export function migrate(connection: Connection): void {
  connection.exec(`
    ALTER TABLE files ADD COLUMN role TEXT NOT NULL DEFAULT 'source';
    ALTER TABLE objects ADD COLUMN is_inline_test INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE objects ADD COLUMN is_accessor INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE edges ADD COLUMN is_super INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE edges ADD COLUMN writes TEXT;
    ALTER TABLE edges ADD COLUMN endpoint TEXT;
    ${TRAFFIC_TABLE}
    ${COMMIT_LOGS_TABLE}
    ${INVENTORY_TABLE}
    ${PENDING_TASKS_TABLE}
    PRAGMA user_version = ${FORMAT_VERSION}`);
  for (const [key, path] of connection.rows<[number, string]>("SELECT key, path FROM files")) {
    const [[text] = []] = connection.rows<[Buffer]>("SELECT CAST(text AS BLOB) FROM texts WHERE file = ?", key);
    connection.run("UPDATE files SET role = ? WHERE key = ?", roleOf(path, text?.toString()), key);
  }
  // The next write redacts the source, and must leave no copy of the old text in the file.
  requestCompaction(connection);
}
