import { compareText, distinct, type LocatedFragment, type SearchableObject, type Snapshot, sum } from "@vital/model";
import type { Cursor } from "./around-cursor.ts";
import { type Evidence, gatherEvidence, type Request } from "./evidence.ts";
import { followUses, type Helper } from "./follow-uses.ts";
import { queryWords } from "./query.ts";
import { SIGNALS, type Signal, type SignalName } from "./signals.ts";
import { CURSOR_WEIGHTS, QUESTION_WEIGHTS, type Weights } from "./weights.ts";

/** Below this an object is noise, and an unspent budget serves the reader better. */
const LEAST_RELEVANCE = { question: 0.008, helper: 0.012, cursor: 0.002 };
/** People want these whatever the weights say. */
const FLOORS = { cursor: 1, named: 0.1, used: 0.08, caller: 0.03 };
const WORDS_NAMED = 5;
const REASONS_GIVEN = 3;
const LEAST_REASON = 0.2;

interface Score {
  total: number;
  reasons: string[];
}

/** One ground for showing an object. */
interface Claim {
  relevance: number;
  reasons: string[];
}

/** Ranks objects for a query, and for a cursor if there is one. */
export async function retrieve(request: Request, snapshot: Snapshot): Promise<LocatedFragment[]> {
  const evidence = await gatherEvidence(request, snapshot);
  const answers = answersTo(request.query, evidence);
  const relevances = new Map([...answers].map(([id, { relevance }]) => [id, relevance]));
  const helpers = await followUses(relevances, LEAST_RELEVANCE.helper, snapshot);
  const added = await snapshot.objects([...helpers.keys()].filter((id) => !evidence.matches.has(id)));
  const inScope = added.filter(({ repo }) => request.repos?.includes(repo) ?? true);
  const words = queryWords(request.query);

  const fragments = [...evidence.pool, ...inScope].flatMap((object): LocatedFragment[] => {
    const promise = promiseTo(object, evidence, request.cursor);
    const answer = withHelp(answers.get(object.id), object, helpers.get(object.id));
    const need = needFor(object, evidence);
    const best = (need?.relevance ?? 0) > (answer?.relevance ?? 0) ? need : answer;
    if (!promise && !best) return [];
    const matched = distinct(evidence.matches.get(object.id)?.terms.flatMap((term) => words.get(term) ?? []) ?? []);
    const reasons = [
      ...(promise?.reasons ?? []),
      ...(best?.reasons ?? []),
      ...(matched.length > 0 ? [`matches ${matched.slice(0, WORDS_NAMED).join(", ")}`] : []),
    ];
    const relevance = Math.max(best?.relevance ?? 0, promise?.relevance ?? 0);
    return [{ ...promise, object, relevance, reasons, needsBody: relevance === answer?.relevance }];
  });
  return fragments.sort((a, b) => (b.relevance ?? 0) - (a.relevance ?? 0) || compareText(a.object.id, b.object.id));
}

/** The objects that answer the query, each measured against the best. */
function answersTo(query: string, evidence: Evidence): Map<string, Claim> {
  const { pool, around, matches } = evidence;
  // A query that only repeats the code at the cursor asks no question of its own.
  const share = !query.trim() ? 0 : around ? 1 - (matches.get(around.object.id)?.coverage ?? 0) : 1;
  const scores = pool.map((object) => ({ id: object.id, ...score(object, evidence, QUESTION_WEIGHTS) }));
  const best = scores.reduce((highest, { total }) => Math.max(highest, total), -Infinity);
  return new Map(
    scores
      .map(({ id, total, reasons }): [string, Claim] => [id, { relevance: share * Math.exp(total - best), reasons }])
      .filter(([, { relevance }]) => relevance >= LEAST_RELEVANCE.question),
  );
}

function withHelp(answer: Claim | undefined, object: SearchableObject, helper: Helper | undefined): Claim | undefined {
  // A bare declaration says no more than its use does.
  const hasSubstance = object.kind === "constant" || object.kind === "function" || object.end > object.signature[1];
  if (!helper || !hasSubstance) return answer;
  return {
    relevance: helper.relevance + (answer?.relevance ?? 0),
    reasons: [`a helper of ${helper.user}`, ...(answer?.reasons ?? [])],
  };
}

/** The chance that the code at the cursor needs an object. */
function needFor(object: SearchableObject, evidence: Evidence): Claim | undefined {
  if (!evidence.around) return undefined;
  const { total, reasons } = score(object, evidence, CURSOR_WEIGHTS);
  const relevance = 1 / (1 + Math.exp(-total));
  return relevance >= LEAST_RELEVANCE.cursor ? { relevance, reasons } : undefined;
}

function score(object: SearchableObject, evidence: Evidence, { bias = 0, ...weights }: Weights): Score {
  const parts = Object.entries(weights).map(([name, weight]) => {
    const { measure, reason }: Signal = SIGNALS[name as SignalName];
    return { value: weight * measure(object, evidence), reason };
  });
  const telling = parts
    .filter(({ value, reason }) => reason && value >= LEAST_REASON)
    .sort((a, b) => b.value - a.value);
  return {
    total: bias + sum(parts.map(({ value }) => value)),
    reasons: telling.slice(0, REASONS_GIVEN).flatMap(({ reason }) => reason ?? []),
  };
}

function promiseTo(
  { id }: SearchableObject,
  { around, named }: Evidence,
  cursor: Cursor | undefined,
): Omit<LocatedFragment, "object"> | undefined {
  if (cursor && id === around?.object.id) {
    return {
      relevance: FLOORS.cursor,
      required: true,
      focus: [cursor.line, cursor.line],
      reasons: ["holds the cursor"],
    };
  }
  if (named.has(id))
    return { relevance: FLOORS.named, required: true, reasons: ["the query names it, and nothing else has that name"] };
  if (around?.used.has(id)) return { relevance: FLOORS.used, reasons: ["the code at the cursor uses it"] };
  if (around?.callers.has(id)) return { relevance: FLOORS.caller, reasons: ["it uses the code at the cursor"] };
  return undefined;
}
