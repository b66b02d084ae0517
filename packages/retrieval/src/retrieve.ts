import {
  compareText,
  distinct,
  groupBy,
  isPassage,
  type LocatedFragment,
  type QueryPlace,
  type Snapshot,
} from "@vital/model";
import { termsOf } from "@vital/text";
import type { Claim } from "./claim.ts";
import { claimsAtCursor } from "./cursor/claims.ts";
import { gatherForCursor } from "./cursor/evidence.ts";
import { type Cursor, objectAt } from "./cursor/site.ts";
import { bodyOf } from "./object-terms.ts";
import { Pool } from "./pool.ts";
import { queryWords } from "./query/words.ts";
import { answersIn, promisesIn } from "./question/claims.ts";
import { gatherForQuestion } from "./question/evidence.ts";
import { claimsAtCursorInText } from "./text/at-cursor.ts";
import { answersInText } from "./text/claims.ts";

const WORDS_NAMED = 5;
/** How many objects the text search gives, unless more are asked for. */
export const BREADTH = 200;
/** An object is noise below this chance, divided by how many were asked for. An unspent budget serves better. */
const NOISE = 0.1;
/** The share of a query that must be new to the code at the cursor, for it to be searched as a question too. */
const LEAST_QUESTION = 0.1;

export interface Request {
  query: string;
  /** Where the query's frames and paths point. */
  places: QueryPlace[];
  cursor?: Cursor;
  repos?: string[];
  /** The most objects wanted, besides those that must be shown. */
  limit: number;
}

/** Ranks objects for a query, and for a cursor if there is one. */
export async function retrieve(
  { query, places, cursor, repos, limit }: Request,
  snapshot: Snapshot,
): Promise<LocatedFragment[]> {
  const pool = new Pool(snapshot, repos);
  const breadth = Math.max(BREADTH, Math.ceil(limit / 2));
  const isInText = cursor?.outline.some(isPassage);
  const here = cursor && !isInText ? objectAt(cursor) : undefined;
  const around = cursor && here && (await gatherForCursor(query, cursor, here, breadth, pool));
  const claims = cursor && around ? claimsAtCursor(around, cursor.line) : [];
  if (cursor && isInText) claims.push(...(await claimsAtCursorInText(cursor, pool)));

  // A query that only repeats the code at the cursor asks no question of its own.
  const share = !query.trim() ? 0 : around ? 1 - around.words.match(pool.get(around.object.id)).coverage : 1;
  if (share > LEAST_QUESTION) {
    const evidence = await gatherForQuestion(query, places, breadth, pool);
    const answers = await answersIn(evidence, pool);
    const inText = await answersInText(query, evidence, around !== undefined, pool);
    const scaled = (some: Claim[], factor: number): Claim[] =>
      some.map((claim) => ({ ...claim, relevance: claim.relevance * factor }));
    claims.push(
      ...scaled(answers, share * (1 - inText.share)),
      ...promisesIn(evidence),
      ...scaled(inText.claims, share),
    );
  }

  const words = queryWords(query);
  return [...groupBy(claims.sort(byRelevance), ({ object }) => object.id).values()]
    .filter((own, rank) =>
      own.some(({ required, relevance }) => required || (rank < limit && relevance >= NOISE / limit)),
    )
    .map((own) => toFragment(own, words));
}

const byRelevance = (a: Claim, b: Claim): number => b.relevance - a.relevance || compareText(a.object.id, b.object.id);

/** An object ranks by the best of its claims, which come best first. */
function toFragment(claims: Claim[], words: ReadonlyMap<string, string>): LocatedFragment {
  const { object, relevance, purpose } = claims[0] as Claim;
  const held = new Set(termsOf(object.name).concat(bodyOf(object)).filter(words.has, words));
  const matched = distinct([...words].flatMap(([term, word]) => (held.has(term) ? word : []))).slice(0, WORDS_NAMED);
  const reasons = distinct(claims.flatMap((claim) => claim.reasons()));
  return {
    object,
    relevance,
    purpose,
    required: claims.some(({ required }) => required),
    focus: claims.flatMap(({ focus = [] }) => focus),
    reasons: matched.length > 0 ? [...reasons, `matches ${matched.join(", ")}`] : reasons,
  };
}
