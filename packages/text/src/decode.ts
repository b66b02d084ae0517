import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { toLf } from "./lines.ts";

const SNIFFED_BYTES = 8192;
const CODING_LINE = /^(?:[^\r\n]*(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROLS = /[\x01-\x08\x0e-\x1a\x1c-\x1f]/g;
const MARKS: [encoding: string, bytes: number[]][] = [
  ["utf32le", [0xff, 0xfe, 0, 0]],
  ["utf32be", [0, 0, 0xfe, 0xff]],
  ["utf16le", [0xff, 0xfe]],
  ["utf16be", [0xfe, 0xff]],
  ["utf8", [0xef, 0xbb, 0xbf]],
];

// Loaded on demand: nearly every file is UTF-8.
const iconv = (): typeof import("iconv-lite") => createRequire(import.meta.url)("iconv-lite");

/** A file's text, with LF line ends and no byte-order mark. Undefined if it is not text. */
export function decode(bytes: Buffer): string | undefined {
  const encoding = encodingOf(bytes);
  const text = encoding === "utf8" ? bytes.toString().replace(/^\uFEFF/, "") : iconv().decode(bytes, encoding);
  // No store can keep a NUL, or half of a surrogate pair, as text.
  return isBinary(text) ? undefined : toLf(text).replaceAll("\0", "\uFFFD").toWellFormed();
}

function encodingOf(bytes: Buffer): string {
  const marked = MARKS.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte));
  if (marked) return marked[0];
  const start = bytes.toString("latin1", 0, 512);
  // Source starts with ASCII, which in UTF-16 alternates with zeros.
  if (/^(?:[\t-~]\0){4}/.test(start)) return "utf16le";
  if (/^(?:\0[\t-~]){4}/.test(start)) return "utf16be";
  const declared = CODING_LINE.exec(start)?.[1]?.replace(/-(unix|dos|mac)$/, "");
  if (declared && !/^(utf|ascii|us-ascii)/i.test(declared) && iconv().encodingExists(declared)) return declared;
  return isUtf8(bytes) || isMostlyUtf8(bytes) ? "utf8" : "windows-1252";
}

/** One stray byte should not garble a file's every accent. */
function isMostlyUtf8(bytes: Buffer): boolean {
  const beyondAscii = bytes.toString().match(/\P{ASCII}/gu) ?? [];
  return beyondAscii.filter((character) => character === "\uFFFD").length * 2 < beyondAscii.length;
}

/** A NUL here and there is someone's string literal; many, or other control characters, are data. */
function isBinary(text: string): boolean {
  const start = text.slice(0, SNIFFED_BYTES);
  const odd = (start.match(CONTROLS)?.length ?? 0) + start.split("\0").length - 1;
  return odd > 2 && odd > start.length / 50;
}
