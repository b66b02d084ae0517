import type { Policy } from "./results.ts";

/** What decides which of a region's objects is nearest to a primary. */
export type Nearness = "graph" | "line";

/** Takes slots in the retriever's order, and knows nothing of the graph. */
export interface Baseline {
  order: "rank";
  /** What holds one slot: each fragment, each distinct text, or each object. */
  slot: "fragment" | "text" | "object";
  /** Shows a signature and a window under the object cap, in place of all that a slot stands for. */
  isBounded: boolean;
  /** Has this many primaries and one companion, however much room is left. */
  primaries?: number;
  /** The default object cap, as a share of the budget. */
  capShare?: number;
}

/** Takes views by worth per token. */
interface ByWorth {
  order: "worth";
  /** Without it, there are no companions. */
  nearness?: Nearness;
}

/** A baseline shows each slot as large as the cap allows, so a cap as high as the default policy's would leave it few slots. */
const WINDOW_SHARE = 1 / 16;

export const POLICY_RULES: Record<Policy, Baseline | ByWorth> = {
  fragments: { order: "rank", slot: "fragment", isBounded: false },
  dedup: { order: "rank", slot: "text", isBounded: false },
  quotient: { order: "rank", slot: "object", isBounded: false },
  bounded: { order: "rank", slot: "fragment", isBounded: true, capShare: WINDOW_SHARE },
  "quotient-bounded": { order: "rank", slot: "object", isBounded: true, capShare: WINDOW_SHARE },
  paper: { order: "rank", slot: "object", isBounded: true, primaries: 4, capShare: 1 / 5 },
  "no-companions": { order: "worth" },
  "line-distance": { order: "worth", nearness: "line" },
  graph: { order: "worth", nearness: "graph" },
};

export const isBaseline = (policy: Policy): boolean => POLICY_RULES[policy].order === "rank";

const SMALLEST_CAP = 200;
/** A heading and a signature. */
const SMALLEST_WINDOW = 64;
const SHARE_OF_BUDGET = 1 / 4;

export function defaultObjectCap(budget: number, policy: Policy = "graph"): number {
  const rules = POLICY_RULES[policy];
  return rules.order === "rank" && rules.capShare
    ? Math.max(SMALLEST_WINDOW, Math.floor(budget * rules.capShare))
    : Math.max(SMALLEST_CAP, Math.floor(budget * SHARE_OF_BUDGET));
}
