import { RECIPES } from "./policies.ts";
import type { Policy } from "./results.ts";

const SMALLEST_CAP = 200;
/** A heading and a signature. */
const SMALLEST_WINDOW = 64;
const SHARE_OF_BUDGET = 1 / 4;

export function defaultObjectCap(budget: number, policy: Policy = "graph"): number {
  const recipe = RECIPES[policy];
  return recipe.order === "rank" && recipe.capShare
    ? Math.max(SMALLEST_WINDOW, Math.floor(budget * recipe.capShare))
    : Math.max(SMALLEST_CAP, Math.floor(budget * SHARE_OF_BUDGET));
}
