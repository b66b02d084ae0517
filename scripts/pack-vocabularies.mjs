// Turns tiktoken's tables into files that can be searched as they lie. Each has a line of JSON; then, for each token in
// the order of their bytes, its offset and its rank, as 32-bit little-endian numbers; one more offset; and the tokens.
import { createRequire } from "node:module";
import { Tiktoken } from "tiktoken/lite";

const ENCODINGS = ["cl100k_base", "o200k_base"];
/** Latin-1, and the blocks of punctuation, arrows and box drawing. */
const UNCOMMON = "[^\\0-\\xff\\u2000-\\u27ff]";
/** The others are unassigned, or for private use. */
const PLANES = [0, 1, 2, 3, 14];

const codePoints = PLANES.flatMap((plane) => Array.from({ length: 2 ** 16 }, (_, index) => plane * 2 ** 16 + index));
const everyCharacter = codePoints
  .map((code) => String.fromCodePoint(code))
  .filter((text) => text.isWellFormed())
  .join("");
const bytesAsTokens = `! 0 ${Array.from({ length: 256 }, (_, byte) => btoa(String.fromCharCode(byte))).join(" ")}`;
const classes = new Map();

/** tiktoken is asked, since each release of Node knows another version of Unicode. It drops what its pattern misses. */
function membersOf(name) {
  if (!classes.has(name)) {
    const tiktoken = new Tiktoken(bytesAsTokens, {}, `${name}{1,16}`);
    classes.set(name, Buffer.from(tiktoken.encode_ordinary(everyCharacter)).toString());
    tiktoken.free();
  }
  return classes.get(name);
}

function asRanges(characters) {
  const ranges = [];
  for (const character of characters) {
    const code = character.codePointAt(0);
    if (ranges.at(-1)?.[1] === code - 1) ranges.at(-1)[1] = code;
    else ranges.push([code, code]);
  }
  return ranges.map((ends) => ends.map((code) => `\\u{${code.toString(16)}}`).join("-")).join("");
}

/** Spells out the classes, and the one group that ignores case, in which Unicode counts the long s. */
function toJavaScript(pattern, keep) {
  const spelled = (name) => asRanges(keep(membersOf(name)));
  const CLASS = /\\p\{\w+\}|\\s/g;
  const anyCase = (letter) => `[${letter}${letter.toUpperCase()}${letter === "s" ? "ſ" : ""}]`;
  return pattern
    .replace(/\(\?i:(.*?)\)/g, (_, options) => `(?:${options.replace(/[a-z]/g, anyCase)})`)
    .replaceAll("\\S", "[^\\s]")
    .replace(/\[[^\]]*\]|\\p\{\w+\}|\\s/g, (part) => (part[0] === "[" ? part : `[${part}]`).replace(CLASS, spelled));
}

function pack({ bpe_ranks: table, pat_str: pattern }) {
  const [, firstRank, ...encoded] = table.trim().split(" ");
  const ranks = new Map(
    encoded.map((token, index) => [Buffer.from(token, "base64").toString("latin1"), Number(firstRank) + index]),
  );
  const tokens = [...ranks.keys()].sort();
  const numbers = Buffer.alloc(8 * tokens.length + 4);
  let offset = 0;
  tokens.forEach((token, index) => {
    offset += token.length;
    numbers.writeUInt32LE(ranks.get(token), 8 * index + 4);
    numbers.writeUInt32LE(offset, 8 * index + 8);
  });
  const header = {
    tokens: tokens.length,
    pattern: toJavaScript(pattern, (members) => members),
    commonPattern: toJavaScript(pattern, (members) => members.replace(new RegExp(UNCOMMON, "g"), "")),
    uncommon: UNCOMMON,
  };
  return Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), numbers, Buffer.from(tokens.join(""), "latin1")]);
}

/** Each encoding's name, with its file's bytes. */
export const packVocabularies = () =>
  ENCODINGS.map((name) => [name, pack(createRequire(import.meta.url)(`tiktoken/encoders/${name}.json`))]);
