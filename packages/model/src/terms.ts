import { stemmer } from "stemmer";
import { flatMap, getOrCreate } from "./collections.ts";

const IDENTIFIER = /[\p{L}\p{N}\p{M}_]+/gu;
const TOKEN = /[\p{L}\p{N}\p{M}_]+|\S/gu;
const WORD = /\p{Lu}{2,}s?(?!\p{Ll})|\p{Lu}?\p{Ll}[\p{Ll}\p{M}]*|\p{Lu}|\p{N}+|[\p{Lo}\p{Lm}\p{M}]+/gu;
const UNSPACED_SCRIPT = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const LONGEST_IDENTIFIER = 80;
const CACHED_IDENTIFIERS = 50_000;
const COUNTED_REPEATS = 5;
const BEYOND_ASCII = /[\u0080-\uffff]/;
const RUNS_BEYOND_ASCII = /[\u0080-\uffff]+/g;
const IS_IN_IDENTIFIER = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));
/** What `WORD` means for ASCII. Unicode's classes take milliseconds to compile. */
const ASCII_WORD = /[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]|\d+/g;

/** One for each term, so that a text's repeats are counted with no look-up. */
interface Term {
  text: string;
  /** The last bag that held it, and how often. */
  bag: number;
  count: number;
}

interface Identifier {
  text: string;
  terms: Term[];
}

/** By a hash that is worked out while a text is read, so that a known identifier is never cut out of it. */
const identifiers = new Map<number, Identifier>();
const termsByWord = new Map<string, Term[]>();
const termsByText = new Map<string, Term>();
let bags = 0;

/** Scripts without spaces are searched by overlapping pairs of characters. */
function pairsOf(word: string): string[] {
  const characters = [...word];
  return characters.length < 3 ? [word] : characters.slice(1).map((next, index) => characters[index] + next);
}

/** Porter's stemmer leaves "expiri" of expiry, but "expir" of expires and expiration. */
const stem = (word: string): string => stemmer(word).replace(/(?<=.{4})i$/, "");

const termNamed = (text: string): Term => getOrCreate(termsByText, text, () => ({ text, bag: 0, count: 0 }));

function termsOfWord(word: string): Term[] {
  if (BEYOND_ASCII.test(word) && UNSPACED_SCRIPT.test(word)) return pairsOf(word).map(termNamed);
  return word.length > 1 ? [termNamed(stem(word))] : [];
}

function splitIdentifier(identifier: string): Term[] {
  const words = (identifier.match(BEYOND_ASCII.test(identifier) ? WORD : ASCII_WORD) ?? []).map((word) =>
    word.toLowerCase(),
  );
  const parts = flatMap(words, (word) => getOrCreate(termsByWord, word, () => termsOfWord(word)));
  return words.length > 1 ? [...parts, termNamed(words.join(""))] : parts;
}

/** As `startsWith`, whose call costs more than a short word's comparison does. */
function isAt(word: string, text: string, start: number): boolean {
  for (let index = 0; index < word.length; index++)
    if (word.charCodeAt(index) !== text.charCodeAt(start + index)) return false;
  return true;
}

function termsAt(text: string, start: number, end: number, hash: number): Term[] {
  if (end - start > LONGEST_IDENTIFIER) return [];
  const known = identifiers.get(hash);
  if (known?.text.length === end - start && isAt(known.text, text, start)) return known.terms;
  // A mere slice would keep the whole text alive.
  const identifier = Buffer.from(text.slice(start, end)).toString();
  const terms = splitIdentifier(identifier);
  identifiers.set(hash, { text: identifier, terms });
  return terms;
}

const withoutMarks = (run: string): string => run.replace(/[^\p{L}\p{N}\p{M}]/gu, " ");

function termsUpTo(mostRepeats: number, written: string): string[] {
  if (identifiers.size > CACHED_IDENTIFIERS) for (const cache of [identifiers, termsByWord, termsByText]) cache.clear();
  // After this, whatever is beyond ASCII is part of an identifier.
  const text = written.replace(RUNS_BEYOND_ASCII, withoutMarks);
  const bag = ++bags;
  const terms: string[] = [];
  for (let end = 0, start = 0, hash = 0; end <= text.length; end++) {
    const code = end < text.length ? text.charCodeAt(end) : 0;
    if (code > 127 || IS_IN_IDENTIFIER[code] === 1) {
      // Within 30 bits, a number is not boxed.
      hash = (Math.imul(hash, 131) + code) & 0x3fffffff;
      continue;
    }
    if (end > start) {
      const own = termsAt(text, start, end, hash);
      for (let index = 0; index < own.length; index++) {
        const term = own[index] as Term;
        term.count = term.bag === bag ? term.count + 1 : 1;
        term.bag = bag;
        if (term.count <= mostRepeats) terms.push(term.text);
      }
    }
    start = end + 1;
    hash = 0;
  }
  return terms;
}

/** The search terms of a text, with repeats: `parseHTTPHeaders` gives pars, http, header and parsehttpheaders. */
export const termsOf = (text: string): string[] => termsUpTo(Number.POSITIVE_INFINITY, text);

/** The terms that a store keeps of a text. Repeats beyond a few add nothing to a score, and are dropped. */
export const termBagOf = (text: string): string[] => termsUpTo(COUNTED_REPEATS, text);

/** The words and the single marks of a text, in any language. */
export const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

export const isWord = (token: string): boolean => /^[\p{L}\p{N}_]/u.test(token);

/** For each term of a text, the first word that gives it, so that people can be shown words rather than stems. */
export function wordsByTerm(text: string): Map<string, string> {
  const words = new Map<string, string>();
  for (const word of text.match(IDENTIFIER) ?? []) {
    for (const term of termsOf(word)) if (!words.has(term)) words.set(term, word);
  }
  return words;
}
