import type { Connection } from "./connection.ts";

/** Each finds a row that no finished write leaves. */
const INCONSISTENCIES: [fault: string, sql: string][] = [
  ["a file has no text", "SELECT 1 FROM files WHERE key NOT IN (SELECT file FROM texts)"],
  ["a file has no facts", "SELECT 1 FROM files WHERE key NOT IN (SELECT file FROM facts)"],
  ["a file lacks objects", "SELECT 1 FROM files f WHERE objects <> (SELECT count(*) FROM objects WHERE file = f.key)"],
  ["a repo lacks files", "SELECT 1 FROM repos r WHERE files <> (SELECT count(*) FROM files WHERE repo = r.name)"],
  ["an object cannot be searched", "SELECT 1 FROM objects WHERE key NOT IN (SELECT id FROM search_docsize)"],
  [
    "an edge leads nowhere",
    "SELECT 1 FROM edges WHERE source NOT IN (SELECT key FROM objects) OR target NOT IN (SELECT key FROM objects)",
  ],
];

/** The first fault in the file's pages, or else in its rows. */
export function findDamage(connection: Connection): string | undefined {
  const [[pages] = []] = connection.rows<[string]>("PRAGMA main.integrity_check(1)");
  if (pages !== "ok") return pages?.split("\n").at(-1);
  return INCONSISTENCIES.find(([, sql]) => connection.rows(`${sql} LIMIT 1`).length > 0)?.[0];
}
