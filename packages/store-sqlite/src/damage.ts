import { statSync } from "node:fs";
import type { Connection } from "./connection.ts";
import { walHasPageAt } from "./wal.ts";

/** SQLite's default. Any larger page is a multiple of it. */
const PAGE_BYTES = 4096;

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

/**
 * SQLite notices a file that lacks whole pages, but fills up a part of one with zeros and answers from it. A disk that
 * filled while the log was folded in also leaves a part of a page, and the log still has all of that one.
 */
export function endsInMidPage(file: string, size: number): boolean {
  // The size is asked again, because another process may have folded the log in meanwhile.
  return size % PAGE_BYTES !== 0 && !walHasPageAt(file, size) && statSync(file).size === size;
}
