import { type Edge, fileId, groupBy, type LocatedFragment, toCodeObject } from "@vital/model";
import { assemble } from "./assemble.ts";
import { risingThreshold } from "./auto-budget.ts";
import type { Candidate } from "./candidate.ts";
import { addCompanions } from "./companions.ts";
import { Distances } from "./distance.ts";
import { fill } from "./fill.ts";
import { inRankOrder } from "./in-rank-order.ts";
import type { QueryWords } from "./line-order.ts";
import { POLICY_RULES } from "./policies.ts";
import { quotient } from "./quotient.ts";
import type { Context, Omission, Policy } from "./results.ts";
import { withContents } from "./seen.ts";
import { Selection } from "./selection.ts";
import { Source, type SourceInput } from "./source.ts";
import { type Tokenizer, withRowCache } from "./tokenizer.ts";
import { groupByOwner, viewsOf } from "./views.ts";

/** The most that companions take of the tokens. */
const COMPANION_SHARE = 0.04;
/** Windows take time to choose, so only the best objects get them: one for this many tokens of the budget. */
const TOKENS_PER_WINDOW = 100;
/** With less of the budget than this for each required object, their headings would crowd out the code. */
const TOKENS_PER_REQUIRED = 100;

export interface Allocation {
  /** Best first. */
  fragments: LocatedFragment[];
  /** The files that the fragments lie in. */
  sources: SourceInput[];
  /** The graph around the fragments. */
  edges: Edge[];
  queryWords: QueryWords;
  /** The ids of objects that the reader holds already. */
  seen?: string[];
  /** The ids of objects that are put first, ahead of what is above them in their files. */
  leading?: string[];
  /** Lets a file's signatures share one item, its module's, though no fragment was of that. */
  outlines?: boolean;
  explain?: boolean;
  /** By default, "graph". */
  policy?: Policy;
}

export interface Limits {
  budget: number;
  /** Stop short of the budget once more would add little. */
  stopsEarly?: boolean;
  objectCap: number;
  tokenizer: Tokenizer;
}

export function allocate(allocation: Allocation, { budget, stopsEarly, tokenizer, ...limits }: Limits): Context {
  const { fragments, edges, queryWords, outlines = false, explain = false, policy = "graph" } = allocation;
  const objectCap = Math.min(limits.objectCap, budget);
  const sources = new Map(allocation.sources.map((file) => [fileId(file), Source.ofFile(file)]));
  const seen = withContents(allocation.seen ?? [], [...sources.values()], objectCap);
  const rules = POLICY_RULES[policy];
  if (rules.order === "rank") {
    return inRankOrder(fragments, rules, { sources, seen, queryWords, budget, objectCap, tokenizer, explain });
  }
  const { candidates, omitted } = quotient(fragments, sources, seen);
  const regions = groupBy(candidates, ({ object }) => object.region);
  const byOwner = groupByOwner(candidates);
  const hasManyRequired = candidates.filter(({ required }) => required).length > budget / TOKENS_PER_REQUIRED;
  const settings = { objectCap, queryWords, regions, byOwner, outlines, hasManyRequired, seen, hasWindows: true };
  const lastWithWindows = Math.max(8, budget / TOKENS_PER_WINDOW);
  const primaries = candidates.map((candidate, rank) =>
    viewsOf(candidate, { ...settings, hasWindows: candidate.required || rank <= lastWithWindows }),
  );

  const selection = new Selection({ tokenizer: withRowCache(tokenizer), objectCap, seen });
  const reserve = rules.nearness ? Math.floor(budget * COMPANION_SHARE) : 0;
  const threshold = stopsEarly ? risingThreshold(candidates) : undefined;
  fill(selection, primaries, budget - reserve, threshold);
  const forCompanions = stopsEarly ? selection.tokens * COMPANION_SHARE : reserve;
  const neighbourhood = rules.nearness && { distances: new Distances(edges), nearness: rules.nearness };
  const companions = neighbourhood
    ? addCompanions(selection, neighbourhood, settings, selection.tokens + forCompanions)
    : [];
  fill(selection, [...primaries, ...companions], budget, threshold);

  const context = assemble(selection.items, budget, tokenizer, explain, allocation.leading);
  return explain ? { ...context, omitted: [...omissions(candidates, selection), ...omitted] } : context;
}

function omissions(candidates: Candidate[], selection: Selection): Omission[] {
  return candidates
    .filter((candidate) => !selection.viewOf(candidate))
    .map((candidate) => {
      const outer = selection.showing(candidate)?.candidate.object;
      return {
        object: toCodeObject(candidate.object),
        cause: outer ? "included" : "room",
        reason: outer ? `shown as part of ${outer.id}` : "worth too little for the room that it needs",
      };
    });
}
