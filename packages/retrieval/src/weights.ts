import type { SignalName } from "./signals.ts";

export type Weights = Partial<Record<SignalName | "bias", number>>;

/** The log-odds that code at a cursor needs an object. `npm run fit` rewrites this table. */
export const CURSOR_WEIGHTS: Weights = {
  bias: -6.01,
  words: 1.65,
  coverage: -0.91,
  nameInQuery: 1.06,
  mentioned: 0.82,
  fileMatch: -0.57,
  usedBySimilar: 3.79,
  usedByBest: 0.64,
  usesBest: 0.34,
  nearness: 1.45,
  imported: 0.51,
  overridden: 2.81,
  usedByNeighbours: 1.49,
  usedByNamesakes: 1.1,
  usedByCallers: -1.02,
  ownMember: 0.13,
  inheritedMember: 0.5,
  memberOfUsedType: 1.63,
  memberOfNearbyType: 0.21,
  sharedNameParts: -0.13,
  sameFile: -0.1,
  sameFolder: 0.34,
  otherClassMember: -0.5,
  popularity: 1.81,
  length: -0.21,
  isModule: -2.81,
  isConstant: -0.05,
  isClass: -0.81,
  isTypeOnly: -2.03,
  isConstructor: -1.18,
  isNested: -2.61,
  isTest: -2,
  isField: -2,
};

/**
 * How well an object answers a question; only differences count. Set by reading contexts, not fitted. Length counts
 * for much, because an answer lies in a function's body more than in the one-liners that share its words.
 */
export const QUESTION_WEIGHTS: Weights = {
  words: 5,
  coverage: 2,
  nameInQuery: 0.6,
  mentioned: 2,
  fileMatch: 1.5,
  usedByBest: 2.5,
  usesBest: 1,
  popularity: 0.4,
  length: 3,
  isTest: -2.5,
  isModule: -3,
  isField: -3,
  isConstant: -0.3,
  isClass: -2,
  isTypeOnly: -0.8,
  isNested: -1,
};
