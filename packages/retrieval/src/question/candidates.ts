import type { LineRange, SearchableObject } from "@vital/model";
import { toRanges } from "@vital/text";
import { type Candidate, candidateOf, type Source } from "../candidate.ts";
import { highest, keysOf, mapScores, normalised, only, type ScoreMap, summed, topScores } from "../score-map.ts";
import { scorer } from "../scoring.ts";
import type { QuestionEvidence } from "./evidence.ts";
import { followUses } from "./follow-uses.ts";
import { handlersAskedAbout, stubFactor } from "./requests.ts";
import { QUESTION_SIGNALS } from "./signals.ts";
import { QUESTION_WEIGHTS } from "./weights.ts";

const LEAST_HELP = 0.002;
/** An object with none of the query's words gets at most this share of the best match's odds. */
const MOST_WITHOUT_WORDS = 0.9;
/** Shared among the required objects. It is low, so they get more than a signature only if there is room. */
const REQUIRED_RELEVANCE = 0.1;

/** The code that may answer a question, and the helpers that it uses. */
export const matchingCode: Source = async ({ question, cache }) => {
  if (!question) return [];
  const { code: evidence, text, share } = question;
  const score = scorer(QUESTION_SIGNALS, QUESTION_WEIGHTS, evidence);
  const scores = new Map(evidence.objects.map((object) => [object.id, score(object)]));
  const factorOf = (id: string): number => stubFactor(cache.get(id), evidence, evidence.requests);
  const odds = summed([...scores].map(([id, { total }]) => [id, Math.exp(total) * factorOf(id)]));
  const byWords = normalised(cappedWithoutWords(odds, (id) => evidence.scoreOf("all", cache.get(id)) > 0));
  const handlers = await handlersAskedAbout(evidence.requests, evidence, cache);
  const [best = 0] = topScores(byWords, 1).values();
  const probabilities = highest([
    ...byWords,
    ...[...handlers].map(([id, { relevance }]): [string, number] => [id, best * relevance]),
  ]);
  const helpers = await followUses(probabilities, LEAST_HELP, cache.snapshot);
  const objects = await cache.load([...keysOf(probabilities), ...helpers.keys()]);
  // A file's path alone makes no answer of its imports.
  const mayAnswer = ({ kind, terms }: SearchableObject): boolean =>
    kind !== "module" || evidence.words.all.weightOf(terms.split(" ")) > 0;
  return objects.filter(mayAnswer).map((object): Candidate => {
    const helper = hasBody(object) ? helpers.get(object.id) : undefined;
    const probability = probabilities.get(object.id) ?? 0;
    return {
      object,
      relevance: Math.max(probability, (helper?.relevance ?? 0) * factorOf(object.id)) * (share * (1 - text.share)),
      purpose: evidence.isReport ? "change" : "understand",
      focus: focusOf(object, evidence),
      reasons: () => [
        ...[handlers.get(object.id), helper].flatMap((why) => why?.reason ?? []),
        ...(scores.get(object.id)?.reasons() ?? []),
      ],
    };
  });
};

/** In a sparse graph a lone callee collects every vote, and would outrank the match that led to it. */
function cappedWithoutWords(odds: ScoreMap, isMatch: (id: string) => boolean): ScoreMap {
  const [best = Infinity] = topScores(only(odds, isMatch), 1).values();
  return mapScores(odds, (own, id) => (isMatch(id) ? own : Math.min(own, MOST_WITHOUT_WORDS * best)));
}

/** A bare declaration says no more than its use does. */
const hasBody = ({ kind, end, signature }: SearchableObject): boolean =>
  kind === "constant" || kind === "function" || end > signature[1];

function focusOf({ id }: SearchableObject, { places, quotedLines }: QuestionEvidence): LineRange[] {
  return [...(places.lines.get(id) ?? []), ...toRanges(quotedLines.get(id) ?? [])];
}

/** What the query names or points at is shown, whatever the weights say. The more there are, the less each gets. */
export const namedCode: Source = ({ question }) => {
  if (!question) return [];
  const { code: evidence } = question;
  const { objects, named, places } = evidence;
  const reasonFor = ({ id }: SearchableObject): string | undefined => {
    if (places.frames.has(id)) return "a stack frame points at it";
    if (places.links.has(id)) return "the query points at its lines";
    return named.has(id) ? "the query names it, and nothing else has that name" : undefined;
  };
  const required = objects.filter(reasonFor);
  return required.map((object) => ({
    ...candidateOf(object, REQUIRED_RELEVANCE / required.length, reasonFor(object) ?? ""),
    required: true,
    focus: focusOf(object, evidence),
  }));
};
