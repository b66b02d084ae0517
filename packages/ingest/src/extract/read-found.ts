import { closeSync, constants, fstatSync, lstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { codeOf, folderOf, foldersUp } from "@vital/model";
import { IRREGULAR, LINK, tooLarge } from "../discover/skip-reasons.ts";
import { unreadable } from "../system-errors.ts";

/** A link could lead out of the repo, and to open a named pipe would wait for its writer. */
const FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
const CHUNK_BYTES = 1024 * 1024;

/** A file that is open. No more of it is read than was measured, however it grows meanwhile. */
export interface OpenFile {
  size: number;
  /** From its start, each time. Each chunk is overwritten by the next. */
  chunks(bytesEach?: number): Iterable<Buffer>;
}

/** Works on a file that discovery found, or gives the reason to skip what has taken its place since. Throws if the machine fails. */
export function withFound<T>(root: string, path: string, work: (file: OpenFile) => T): T | { reason: string } {
  let file: number | undefined;
  try {
    const folders = foldersUp(folderOf(path)).filter(Boolean);
    if (folders.some((folder) => lstatSync(join(root, folder)).isSymbolicLink())) return { reason: LINK };
    const opened = openSync(join(root, path), FLAGS);
    file = opened;
    const stats = fstatSync(file);
    if (!stats.isFile()) return { reason: IRREGULAR };
    return work({ size: stats.size, chunks: (bytesEach = CHUNK_BYTES) => chunksOf(opened, stats.size, bytesEach) });
  } catch (error) {
    return { reason: codeOf(error) === "ELOOP" ? LINK : unreadable(error) };
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** The same, for all of its bytes. */
export const readFound = (root: string, path: string, mostBytes: number): Buffer | { reason: string } =>
  withFound(root, path, ({ size, chunks }) => {
    if (size > mostBytes) return { reason: tooLarge(mostBytes) };
    const [whole = Buffer.alloc(0)] = chunks(size);
    return whole;
  });

function* chunksOf(file: number, size: number, bytesEach: number): Iterable<Buffer> {
  const bytes = Buffer.allocUnsafe(Math.min(size, bytesEach));
  for (let start = 0; start < size; start += bytes.length) {
    const wanted = Math.min(bytes.length, size - start);
    let length = 0;
    while (length < wanted) {
      const read = readSync(file, bytes, length, wanted - length, start + length);
      if (read === 0) break;
      length += read;
    }
    yield bytes.subarray(0, length);
  }
}
