// Ranks prose and configuration apart from code, and settles what share of a query's chance they get.
import { bestBy, fileId, isInTestFile, isPassage, type SearchableObject, shortName } from "@vital/model";
import { slugOf } from "@vital/text";
import type { Claim } from "../claim.ts";
import type { Pool } from "../pool.ts";
import { sectionsOf } from "../query/sections.ts";
import { searchTerms } from "../query/words.ts";
import type { Matches } from "../question/matches.ts";
import { normalised, only, reweighed, strongest, summed } from "../tally.ts";
import { WordMatcher } from "../word-matcher.ts";
import { type NamedFile, namedFiles } from "./named-files.ts";
import { priorsFor, stemOf } from "./priors.ts";

const BREADTH = 100;
const MOST_OF_A_FILE = 200;
/** What matching all of a query, rather than none, adds to the logarithm of the odds. */
const STEEPNESS = 8;
/** On the odds: the title names its file, has its file's name as words, or has its heading; a report's body names it. */
const FACTOR = { named: 200, stem: 3, heading: 4, inBody: 3 };
/** Code keeps its long tail, since a signature is cheap. A passage is not, and one below this chance only distracts. */
const LEAST_CHANCE = 0.02;
/** Passages on one subject have the same words, so among them a small lead says more. */
const SHARPNESS = 2;
/** How many are offered if text is wanted, and so many match alike that each has little chance. */
const AMONG_EQUALS = 20;
const PROMISED = 0.1;

export interface TextAnswers {
  claims: Claim[];
  /** The chance that the query is after text, and not code. */
  share: number;
}

/** `ofCode` is what the query found in code. */
export async function answersInText(
  query: string,
  ofCode: Pick<Matches, "objects" | "isReport">,
  hasCursorInCode: boolean,
  pool: Pool,
): Promise<TextAnswers> {
  const rivals = ofCode.objects;
  const { text, title } = sectionsOf(query);
  const inTitle = searchTerms(title);
  const matchers = await WordMatcher.forBothRealms(inTitle, pool.snapshot);
  if (!matchers.hasText) return { claims: [], share: 0 };
  const sought = matchers.ofText(inTitle).searched;
  const named = await namedFiles(text, title, pool);
  const listed = named.flatMap(({ passages, pointed }) => [
    ...passages.slice(0, MOST_OF_A_FILE),
    pointed?.object ?? [],
  ]);
  const ids = [...(await pool.search(sought, BREADTH, "text")), ...listed.flat().map(({ id }) => id)];
  const passages = (await pool.loadInScope(ids)).filter(isPassage);

  const words = matchers.ofBoth(inTitle);
  const fitOfCode = Math.max(0, ...rivals.map((rival) => (isInTestFile(rival) ? 0 : words.fitOf(rival))));
  const isNameInCode = rivals.some(({ name }) => `.${name}`.endsWith(`.${text}`));
  const priorOf = priorsFor({ title, isAboutCode: hasCursorInCode || ofCode.isReport || isNameInCode });
  const groundsOf = (passage: SearchableObject): [factor: number, reason: string][] => {
    const mention = named.find((file) => fileId(file.passages[0] ?? passage) === fileId(passage));
    const heading = passage.kind === "section" ? shortName(passage.name) : "";
    const grounds: [number, string, boolean][] = [
      [mention?.isInTitle ? FACTOR.named / mention.readings : FACTOR.inBody, "the query names its file", !!mention],
      [FACTOR.stem, "its file's name has the query's words", words.shareOfName(stemOf(passage)) >= 0.5],
      [FACTOR.heading, "its heading has the query's words", words.shareOfName(heading) === 1],
    ];
    return grounds.flatMap(([factor, reason, holds]) => (holds ? [[factor, reason]] : []));
  };
  const oddsOf = (passage: SearchableObject): number =>
    groundsOf(passage).reduce((odds, [factor]) => odds * factor, priorOf(passage)) *
    Math.exp(STEEPNESS * (words.fitOf(passage) - fitOfCode));
  const odds = summed(passages.map((passage) => [passage.id, oddsOf(passage)]));

  // The best passage speaks for all: a hundred weak ones are no better a reason to turn from code.
  const best = Math.max(0, ...odds.values());
  const share = rivals.length > 0 ? best / (1 + best) : 1;
  const chances = normalised(reweighed(odds, (own) => (own / best) ** SHARPNESS));
  const likely = only(chances, (id) => share * (chances.get(id) ?? 0) >= LEAST_CHANCE);
  const offered = likely.size === 0 && share >= 0.5 ? strongest(chances, AMONG_EQUALS) : likely;
  const claims = [...normalised(offered)].map(([id, chance]): Claim => {
    const object = pool.get(id);
    return { object, relevance: share * chance, reasons: () => groundsOf(object).map(([, reason]) => reason) };
  });
  const headed = passages.filter(({ kind, name }) => kind === "section" && shortName(name) === slugOf(text));
  return {
    claims: [...claims, ...promisesIn(named, headed, (id) => odds.get(id) ?? 0, pool)],
    share: claims.length > 0 ? share : 0,
  };
}

/** What the query points at is shown; so is the best of a file that its title names, and a heading that it is. */
function promisesIn(
  named: NamedFile[],
  headed: SearchableObject[],
  oddsOf: (id: string) => number,
  pool: Pool,
): Claim[] {
  const promise = (id: string, reason: string): Claim => {
    return { object: pool.get(id), relevance: PROMISED, required: true, reasons: () => [reason] };
  };
  const promises = named.flatMap(({ passages, pointed, isInTitle, readings }): Claim[] => {
    if (pointed) return [{ ...promise(pointed.object.id, "the query points at it"), focus: pointed.focus }];
    const [best] = isInTitle && readings === 1 ? bestBy(passages, ({ id }) => oddsOf(id)) : [];
    return best ? [promise(best.id, "the query names its file")] : [];
  });
  if (headed.length === 1) promises.push(...headed.map(({ id }) => promise(id, "the query is its heading")));
  return promises.map((claim) => ({ ...claim, relevance: claim.relevance / promises.length }));
}
