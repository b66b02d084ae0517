import { type Edge, fileId, groupBy, type LocatedFragment, toCodeObject } from "@vital/model";
import { assemble } from "./assemble.ts";
import type { Candidate } from "./candidate.ts";
import { addCompanions } from "./companions.ts";
import { Distances } from "./distance.ts";
import { fill } from "./fill.ts";
import { inRankOrder } from "./in-rank-order.ts";
import type { QueryWords } from "./line-order.ts";
import { RECIPES } from "./policies.ts";
import { quotient } from "./quotient.ts";
import type { Context, Omission, Policy } from "./results.ts";
import { withContents } from "./seen.ts";
import { Selection } from "./selection.ts";
import { Source, type SourceInput } from "./source.ts";
import { thriftyBar } from "./thrift.ts";
import { rememberingRows, type Tokenizer } from "./tokenizer.ts";
import { groupByOwner, viewsOf } from "./views.ts";

/** Of what the primaries take, at most. */
const COMPANION_SHARE = 0.04;
/** Windows take time to choose, and only about one object for this many tokens has a chance of one. */
const TOKENS_A_WINDOW = 100;
/** With less of the budget than this for each required object, their headings would crowd out the code. */
const TOKENS_A_REQUIRED = 100;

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
  /** Lets a file's signatures share one item, its module's, though no fragment was of that. */
  outlines?: boolean;
  explain?: boolean;
  /** By default, "graph". */
  policy?: Policy;
}

export interface Limits {
  budget: number;
  /** Stop short of the budget once more would add little. */
  isThrifty?: boolean;
  objectCap: number;
  tokenizer: Tokenizer;
}

export function allocate(allocation: Allocation, { budget, isThrifty, tokenizer, ...limits }: Limits): Context {
  const { fragments, edges, queryWords, outlines = false, explain = false, policy = "graph" } = allocation;
  const objectCap = Math.min(limits.objectCap, budget);
  const sources = new Map(allocation.sources.map((file) => [fileId(file), Source.ofFile(file)]));
  const seen = withContents(allocation.seen ?? [], [...sources.values()], objectCap);
  const recipe = RECIPES[policy];
  if (recipe.order === "rank") {
    return inRankOrder(fragments, recipe, { sources, seen, queryWords, budget, objectCap, tokenizer, explain });
  }
  const { candidates, omitted } = quotient(fragments, sources, seen);
  const regions = groupBy(candidates, ({ object }) => object.region);
  const byOwner = groupByOwner(candidates);
  const isCrowded = candidates.filter(({ required }) => required).length > budget / TOKENS_A_REQUIRED;
  const settings = { objectCap, queryWords, regions, byOwner, outlines, isCrowded, seen, hasWindows: true };
  const primaries = candidates.map((candidate, rank) =>
    viewsOf(candidate, {
      ...settings,
      hasWindows: candidate.required || rank <= Math.max(8, budget / TOKENS_A_WINDOW),
    }),
  );

  const selection = new Selection({ tokenizer: rememberingRows(tokenizer), objectCap, seen });
  const reserve = recipe.nearness ? Math.floor(budget * COMPANION_SHARE) : 0;
  const bar = isThrifty ? thriftyBar(candidates) : undefined;
  fill(selection, primaries, budget - reserve, bar);
  const forCompanions = isThrifty ? selection.tokens * COMPANION_SHARE : reserve;
  const neighbourhood = recipe.nearness && { distances: new Distances(edges), nearness: recipe.nearness };
  const companions = neighbourhood
    ? addCompanions(selection, neighbourhood, settings, selection.tokens + forCompanions)
    : [];
  fill(selection, [...primaries, ...companions], budget, bar);

  const context = assemble(selection.items, budget, tokenizer, explain);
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
