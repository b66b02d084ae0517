// A question about a system of services is often about an endpoint, and is answered on both sides of it. All of this
// goes by the edges around the matches, so it does nothing where there are no requests.
import { bestBy, distinct, type Edge, isInTestFile, type SearchableObject } from "@vital/model";
import { termsOf } from "@vital/text";
import type { CandidateCache } from "../candidate-cache.ts";
import { keysOf, only, type ScoreMap, topScores } from "../score-map.ts";
import type { Helper } from "./follow-uses.ts";
import type { Matches } from "./matches.ts";

const MOST_ENDS = 60;
const MOST_EDGES = 8;
/** The share of a question that an endpoint's name must hold. */
const LEAST_COVERAGE = 0.3;
/** So many handlers may each be as likely as the best match. More of them share that. */
const FULL_SHARES = 2;
const STUB_FACTOR = 0.03;

/** The requests that the likeliest matches make or handle. */
export async function requestsAround(guesses: ScoreMap, cache: CandidateCache): Promise<Edge[]> {
  const ids = keysOf(
    topScores(
      only(guesses, (id) => cache.get(id).role === "source"),
      MOST_ENDS,
    ),
  );
  const walk = (direction: "in" | "out"): Promise<Edge[]> =>
    cache.snapshot.neighbours(ids, { direction, kinds: ["requests"], limit: MOST_EDGES });
  return [...(await walk("out")), ...(await walk("in"))];
}

/** Generated stubs have all of an endpoint's words, in every language, and say nothing of what it does. */
export const stubFactor = ({ id, role }: SearchableObject, { mentioned, places }: Matches, requests: Edge[]): number =>
  role === "generated" && requests.length > 0 && !mentioned.has(id) && !places.frames.has(id) ? STUB_FACTOR : 1;

/** The handlers of the endpoints whose names have most of the question's words, with their shares of the best match's relevance. */
export async function handlersAskedAbout(
  requests: Edge[],
  { words }: Matches,
  cache: CandidateCache,
): Promise<Map<string, Helper>> {
  await cache.load(distinct(requests.map(({ to }) => to)));
  const named = requests
    .filter(({ to }) => !isInTestFile(cache.get(to)))
    .flatMap(({ to, endpoint = "" }) =>
      endpoint.split(", ").map((name) => ({ to, name, coverage: words.all.coverageOf(termsOf(name)) })),
    );
  const best = bestBy(named, ({ coverage }) => coverage).filter(({ coverage }) => coverage >= LEAST_COVERAGE);
  const share = Math.min(1, FULL_SHARES / distinct(best.map(({ to }) => to)).length);
  return new Map(
    best.map(({ to, name, coverage }) => [
      to,
      { relevance: share * Math.sqrt(coverage), reason: `it handles ${name}, which has the query's words` },
    ]),
  );
}
