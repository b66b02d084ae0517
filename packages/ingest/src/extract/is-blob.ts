// Whether a file is as it was committed. It is hashed here because `git status` would run the repo's filters.
import { createHash } from "node:crypto";
import type { OpenFile } from "./read-found.ts";

const CR = 13;

export const inMemory = (bytes: Buffer): OpenFile => ({ size: bytes.length, chunks: () => [bytes] });

/** A checkout's CRLF is no difference. */
export function isBlob(file: OpenFile, blob: string | undefined): boolean {
  if (!blob) return false;
  const idOf = (size: number, chunks: Iterable<Buffer>): string => {
    const hash = createHash(blob.length === 40 ? "sha1" : "sha256").update(`blob ${size}\0`);
    for (const chunk of chunks) hash.update(chunk);
    return hash.digest("hex");
  };
  if (idOf(file.size, file.chunks()) === blob) return true;
  let size = 0;
  for (const { length } of withLf(file.chunks())) size += length;
  return size < file.size && idOf(size, withLf(file.chunks())) === blob;
}

function* withLf(chunks: Iterable<Buffer>): Iterable<Buffer> {
  let held = "";
  for (const chunk of chunks) {
    if (!held && !chunk.includes(CR)) {
      yield chunk;
      continue;
    }
    const text = held + chunk.toString("latin1");
    // Its line feed may be in the next chunk.
    held = text.endsWith("\r") ? "\r" : "";
    yield Buffer.from(text.slice(0, text.length - held.length).replaceAll("\r\n", "\n"), "latin1");
  }
  yield Buffer.from(held);
}
