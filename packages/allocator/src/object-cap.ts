const SMALLEST_CAP = 200;
const SHARE_OF_BUDGET = 1 / 4;

export const defaultObjectCap = (budget: number): number =>
  Math.max(SMALLEST_CAP, Math.floor(budget * SHARE_OF_BUDGET));
