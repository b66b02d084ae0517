import { queryTermsOf, termsOf, wordsByTerm } from "@vital/text";
import { sectionsOf } from "./sections.ts";

const STOP_WORDS: ReadonlySet<string> = new Set(
  termsOf(`about an and any are as at be been being but by can could did do does doing done each for from get gets got had
    happen happens has have here how if in into is it its me my of on or our should so some than that the their them then
    there these they this those to us was we were what when where whether which while who why will with would you your`),
);

/** What people write in any report, whatever it is about. In code these words are rare, so they would count for much. */
const REPORT_WORDS: ReadonlySet<string> = new Set(
  termsOf(`able above actual actually after again already also although always am another anyone anything appears
    appreciate because before behavior behaviour believe below better both bug cause certainly currently describe didn
    doesn don either else especially even ever example exactly expect fine following further going good great guess
    happy hello hi hope however idea im instead isn issue just know let like likely ll look make many may maybe might mine
    minimal more most much must need nice no not nothing noticed now only other pasted perhaps please possible pretty
    probably problem quite rather re really recent repro reproduce reproducible reproduction said same say see seem shown
    similar simple simply since solution something sorry still such suggest suppose sure thank thing think though thought
    too traceback tried unfortunately up use useful ve very want way well whereas without wonder work workaround yet`),
);

/** The terms of a report's body that may say what it is about. */
export const topicTerms = (text: string): string[] =>
  queryTermsOf(text).filter((term) => isMeaningful(term) && !REPORT_WORDS.has(term));

export const isMeaningful = (term: string): boolean => !STOP_WORDS.has(term);

/** A text's terms without the words that every question has, unless there is nothing else. */
export function searchTerms(text: string): string[] {
  const terms = queryTermsOf(text);
  const meaningful = terms.filter(isMeaningful);
  return meaningful.length > 0 ? meaningful : terms;
}

/** Each of a query's search terms, with the word that it came from. */
export function queryWords(query: string): Map<string, string> {
  const { title, prose, code } = sectionsOf(query);
  const text = [title, prose, code].join("\n");
  const words = wordsByTerm(text);
  return new Map(searchTerms(text).map((term) => [term, words.get(term) ?? term]));
}
