import { remembering } from "@vital/model";
import { stemmer } from "stemmer";
import { inPlainLetters, isAscii, withoutMarks } from "./words/accents.ts";
import { cyrillicStem } from "./words/cyrillic.ts";
import { koreanStems } from "./words/korean.ts";

const IDENTIFIER = /[\p{L}\p{N}\p{M}_]+/gu;
const TOKEN = /[\p{L}\p{N}\p{M}_]+|\S/gu;
const WORD = /\p{Lu}{2,}s?(?!\p{Ll})|\p{Lu}?\p{Ll}[\p{Ll}\p{M}]*|\p{Lu}|\p{N}+|[\p{Lo}\p{Lm}\p{M}]+/gu;
const UNSPACED_SCRIPT = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const HANGUL = /^[가-힣]+$/;
const CYRILLIC = /^\p{sc=Cyrillic}/u;
/** A Korean particle follows a name with no space: `userId를`. */
const BEFORE_PARTICLE = /(?<=[A-Za-z\d])(?=[가-힣]+$)/;
const LONGEST_IDENTIFIER = 80;
const CACHED_IDENTIFIERS = 50_000;
const COUNTED_REPEATS = 5;

/** Scripts without spaces are searched by overlapping pairs of characters. */
function pairsOf(word: string): string[] {
  const characters = [...word];
  return characters.length < 3 ? [word] : characters.slice(1).map((next, index) => characters[index] + next);
}

/** Porter's stemmer leaves "expiri" of expiry, but "expir" of expires and expiration. */
const stem = (word: string): string => stemmer(word).replace(/(?<=.{4})i$/, "");

function termsAsWritten(word: string): string[] {
  if (UNSPACED_SCRIPT.test(word)) return pairsOf(word);
  return word.length > 1 ? [stem(word)] : [];
}

const termsOfWord = remembering(CACHED_IDENTIFIERS, (word: string): string[] => {
  if (word.charCodeAt(0) < 0x400) return word.length > 1 ? [stem(word)] : [];
  // Korean may write a compound with or without spaces, so it is searched by pairs too.
  if (HANGUL.test(word)) return koreanStems(word).flatMap(pairsOf);
  return CYRILLIC.test(word) && word.length > 1 ? [cyrillicStem(word)] : termsAsWritten(word);
});

const lowerCase = (word: string): string => word.toLowerCase();

function splitIntoTerms(identifier: string, spell = lowerCase, termsOfPart = termsOfWord): string[] {
  if (identifier.length > LONGEST_IDENTIFIER) return [];
  const words = (identifier.match(WORD) ?? []).map(spell);
  const parts = words.flatMap(termsOfPart);
  return words.length > 1 ? [...parts, words.join("")] : parts;
}

const termsOfIdentifier = remembering(CACHED_IDENTIFIERS, (identifier: string): string[] => {
  if (isAscii(identifier)) return splitIntoTerms(identifier);
  const names = withoutMarks(identifier).split(BEFORE_PARTICLE);
  return names.flatMap((name) => splitIntoTerms(name, inPlainLetters));
});

/** The search terms of a text, with repeats: `parseHTTPHeaders` gives pars, http, header and parsehttpheaders. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const identifier of text.match(IDENTIFIER) ?? []) terms.push(...termsOfIdentifier(identifier));
  return terms;
}

/** The terms that extractor 4 stored, with accents and endings. A store holds those until its next write. */
export const formerTermsOf = (text: string): string[] =>
  (text.match(IDENTIFIER) ?? []).flatMap((identifier) => splitIntoTerms(identifier, lowerCase, termsAsWritten));

/** The terms to look for a text by, in a store of either kind. Those that a store does not hold count for nothing. */
export function queryTermsOf(text: string): string[] {
  const terms = termsOf(text);
  if (isAscii(text)) return terms;
  const present = new Set(terms);
  return [...terms, ...formerTermsOf(text).filter((term) => !present.has(term))];
}

/** The terms that a store keeps of a text. Repeats beyond a few add nothing to a score, and are dropped. */
export function termBagOf(text: string): string[] {
  const counts = new Map<string, number>();
  return termsOf(text).filter((term) => {
    const count = (counts.get(term) ?? 0) + 1;
    counts.set(term, count);
    return count <= COUNTED_REPEATS;
  });
}

/** The words and the single marks of a text, in any language. */
export const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

export const isWord = (token: string): boolean => /^[\p{L}\p{N}_]/u.test(token);

/** For each term of a text, the first word that gives it, so that people can be shown words rather than stems. */
export function wordsByTerm(text: string): Map<string, string> {
  const words = new Map<string, string>();
  for (const word of text.match(IDENTIFIER) ?? []) {
    for (const term of queryTermsOf(word)) if (!words.has(term)) words.set(term, word);
  }
  return words;
}
