import { closeSync, constants, fstatSync, lstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { codeOf, folderOf, foldersUp } from "@vital/model";
import { IRREGULAR, LINK, TOO_LARGE } from "../discover/skip-reasons.ts";
import { MAX_FILE_BYTES } from "../limits.ts";
import { unreadable } from "../system-errors.ts";

/** A link could lead out of the repo, and to open a named pipe would wait for its writer. */
const FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** The bytes of a file that discovery found, or the reason to skip what has taken its place since. Throws if the machine fails. */
export function readFound(root: string, path: string): Buffer | { reason: string } {
  let file: number | undefined;
  try {
    const folders = foldersUp(folderOf(path)).filter(Boolean);
    if (folders.some((folder) => lstatSync(join(root, folder)).isSymbolicLink())) return { reason: LINK };
    file = openSync(join(root, path), FLAGS);
    const stats = fstatSync(file);
    if (!stats.isFile()) return { reason: IRREGULAR };
    if (stats.size > MAX_FILE_BYTES) return { reason: TOO_LARGE };
    return readUpTo(file, stats.size);
  } catch (error) {
    return { reason: codeOf(error) === "ELOOP" ? LINK : unreadable(error) };
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** No more than was measured, however the file grows meanwhile. */
function readUpTo(file: number, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  let length = 0;
  while (length < size) {
    const read = readSync(file, bytes, length, size - length, length);
    if (read === 0) break;
    length += read;
  }
  return bytes.subarray(0, length);
}
