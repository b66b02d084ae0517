// Copies one repo's rows to another, inside the database. Only the rows that are asked for are read, so
// nothing else of their store reaches this one's file.
import { isUtf8 } from "node:buffer";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { type FileState, inBatches, VitalError } from "@vital/model";
import { type Connection, list } from "./connection.ts";
import { firstKeyOf, KEYS_A_REPO, readKey } from "./read-keys.ts";
import type { Schema } from "./repo-rows.ts";
import type { SearchIndex } from "./search-index.ts";

/** Few enough that Ctrl-C is soon heard, and that their text fits one value. */
const FILES_A_BATCH = 100;

export interface Copying {
  sql: Connection;
  /** Where the repo `from` is. The repo `to` is in the store itself. */
  schema: Schema;
  from: string;
  to: string;
}

/** The file `old` of repo ?1 and the file `new` of repo ?2, for each path in ?3. */
const pairedFiles = (schema: Schema): string => `json_each(?3) j
  CROSS JOIN ${schema}.files old ON old.repo = ?1 AND old.path = j.value
  CROSS JOIN main.files new ON new.repo = ?2 AND new.path = j.value`;

/** An id or a region of repo ?1, in repo ?2. */
const renamed = (id: string): string => `?2 || substr(${id}, length(?1) + 1)`;

/** Each gives whether the rows of the files after key ? are sound, and their text. `texts` has hashes instead. */
const FILE_CHECKS = [
  `SELECT min(f.objects = (SELECT count(*) FROM objects WHERE file = f.key) AND f.key IN (SELECT file FROM texts)
       AND coalesce(json_valid(x.surface) AND json_valid(x.refs), 0)),
     CAST(group_concat(x.surface || x.refs) AS BLOB)
   FROM files f LEFT JOIN facts x ON x.file = f.key WHERE f.key > ?`,
  `SELECT 1, CAST(group_concat(id || name || short_name || kind || region || name_terms || terms) AS BLOB)
   FROM objects WHERE file > ?`,
];

/** The same, for the objects in `key_pairs`. */
const RESOLUTION_CHECKS = [
  `SELECT min(json_valid(coalesce(lines, '0')) AND json_valid(coalesce(writes, '0'))), CAST(group_concat(endpoint) AS BLOB)
   FROM edges WHERE source IN (SELECT new FROM key_pairs)`,
  `SELECT min(json_valid(lines)), CAST(group_concat(name) AS BLOB)
   FROM unresolved WHERE source IN (SELECT new FROM key_pairs)`,
];

/** SQLite notices a damaged page as it reads it, but not a damaged value. */
function check({ sql, from }: Copying, statements: string[], ...parameters: number[]): void {
  for (const statement of statements) {
    const [[isSound, text] = []] = sql.rows<[number | null, Buffer | null]>(statement, ...parameters);
    if (isSound === 0 || (text && !isUtf8(text))) throw damaged(from);
  }
}

const damaged = (repo: string): VitalError => new VitalError("failure", `The stored rows of "${repo}" are damaged.`);

