// Decides when an "auto" budget stops, short of its ceiling.
import { sum } from "@vital/model";
import type { Candidate } from "./candidate.ts";
import type { Threshold } from "./fill.ts";

/** After a thousand tokens, the next thousand must add this share of the total relevance. */
const LEAST_SHARE = 0.05;
/** The threshold rises with this power of the tokens spent, because a ranking overrates its tail. */
const EXPONENT = 0.5;
/** Brief views have a lower threshold: a reader can ask for an object's body once it knows the object's name. */
const BRIEF_FACTOR = 0.4;

export function risingThreshold(candidates: Candidate[]): Threshold {
  const total = sum(candidates.map(({ relevance }) => relevance));
  return ({ isBrief }, spent) =>
    ((LEAST_SHARE * total) / 1000) * (spent / 1000) ** EXPONENT * (isBrief ? BRIEF_FACTOR : 1);
}
