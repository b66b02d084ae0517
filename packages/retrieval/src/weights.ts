import type { SignalName } from "./signals.ts";

export type Weights = Partial<Record<SignalName | "bias", number>>;

/** The log-odds that code at a cursor needs an object. `npm run fit` rewrites this table. */
export const CURSOR_WEIGHTS: Weights = {
  bias: -6.08,
  words: 1.36,
  coverage: -0.93,
  nameInQuery: 1.1,
  mentioned: 0.71,
  usedBySimilar: 3.54,
  usedByBest: 0.76,
  usesBest: 0.25,
  nearness: 1.55,
  imported: 0.55,
  overridden: 2.87,
  usedByNeighbours: 1.45,
  usedByNamesakes: 0.99,
  usedByCallers: -1.02,
  ownMember: 0.1,
  inheritedMember: 0.4,
  memberOfUsedType: 1.57,
  memberOfNearbyType: 0.2,
  sharedNameParts: -0.14,
  sameFile: -0.41,
  sameFolder: 0.3,
  otherClassMember: -0.54,
  popularity: 1.91,
  length: -0.15,
  isModule: -2.87,
  isField: -3.95,
  isConstant: -0.07,
  isClass: -0.88,
  isTypeOnly: -2.07,
  isConstructor: -1.17,
  isNested: -2.64,
  isTest: -2,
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
