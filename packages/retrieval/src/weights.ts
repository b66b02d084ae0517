import type { SignalName } from "./signals.ts";

export type Weights = Partial<Record<SignalName | "bias", number>>;

/** The log-odds that code at a cursor needs an object. `npm run fit` rewrites this table. */
export const CURSOR_WEIGHTS: Weights = {
  bias: -6,
  usedBySimilar: 3,
};

/** How well an object answers a question; only differences count. Set by reading contexts, not fitted. */
export const QUESTION_WEIGHTS: Weights = {
  words: 5,
  coverage: 2,
  nameInQuery: 0.6,
  mentioned: 2,
  usedByBest: 1.5,
  usesBest: 1,
  popularity: 0.4,
  isTest: -2,
  isModule: -1,
  isField: -1.2,
  isConstant: -0.3,
  isTypeOnly: -0.4,
};
