import { REQUEST_COMPACTION, UPKEEP_TABLE } from "./compaction.ts";
import type { Connection } from "./connection.ts";
import {
  FILE_NAME_INDEX,
  FORMAT_VERSION,
  SUCCESSOR_COLUMNS,
  SUCCESSORS_TABLE,
  UNRESOLVED_COLUMNS,
  UNRESOLVED_TABLE,
} from "./schema.ts";

interface EarlierFormat {
  /** Makes it the next format. */
  migration: string;
  /** Temporary tables and views that hide its own, and show it as the next format. */
  disguise: string;
}

/** From format 1 on. */
const EARLIER_FORMATS: EarlierFormat[] = [
  {
    migration: `
      ALTER TABLE files ADD COLUMN shared TEXT NOT NULL DEFAULT '';
      ALTER TABLE edges ADD COLUMN lines TEXT;
      ${UNRESOLVED_TABLE}`,
    disguise: `
      CREATE TEMP VIEW files AS SELECT *, '' AS shared, 'source' AS role FROM main.files;
      CREATE TEMP VIEW edges AS SELECT *, NULL AS lines, 0 AS is_super FROM main.edges;
      CREATE TEMP TABLE unresolved (${UNRESOLVED_COLUMNS});`,
  },
  {
    migration: `${SUCCESSORS_TABLE} ${FILE_NAME_INDEX}`,
    disguise: `CREATE TEMP TABLE successors (${SUCCESSOR_COLUMNS});`,
  },
  {
    migration: `
      ALTER TABLE files ADD COLUMN role TEXT NOT NULL DEFAULT 'source';
      ALTER TABLE objects ADD COLUMN is_inline_test INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE edges ADD COLUMN is_super INTEGER NOT NULL DEFAULT 0;
      ${UPKEEP_TABLE} ${REQUEST_COMPACTION}`,
    disguise: `
      CREATE TEMP VIEW IF NOT EXISTS files AS SELECT *, 'source' AS role FROM main.files;
      CREATE TEMP VIEW objects AS SELECT *, 0 AS is_inline_test FROM main.objects;
      CREATE TEMP VIEW IF NOT EXISTS edges AS SELECT *, 0 AS is_super FROM main.edges;`,
  },
];

/** Part of a write's transaction, and so published with it or not at all. */
export function migrate(connection: Connection, format: number): void {
  if (format === FORMAT_VERSION) return;
  for (const { migration } of EARLIER_FORMATS.slice(format - 1)) connection.exec(migration);
  connection.exec(`PRAGMA user_version = ${FORMAT_VERSION}`);
}

/** Lasts until the read's transaction is rolled back. The file is not written, so it may be read-only or in use. */
export function disguise(connection: Connection, format: number): void {
  for (const earlier of EARLIER_FORMATS.slice(format - 1)) connection.exec(earlier.disguise);
}
