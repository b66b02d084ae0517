// Each folder of formats/ holds a store as a release wrote it, and that release's export of it. Never rewrite them.
// `npm run save-formats` adds today's.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Connection } from "../src/connection.ts";

export const FORMATS = new URL("formats/", import.meta.url);
export const RELEASED = 3;

export const saved = (format, file) => readFileSync(new URL(`${format}/${file}`, FORMATS));

/** As the files of a `workspace`. */
export const savedStore = (format) => ({ ".vital/vital.db": gunzipSync(saved(format, "vital.db.gz")) });

export const savedRows = (format) => String(saved(format, "export.jsonl")).trim().split("\n").map(JSON.parse);

export const fileOf = ({ root }) => join(root, ".vital/vital.db");

/** Works on the file directly, and leaves no change in the log. */
export function inDatabase(space, work) {
  const connection = new Connection(fileOf(space));
  try {
    return work(connection);
  } finally {
    connection.exec("PRAGMA wal_checkpoint(PASSIVE)");
    connection.close();
  }
}

export const layoutOf = (space) =>
  inDatabase(space, (connection) =>
    connection.rows(`SELECT user_version, s.name, c.name, c.type, c."notnull", c.dflt_value, c.pk
      FROM pragma_user_version, sqlite_schema s LEFT JOIN pragma_table_info(s.name) c ORDER BY s.name, c.cid`),
  );

export const formatOf = (space) => layoutOf(space)[0][0];
