import { remembering } from "@vital/model";
import { stemmer } from "stemmer";

const IDENTIFIER = /[\p{L}\p{N}\p{M}_]+/gu;
const TOKEN = /[\p{L}\p{N}\p{M}_]+|\S/gu;
const WORD = /\p{Lu}{2,}s?(?!\p{Ll})|\p{Lu}?\p{Ll}[\p{Ll}\p{M}]*|\p{Lu}|\p{N}+|[\p{Lo}\p{Lm}\p{M}]+/gu;
const UNSPACED_SCRIPT = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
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

const termsOfWord = remembering(CACHED_IDENTIFIERS, (word: string): string[] => {
  if (UNSPACED_SCRIPT.test(word)) return pairsOf(word);
  return word.length > 1 ? [stem(word)] : [];
});

const termsOfIdentifier = remembering(CACHED_IDENTIFIERS, (identifier: string): string[] => {
  if (identifier.length > LONGEST_IDENTIFIER) return [];
  const words = (identifier.match(WORD) ?? []).map((word) => word.toLowerCase());
  const parts = words.flatMap(termsOfWord);
  return words.length > 1 ? [...parts, words.join("")] : parts;
});

/** The search terms of a text, with repeats: `parseHTTPHeaders` gives pars, http, header and parsehttpheaders. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const identifier of text.match(IDENTIFIER) ?? []) terms.push(...termsOfIdentifier(identifier));
  return terms;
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
    for (const term of termsOf(word)) if (!words.has(term)) words.set(term, word);
  }
  return words;
}
