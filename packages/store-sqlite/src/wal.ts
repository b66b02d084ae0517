// SQLite's write-ahead log, as a file. Only the log may be opened here: to close the database's own file would drop
// every lock that this process holds on it.
import { closeSync, openSync, readSync, statSync } from "node:fs";

const HEADER = { bytes: 32, pageSizeAt: 8 };
const FRAME_HEADER_BYTES = 24;

export const walBytes = (database: string): number => statSync(`${database}-wal`, { throwIfNoEntry: false })?.size ?? 0;

/** Whether the log has a copy of the page that holds this byte of the database. */
export function walHasPageAt(database: string, offset: number): boolean {
  if (walBytes(database) < HEADER.bytes) return false;
  const log = openSync(`${database}-wal`, "r");
  const word = Buffer.alloc(4);
  const wordAt = (position: number): number => (readSync(log, word, 0, 4, position) === 4 ? word.readUInt32BE() : 0);
  try {
    const pageBytes = wordAt(HEADER.pageSizeAt);
    for (let frame = HEADER.bytes; ; frame += FRAME_HEADER_BYTES + pageBytes) {
      const page = wordAt(frame);
      if (page === 0) return false;
      if (page === Math.floor(offset / pageBytes) + 1) return true;
    }
  } finally {
    closeSync(log);
  }
}
