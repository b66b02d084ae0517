import { distinct, termsOf, wordsByTerm } from "@vital/model";

/** Only this much of a query is read. */
const LONGEST_QUERY = 20_000;
const MOST_NAMES = 200;
const DOTTED_NAME = /[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*/gu;
const COMPOUND = /_|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|\./u;

const FILLER: ReadonlySet<string> = new Set(
  termsOf(`about an and any are as at be been being but by can could did do does doing done each for from get gets got had
    happen happens has have here how if in into is it its me my of on or our should so some than that the their them then
    there these they this those to us was we were what when where whether which while who why will with would you your`),
);

export interface Mention {
  name: string;
  /** Written as code is: compound, quoted, called, capitalised in mid-sentence, or alone. */
  isCode: boolean;
}

/** A query's terms without the words that every question has, unless there is nothing else. */
export function searchTerms(query: string): string[] {
  const terms = termsOf(query.slice(0, LONGEST_QUERY));
  const telling = terms.filter((term) => !FILLER.has(term));
  return telling.length > 0 ? telling : terms;
}

/** Each of a query's search terms, with the word that it came from. */
export function queryWords(query: string): Map<string, string> {
  const words = wordsByTerm(query.slice(0, LONGEST_QUERY));
  return new Map(searchTerms(query).map((term) => [term, words.get(term) ?? term]));
}

/** The words of a query that could be the names of objects. `a.B.c` also yields `B.c` and each part. */
export function mentionsIn(query: string): Mention[] {
  const text = query.slice(0, LONGEST_QUERY).trim();
  const mentions = new Map<string, boolean>();
  for (const { 0: written, index } of text.matchAll(DOTTED_NAME)) {
    const [before, after] = [text.slice(Math.max(0, index - 2), index), text[index + written.length]];
    const isProper = /^\p{Lu}\p{Ll}/u.test(written) && /^[\p{L},:] $/u.test(before);
    const isMarked = written === text || after === "(" || (before.endsWith("`") && after === "`") || isProper;
    const parts = written.split(".");
    for (const name of distinct([written, parts.slice(-2).join("."), ...parts])) {
      mentions.set(name, mentions.get(name) || COMPOUND.test(name) || (isMarked && name === written));
    }
  }
  const all = [...mentions].map(([name, isCode]) => ({ name, isCode }));
  return all
    .filter(({ name, isCode }) => isCode || termsOf(name).some((term) => !FILLER.has(term)))
    .sort((a, b) => Number(b.isCode) - Number(a.isCode))
    .slice(0, MOST_NAMES);
}
