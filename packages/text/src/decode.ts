import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import { toLf } from "./lines.ts";

const SAMPLE_BYTES = 8192;
const CODING_LINE = /^(?:[^\r\n]*(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const CONTROLS = /[\0-\x08\x0e-\x1a\x1c-\x1f]/g;
/** iconv-lite works out the byte order. UTF-16 with no mark shows as ASCII that alternates with zeros. */
const MARKS: [start: RegExp, encoding: string][] = [
  [/^(?:\xff\xfe\0\0|\0\0\xfe\xff)/, "utf-32"],
  [/^(?:\xff\xfe|\xfe\xff|(?:[\t-~]\0){4}|(?:\0[\t-~]){4})/, "utf-16"],
  [/^\xef\xbb\xbf/, "utf8"],
];
/** Western text has a lone accent or a row of dashes. Other scripts have whole words beyond ASCII. */
const NON_LATIN_WORD = /([\x80-\xff])(?!\1)[\x80-\xff]{3}/;
/** What chardet gives any encoding in which the bytes are merely valid. */
const NO_EVIDENCE = 10;
const WESTERN = "windows-1252";

// Loaded on demand: nearly every file is UTF-8.
const iconv = (): typeof import("iconv-lite") => createRequire(import.meta.url)("iconv-lite");
const chardet = (): typeof import("chardet") => createRequire(import.meta.url)("chardet");

/** Gives a file's `working-tree-encoding`. It is called only if the answer matters, so it may run git. */
type Attribute = () => string | undefined;

/** A file's text, with LF line ends and no byte order mark. Undefined if it is not text. */
export function decode(bytes: Buffer, attribute?: Attribute): string | undefined;
/** Input that is no source file keeps its line ends and control characters, and any coding line in it is only quoted. */
export function decode(bytes: Buffer, how: "verbatim"): string;
export function decode(bytes: Buffer, how?: Attribute | "verbatim"): string | undefined {
  const start = bytes.toString("latin1", 0, 512);
  const marked = MARKS.find(([mark]) => mark.test(start))?.[1];
  const encoding = marked ?? (how === "verbatim" ? undefined : declared(bytes, start, how)) ?? detected(bytes);
  const text = encoding === "utf8" ? bytes.toString().replace(/^\uFEFF/, "") : iconv().decode(bytes, encoding);
  if (how === "verbatim") return text;
  // No store can keep a NUL, or half of a surrogate pair, as text.
  return isBinary(text) ? undefined : toLf(text).replaceAll("\0", "\uFFFD").toWellFormed();
}

function declared(bytes: Buffer, start: string, attribute?: Attribute): string | undefined {
  const codingLine = CODING_LINE.exec(start)?.[1]?.replace(/^(utf|ascii|us-ascii).*|-(unix|dos|mac)$/i, "");
  const isPlainUtf8 = isUtf8(bytes) && !bytes.includes(0);
  if (isPlainUtf8 && !codingLine) return undefined;
  const ofGit = attribute?.()?.replace(/-BOM$/i, "");
  // git keeps such a file as UTF-8, and converts it only when it next checks it out.
  if (ofGit && isPlainUtf8) return "utf8";
  return [ofGit, codingLine].find((name) => name && iconv().encodingExists(name));
}

/** chardet is slow, and takes code for English, so it is given only a sample of the words that are not ASCII. */
function detected(bytes: Buffer): string {
  if (isUtf8(bytes)) return "utf8";
  if (isBinary(bytes.toString("latin1", 0, SAMPLE_BYTES))) return WESTERN;
  if (isMostlyUtf8(bytes)) return "utf8";
  const words = bytes.toString("latin1").match(/[\x80-\xff][0-\xff]*/g) ?? [];
  const sample = words.join(" ").slice(0, SAMPLE_BYTES);
  const [best] = NON_LATIN_WORD.test(sample) ? chardet().analyse(Buffer.from(sample, "latin1")) : [];
  return best && best.confidence > NO_EVIDENCE ? best.name : WESTERN;
}

/** One stray byte should not garble a file's every accent. */
function isMostlyUtf8(bytes: Buffer): boolean {
  const beyondAscii = bytes.toString().match(/\P{ASCII}/gu) ?? [];
  return beyondAscii.filter((character) => character === "\uFFFD").length * 2 < beyondAscii.length;
}

/** A NUL here and there is someone's string literal; many, or other control characters, are data. */
function isBinary(text: string): boolean {
  const start = text.slice(0, SAMPLE_BYTES);
  const controls = start.match(CONTROLS)?.length ?? 0;
  return controls > 2 && controls > start.length / 50;
}