export async function copyFiles(copying: Copying, search: SearchIndex, states: FileState[]): Promise<void> {
  const { sql, schema, from, to } = copying;
  for (const batch of inBatches(states, FILES_A_BATCH)) {
    const [[lastKey = 0] = []] = sql.rows<[number]>("SELECT coalesce(max(key), 0) FROM files");
    sql.run(
      `INSERT OR FAIL INTO files
       SELECT NULL, ?2, f.path, f.language, j.value ->> 1, f.hash, f.extractor, f.surface_hash, j.value ->> 2, f.objects,
         f.terms, f.shared, f.role
       FROM json_each(?3) j CROSS JOIN ${schema}.files f ON f.repo = ?1 AND f.path = j.value ->> 0`,
      from,
      to,
      list(batch.map(({ path, stamp, dirty }) => [path, stamp, Number(dirty)])),
    );
    if (sql.rows("SELECT 1 FROM files WHERE key = ?", lastKey + batch.length).length === 0) throw damaged(from);
    const copy = (table: string, columns: string): void =>
      sql.run(
        `INSERT OR FAIL INTO ${table}
         SELECT ${columns} FROM ${pairedFiles(schema)} CROSS JOIN ${schema}.${table} t ON t.file = old.key`,
        from,
        to,
        list(batch.map(({ path }) => path)),
      );
    copy("texts", "new.key, t.text");
    copy("facts", "new.key, t.surface, t.refs");
    copy(
      "objects",
      `NULL, new.key, t.position, ${renamed("t.id")}, t.name, t.short_name, t.kind, ${renamed("t.region")},
       t.line, t.first_line, t.last_line, t.signature_first, t.signature_last, t.doc_first, t.doc_last,
       t.name_terms, t.terms, t.is_inline_test, t.is_accessor`,
    );
    check(copying, FILE_CHECKS, lastKey);
    search.add(sql.jsonRows("SELECT json_group_array(key) FROM objects WHERE file > ?", lastKey));
    await yieldToEventLoop();
  }
}

/** Gives the paths whose resolutions it copied. */
export async function copyResolutions(copying: Copying, paths: string[], changedKeys: string[]): Promise<string[]> {
  const { sql, schema, from, to } = copying;
  const current = sql.jsonRows<string>(
    `SELECT json_group_array(f.path) FROM json_each(?2) j CROSS JOIN ${schema}.files f ON f.repo = ?1 AND f.path = j.value
     WHERE f.key NOT IN (SELECT file FROM ${schema}.reads WHERE key IN (SELECT value FROM json_each(?3)))
       AND f.path NOT IN (SELECT path FROM ${schema}.traffic WHERE repo = ?1)`,
    from,
    list(paths),
    list(changedKeys.map(readKey)),
  );
  // Of all the repo's objects, since an edge may lead to one that was parsed again.
  sql.exec("CREATE TEMP TABLE key_pairs (old INTEGER PRIMARY KEY, new INTEGER NOT NULL)");
  sql.run(
    `INSERT INTO key_pairs SELECT old.key, new.key FROM ${schema}.files f
     CROSS JOIN ${schema}.objects old ON old.file = f.key CROSS JOIN main.objects new ON new.id = ${renamed("old.id")}
     WHERE f.repo = ?1`,
    from,
    to,
  );
  const fromObjects = (table: string): string => `${pairedFiles(schema)}
    CROSS JOIN ${schema}.objects o ON o.file = old.key CROSS JOIN key_pairs near ON near.old = o.key
    CROSS JOIN ${schema}.${table} t ON t.source = o.key`;
  for (const batch of inBatches(current, FILES_A_BATCH)) {
    const pairs = [from, to, list(batch)];
    sql.run(
      `INSERT OR FAIL INTO edges SELECT near.new, t.kind, far.new, t.guessed, t.lines, t.is_super, t.writes, t.endpoint
       FROM ${fromObjects("edges")} CROSS JOIN key_pairs far ON far.old = t.target`,
      ...pairs,
    );
    sql.run(
      `INSERT OR FAIL INTO unresolved SELECT near.new, t.name, t.lines FROM ${fromObjects("unresolved")}`,
      ...pairs,
    );
    sql.run(
      `INSERT OR IGNORE INTO reads SELECT iif(t.key >= ?4 AND t.key < ?4 + ${KEYS_A_REPO}, t.key - ?4 + ?5, t.key), new.key
       FROM ${pairedFiles(schema)} CROSS JOIN ${schema}.reads t ON t.file = old.key`,
      ...pairs,
      firstKeyOf(from),
      firstKeyOf(to),
    );
    await yieldToEventLoop();
  }
  check(copying, RESOLUTION_CHECKS);
  sql.exec("DROP TABLE key_pairs");
  return current;
}
