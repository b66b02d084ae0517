import { compareText, distinct, type LocatedFragment, type SearchableObject, type Snapshot, sum } from "@vital/model";
import type { Cursor } from "./around-cursor.ts";
import { type Evidence, gatherEvidence, type Request } from "./evidence.ts";
import { queryWords } from "./query.ts";
import { SIGNALS, type Signal, type SignalName } from "./signals.ts";
import { CURSOR_WEIGHTS, QUESTION_WEIGHTS, type Weights } from "./weights.ts";

/** Below this an object is noise, and an unspent budget serves the reader better. */
const LEAST_RELEVANCE = { question: 0.008, cursor: 0.002 };
/** People want these whatever the weights say. */
const FLOORS = { cursor: 1, named: 0.1, used: 0.08, caller: 0.03 };
const WORDS_NAMED = 5;
const REASONS_GIVEN = 3;
const LEAST_REASON = 0.2;

interface Score {
  total: number;
  reasons: string[];
}

/** Ranks objects for a query, and for a cursor if there is one. */
export async function retrieve(request: Request, snapshot: Snapshot): Promise<LocatedFragment[]> {
  const evidence = await gatherEvidence(request, snapshot);
  const { pool, around, matches } = evidence;
  const words = queryWords(request.query);
  const answers = pool.map((object) => score(object, evidence, QUESTION_WEIGHTS));
  const bestAnswer = answers.reduce((best, { total }) => Math.max(best, total), -Infinity);
  // A query that only repeats the code at the cursor asks no question of its own.
  const questionShare = !request.query.trim() ? 0 : around ? 1 - (matches.get(around.object.id)?.coverage ?? 0) : 1;

  const fragments = pool.flatMap((object, index): LocatedFragment[] => {
    const answer = answers[index] as Score;
    const need = around && score(object, evidence, CURSOR_WEIGHTS);
    const asAnswer = questionShare * Math.exp(answer.total - bestAnswer);
    const asNeed = need ? 1 / (1 + Math.exp(-need.total)) : 0;
    const promise = promiseTo(object, evidence, request.cursor);
    if (!promise && asAnswer < LEAST_RELEVANCE.question && asNeed < LEAST_RELEVANCE.cursor) return [];

    const matched = distinct(matches.get(object.id)?.terms.flatMap((term) => words.get(term) ?? []) ?? []);
    const reasons = [
      ...(promise?.reasons ?? []),
      ...(need && asNeed > asAnswer ? need : answer).reasons,
      ...(matched.length > 0 ? [`matches ${matched.slice(0, WORDS_NAMED).join(", ")}`] : []),
    ];
    return [{ ...promise, object, relevance: Math.max(asAnswer, asNeed, promise?.relevance ?? 0), reasons }];
  });
  return fragments.sort((a, b) => (b.relevance ?? 0) - (a.relevance ?? 0) || compareText(a.object.id, b.object.id));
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
