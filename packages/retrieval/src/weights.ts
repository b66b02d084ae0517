import type { SignalName } from "./signals.ts";

export type Weights = Partial<Record<SignalName | "bias", number>>;

/** The log-odds that code at a cursor needs an object. `npm run fit` rewrites this table. */
export const CURSOR_WEIGHTS: Weights = {
  bias: -6.05,
  words: 1.74,
  coverage: -1,
  nameInQuery: 0.9,
  mentioned: 0.77,
  fileMatch: -0.62,
  usedBySimilar: 4.1,
  usedByBest: 0.7,
  usesBest: 0.22,
  nearness: 1.57,
  imported: 0.48,
  overridden: 2.76,
  usedByNeighbours: 1.43,
  usedByNamesakes: 0.9,
  usedByCallers: -1.14,
  ownMember: 0.13,
  inheritedMember: 0.46,
  memberOfUsedType: 1.46,
  memberOfNearbyType: 0.18,
  sharedNameParts: 0.02,
  sameFile: -0.1,
  sameFolder: 0.36,
  otherClassMember: -0.47,
  popularity: 1.99,
  length: -0.28,
  isModule: -2.79,
  isConstant: -0.1,
  isClass: -0.81,
  isTypeOnly: -2.06,
  isConstructor: -1.14,
  isNested: -2.6,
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
