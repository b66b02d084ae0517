import {
  type Context,
  type Edge,
  fileId,
  groupBy,
  type LocatedFragment,
  type Omission,
  toCodeObject,
} from "@vital/model";
import { assemble } from "./assemble.ts";
import type { Candidate } from "./candidate.ts";
import { addCompanions } from "./companions.ts";
import { Distances } from "./distance.ts";
import { fill } from "./fill.ts";
import type { QueryWords } from "./line-order.ts";
import { quotient } from "./quotient.ts";
import { Selection } from "./selection.ts";
import { Source, type SourceInput } from "./source.ts";
import type { Tokenizer } from "./tokenizer.ts";
import { viewsOf } from "./views.ts";

const COMPANION_SHARE = 0.08;

export interface Allocation {
  /** Best first. */
  fragments: LocatedFragment[];
  /** The files that the fragments lie in. */
  sources: SourceInput[];
  /** The graph around the fragments. */
  edges: Edge[];
  queryWords: QueryWords;
  explain?: boolean;
}

export interface Limits {
  budget: number;
  objectCap: number;
  tokenizer: Tokenizer;
}

export function allocate(allocation: Allocation, { budget, objectCap, tokenizer }: Limits): Context {
  const { fragments, edges, queryWords, explain = false } = allocation;
  const sources = new Map(allocation.sources.map((file) => [fileId(file), Source.ofFile(file)]));
  const { candidates, copies } = quotient(fragments, sources);
  const settings = {
    objectCap: Math.min(objectCap, budget),
    queryWords,
    regions: groupBy(candidates, ({ object }) => object.region),
  };
  const primaries = candidates.map((candidate) => viewsOf(candidate, settings));

  const selection = new Selection(tokenizer, settings.objectCap);
  const reserve = Math.floor(budget * COMPANION_SHARE);
  fill(selection, primaries, budget - reserve);
  const companions = addCompanions(selection, new Distances(edges), settings, selection.tokens + reserve);
  fill(selection, [...primaries, ...companions], budget);

  const context = assemble(selection.items, budget, tokenizer, explain);
  return explain ? { ...context, omitted: [...omissions(candidates, selection), ...copies] } : context;
}

function omissions(candidates: Candidate[], selection: Selection): Omission[] {
  return candidates
    .filter((candidate) => !selection.has(candidate))
    .map((candidate) => {
      const outer = selection.showing(candidate)?.candidate.object;
      return {
        object: toCodeObject(candidate.object),
        reason: outer ? `shown as part of ${outer.id}` : "no room in the budget or the object cap",
      };
    });
}
