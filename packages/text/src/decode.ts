import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import type { Match } from "chardet";
import type { DecoderStream } from "iconv-lite";
import { toLf } from "./lines.ts";

const SAMPLE_BYTES = 8192;
const CODING_LINE = /^(?:[^\r\n]*(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROLS = /[\0-\x08\x0e-\x1a\x1c-\x1f]/g;

// Loaded on demand: nearly every file is UTF-8.
const iconv = (): typeof import("iconv-lite") => createRequire(import.meta.url)("iconv-lite");
const chardet = (): typeof import("chardet") => createRequire(import.meta.url)("chardet");

/** Text with no byte order mark, in the encoding that is given, or else the one that is detected. */
export function decode(bytes: Buffer, encoding?: string): string {
  if (!encoding && isUtf8(bytes)) return new TextDecoder().decode(bytes);
  return iconv().decode(bytes, encoding ?? detect(bytes));
}

/** For a file that is too large to hold. Its encoding is detected from its first chunk. */
export async function* decodeStream(chunks: AsyncIterable<Buffer>): AsyncIterable<string> {
  let decoder: DecoderStream | undefined;
  for await (const chunk of chunks) {
    // Up to its last ASCII byte, because a chunk may end inside a character.
    decoder ??= iconv().getDecoder(detect(chunk.subarray(0, chunk.findLastIndex((byte) => byte < 0x80) + 1)));
    yield decoder.write(chunk);
  }
  yield decoder?.end() ?? "";
}

const detect = (bytes: Buffer): string =>
  isUtf8(bytes) ? "utf8" : (chardet().analyse(sampleOf(bytes)).find(isUsable)?.name ?? "windows-1252");

/** chardet gives 10 to any encoding in which the bytes are merely valid. */
const isUsable = ({ name, confidence }: Match): boolean => confidence > 10 && iconv().encodingExists(name);

/** The lines that are not ASCII. The others are code, which chardet would take for English. */
function sampleOf(bytes: Buffer): Buffer {
  const lines = bytes.toString("latin1").split(/(?<=\n)/);
  return Buffer.from(lines.filter((line) => /[\x80-\xff]/.test(line)).join(""), "latin1").subarray(0, SAMPLE_BYTES);
}

/** Gives a file's `working-tree-encoding`. It is called only if the answer matters, so it may run git. */
type Attribute = () => string | undefined;

/** A file's text as it is stored, with LF line ends. Undefined if it is not text. */
export function decodeFile(bytes: Buffer, attribute?: Attribute): string | undefined {
  const text = decode(bytes, declaredEncoding(bytes, attribute));
  // No store can keep a NUL, or half of a surrogate pair, as text.
  return isBinary(text) ? undefined : toLf(text).replaceAll("\0", "\uFFFD").toWellFormed();
}

function declaredEncoding(bytes: Buffer, attribute?: Attribute): string | undefined {
  const written = CODING_LINE.exec(bytes.toString("latin1", 0, 512))?.[1];
  const ofLine = written?.replace(/^(utf|ascii|us-ascii).*|-(unix|dos|mac)$/i, "");
  const isPlainUtf8 = isUtf8(bytes) && !bytes.includes(0);
  if (isPlainUtf8 && !ofLine) return undefined;
  const ofGit = attribute?.()?.replace(/-BOM$/i, "");
  // git keeps such a file as UTF-8, and converts it only when it next checks it out.
  if (ofGit && isPlainUtf8) return undefined;
  return [ofGit, ofLine].find((name) => name && iconv().encodingExists(name));
}

/** A NUL here and there is someone's string literal; many, or other control characters, are data. */
function isBinary(text: string): boolean {
  const start = text.slice(0, SAMPLE_BYTES);
  const controls = start.match(CONTROLS)?.length ?? 0;
  return controls > 2 && controls > start.length / 50;
}
