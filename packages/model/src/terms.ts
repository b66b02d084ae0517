import { stemmer } from "stemmer";

const IDENTIFIER = /[\p{L}\p{N}\p{M}_]+/gu;
const TOKEN = /[\p{L}\p{N}\p{M}_]+|\S/gu;
const WORD = /\p{Lu}{2,}s?(?!\p{Ll})|\p{Lu}?\p{Ll}[\p{Ll}\p{M}]*|\p{Lu}|\p{N}+|[\p{Lo}\p{Lm}\p{M}]+/gu;
const UNSPACED_SCRIPT = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const LONGEST_IDENTIFIER = 80;
const CACHED_IDENTIFIERS = 50_000;
const COUNTED_REPEATS = 5;

const cache = new Map<string, string[]>();

/** Scripts without spaces are searched by overlapping pairs of characters. */
function pairsOf(word: string): string[] {
  const characters = [...word];
  return characters.length < 3 ? [word] : characters.slice(1).map((next, index) => characters[index] + next);
}

/** Porter's stemmer leaves "expiri" of expiry, but "expir" of expires and expiration. */
const stem = (word: string): string => stemmer(word).replace(/(?<=.{4})i$/, "");

function splitIdentifier(identifier: string): string[] {
  if (identifier.length > LONGEST_IDENTIFIER) return [];
  const words = (identifier.match(WORD) ?? []).map((word) => word.toLowerCase());
  const parts = words.flatMap((word) => {
    if (UNSPACED_SCRIPT.test(word)) return pairsOf(word);
    return word.length > 1 ? [stem(word)] : [];
  });
  return words.length > 1 ? [...parts, words.join("")] : parts;
}

/** The search terms of a text, with repeats: `parseHTTPHeaders` gives pars, http, header and parsehttpheaders. */
export function termsOf(text: string): string[] {
  if (cache.size > CACHED_IDENTIFIERS) cache.clear();
  const terms: string[] = [];
  for (const identifier of text.match(IDENTIFIER) ?? []) {
    let known = cache.get(identifier);
    if (!known) {
      known = splitIdentifier(identifier);
      cache.set(identifier, known);
    }
    for (const term of known) terms.push(term);
  }
  return terms;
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

/** Joins terms with spaces, as a store keeps them. Repeats beyond a few add nothing to a score, and are dropped. */
export function toTermBag(terms: string[]): string {
  const counts = new Map<string, number>();
  const isCounted = (term: string): boolean => {
    const count = counts.get(term) ?? 0;
    counts.set(term, count + 1);
    return count < COUNTED_REPEATS;
  };
  return terms.filter(isCounted).join(" ");
}
