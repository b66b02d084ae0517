import { type Candidate, candidateOf, type Source } from "../candidate.ts";
import { followUses } from "./follow-uses.ts";

const LEAST_HELP = 0.002;
/** What a handler passes on to the code that it runs. */
const SHARE_PASSED = 0.5;
/** Keeps the handlers in the order in which they are named. */
const STEP = 0.001;

/** The handlers of the endpoints that the query names come first, and then what they run. */
export const namedHandlers: Source = async ({ handlers, cache }) => {
  if (handlers.length === 0) return [];
  const weights = new Map(handlers.map(({ id }) => [id, SHARE_PASSED / handlers.length]));
  const helpers = await followUses(weights, LEAST_HELP, cache.snapshot);
  await cache.load([...weights.keys(), ...helpers.keys()]);
  const named = handlers.map(({ id, endpoint }, place) => ({
    ...candidateOf(
      cache.get(id),
      1 / Math.sqrt(handlers.length) - place * STEP,
      `it handles ${endpoint}, which the query names`,
    ),
    required: true,
  }));
  const helping = [...helpers]
    .filter(([id]) => cache.get(id).role !== "generated")
    .map(([id, { relevance, reason }]) => candidateOf(cache.get(id), relevance, reason));
  return [...named, ...helping].map((candidate): Candidate => ({ ...candidate, purpose: "understand" }));
};
