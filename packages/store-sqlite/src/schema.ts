import { PENDING_TASKS_TABLE } from "./compaction.ts";

/** Raise it with any change to the tables, and extend `migration.ts`. */
export const FORMAT_VERSION = 4;

/** "Vitl", which tells this database from any other. */
export const APPLICATION_ID = 0x5669746c;

/** What follows the last `/` of a path. A statement must write it exactly so, to use the index. */
export const FILE_NAME = "substr(path, length(rtrim(path, replace(path, '/', ''))) + 1)";

export const TRAFFIC_TABLE = `CREATE TABLE traffic (
  part TEXT NOT NULL, repo TEXT NOT NULL, path TEXT NOT NULL, facts TEXT NOT NULL, UNIQUE (part, repo, path)
);`;

/** The text comes last, so that the other columns are read without it. */
export const COMMIT_LOGS_TABLE = `CREATE TABLE commit_logs (
  repo TEXT PRIMARY KEY, stamp TEXT NOT NULL, hash TEXT NOT NULL, text TEXT NOT NULL
);`;

export const INVENTORY_TABLE = `CREATE TABLE inventory (
  repo TEXT NOT NULL, part TEXT NOT NULL, value TEXT NOT NULL, UNIQUE (repo, part)
);`;

/** `lines` are JSON lists. `shared` has a name on each line. */
export const SCHEMA = `
CREATE TABLE repos (
  name TEXT PRIMARY KEY, source TEXT NOT NULL, head TEXT, remote TEXT, prefix TEXT NOT NULL,
  files INTEGER NOT NULL, objects INTEGER NOT NULL, terms INTEGER NOT NULL, details TEXT NOT NULL
);
CREATE TABLE files (
  key INTEGER PRIMARY KEY, repo TEXT NOT NULL, path TEXT NOT NULL, language TEXT NOT NULL,
  stamp TEXT NOT NULL, hash TEXT NOT NULL, extractor INTEGER NOT NULL, surface_hash TEXT NOT NULL,
  dirty INTEGER NOT NULL, objects INTEGER NOT NULL, terms INTEGER NOT NULL, shared TEXT NOT NULL DEFAULT '',
  role TEXT NOT NULL DEFAULT 'source', UNIQUE (repo, path)
);
CREATE INDEX files_by_path ON files (path);
CREATE INDEX files_by_name ON files (${FILE_NAME});
CREATE TABLE texts (file INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE facts (file INTEGER PRIMARY KEY, surface TEXT NOT NULL, refs TEXT NOT NULL);
CREATE TABLE objects (
  key INTEGER PRIMARY KEY AUTOINCREMENT, file INTEGER NOT NULL, position INTEGER NOT NULL, id TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL, short_name TEXT NOT NULL, kind TEXT NOT NULL, region TEXT NOT NULL,
  line INTEGER NOT NULL, first_line INTEGER NOT NULL, last_line INTEGER NOT NULL,
  signature_first INTEGER NOT NULL, signature_last INTEGER NOT NULL, doc_first INTEGER, doc_last INTEGER,
  name_terms TEXT NOT NULL, terms TEXT NOT NULL, is_inline_test INTEGER NOT NULL DEFAULT 0,
  is_accessor INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX objects_by_file ON objects (file, position);
CREATE INDEX objects_by_name ON objects (short_name);
CREATE TABLE edges (
  source INTEGER NOT NULL, kind INTEGER NOT NULL, target INTEGER NOT NULL, guessed INTEGER NOT NULL, lines TEXT,
  is_super INTEGER NOT NULL DEFAULT 0, writes TEXT, endpoint TEXT, PRIMARY KEY (source, kind, target)
) WITHOUT ROWID;
CREATE INDEX edges_by_target ON edges (target, kind, source, guessed);
CREATE TABLE unresolved (
  source INTEGER NOT NULL, name TEXT NOT NULL, lines TEXT NOT NULL, PRIMARY KEY (source, name)
) WITHOUT ROWID;
CREATE INDEX unresolved_by_name ON unresolved (name);
CREATE TABLE successors (id TEXT PRIMARY KEY, successor TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE reads (key INTEGER NOT NULL, file INTEGER NOT NULL, PRIMARY KEY (key, file)) WITHOUT ROWID;
CREATE INDEX reads_by_file ON reads (file);
CREATE VIRTUAL TABLE search USING fts5 (name, body, content = '', contentless_delete = 1, tokenize = 'ascii');
CREATE VIRTUAL TABLE vocabulary USING fts5vocab (search, row);
${TRAFFIC_TABLE}
${COMMIT_LOGS_TABLE}
${INVENTORY_TABLE}
${PENDING_TASKS_TABLE}
PRAGMA application_id = ${APPLICATION_ID};
PRAGMA user_version = ${FORMAT_VERSION};
`;
