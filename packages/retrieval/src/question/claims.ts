import type { LineRange, SearchableObject } from "@vital/model";
import { toRanges } from "@vital/text";
import type { Claim } from "../claim.ts";
import type { Pool } from "../pool.ts";
import { scorer } from "../scoring.ts";
import { keysOf, normalised, only, reweighed, strongest, summed, type Tally } from "../tally.ts";
import type { QuestionEvidence } from "./evidence.ts";
import { followUses } from "./follow-uses.ts";
import { QUESTION_SIGNALS } from "./signals.ts";
import { QUESTION_WEIGHTS } from "./weights.ts";

const LEAST_HELP = 0.002;
/** The most that an object with none of the query's words may have, of the odds of the best that has some. */
const MOST_WITHOUT_WORDS = 0.9;
/** Shared among all that is promised. It pays for more than a signature only where room is cheap. */
const PROMISED = 0.1;

/** The objects that may answer a question. Their chances add up to 1, before helpers gain theirs. */
export async function answersIn(evidence: QuestionEvidence, pool: Pool): Promise<Claim[]> {
  const score = scorer(QUESTION_SIGNALS, QUESTION_WEIGHTS, evidence);
  const scores = new Map(evidence.objects.map((object) => [object.id, score(object)]));
  const odds = summed([...scores].map(([id, { total }]) => [id, Math.exp(total)]));
  const chances = normalised(ledByMatches(odds, (id) => evidence.scoreOf("all", pool.get(id)) > 0));
  const helpers = await followUses(chances, LEAST_HELP, pool.snapshot);
  const objects = await pool.loadInScope([...keysOf(chances), ...helpers.keys()]);
  // A file's path alone makes no answer of its imports.
  const mayAnswer = ({ kind, terms }: SearchableObject): boolean =>
    kind !== "module" || evidence.words.all.weightOf(terms.split(" ")) > 0;
  return objects.filter(mayAnswer).map((object): Claim => {
    const helper = hasSubstance(object) ? helpers.get(object.id) : undefined;
    const chance = chances.get(object.id) ?? 0;
    return {
      object,
      relevance: Math.max(chance, helper?.relevance ?? 0),
      purpose: evidence.isReport ? "change" : "understand",
      focus: focusOf(object, evidence),
      reasons: () => [...(helper ? [`a helper of ${helper.user}`] : []), ...(scores.get(object.id)?.reasons() ?? [])],
    };
  });
}

/** In a sparse graph a lone callee collects every vote, and would outrank the match that led to it. */
function ledByMatches(odds: Tally, isMatch: (id: string) => boolean): Tally {
  const [best = Infinity] = strongest(only(odds, isMatch), 1).values();
  return reweighed(odds, (own, id) => (isMatch(id) ? own : Math.min(own, MOST_WITHOUT_WORDS * best)));
}

/** A bare declaration says no more than its use does. */
const hasSubstance = ({ kind, end, signature }: SearchableObject): boolean =>
  kind === "constant" || kind === "function" || end > signature[1];

function focusOf({ id }: SearchableObject, { pointers, quotedLines }: QuestionEvidence): LineRange[] {
  return [...(pointers.lines.get(id) ?? []), ...toRanges(quotedLines.get(id) ?? [])];
}

/** What the query names or points at is shown, whatever the weights say. The more there are, the less each gets. */
export function promisesIn(evidence: QuestionEvidence): Claim[] {
  const { objects, named, pointers } = evidence;
  const reasonFor = ({ id }: SearchableObject): string | undefined => {
    if (pointers.frames.has(id)) return "a stack frame points at it";
    if (pointers.links.has(id)) return "the query points at its lines";
    return named.has(id) ? "the query names it, and nothing else has that name" : undefined;
  };
  const promised = objects.filter(reasonFor);
  return promised.map((object) => ({
    object,
    relevance: PROMISED / promised.length,
    required: true,
    focus: focusOf(object, evidence),
    reasons: () => [reasonFor(object) ?? ""],
  }));
}
