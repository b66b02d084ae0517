// Says when an allocation that need not spend its budget should stop.
import { sum } from "@vital/model";
import type { Candidate } from "./candidate.ts";
import type { Bar } from "./fill.ts";

/** With a thousand tokens spent, a thousand more must add this share of all that was retrieved. */
const LEAST_SHARE = 0.05;
/** The bar rises with what is spent, as this power of it: a ranking is less sure of its tail than it says. */
const RISE = 0.5;
/** A reader can ask for a body that it knows of, but not for an object that it has never heard of. */
const FOR_BRIEF = 0.4;

export function thriftyBar(candidates: Candidate[]): Bar {
  const atStake = sum(candidates.map(({ relevance }) => relevance));
  return ({ isBrief }, spent) => ((LEAST_SHARE * atStake) / 1000) * (spent / 1000) ** RISE * (isBrief ? FOR_BRIEF : 1);
}
