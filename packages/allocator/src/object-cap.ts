import { POLICY_RULES } from "./policies.ts";
import type { Policy } from "./results.ts";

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
