import { fileId, folderOf, type SearchableObject, shortName, termsOf } from "@vital/model";
import type { Surroundings } from "./around-cursor.ts";
import type { Evidence } from "./evidence.ts";
import type { Tally } from "./tally.ts";

const TEST_PATH =
  /(^|\/)(tests?|__tests__|specs?|e2e|fixtures?)\/|(^|\/)(test_[^/]*|conftest\.py|tests\.py)$|[._](test|spec)\.\w+$/;

export interface Signal {
  /** From 0 to about 1. */
  measure(object: SearchableObject, evidence: Evidence): number;
  /** What `--explain` says when it counts. A signal without one is only a prior. */
  reason?: string;
}

type Measure = Signal["measure"];
type TallyOf<T> = { [K in keyof T]: T[K] extends Tally ? K : never }[keyof T];

/** The first vote counts most. */
const votes = (weight = 0): number => Math.sqrt(Math.min(weight, 2));

const tallied =
  (name: TallyOf<Evidence>): Measure =>
  ({ id }, evidence) =>
    votes(evidence[name].get(id));
const talliedAround =
  (name: TallyOf<Surroundings>): Measure =>
  ({ id }, { around }) =>
    votes(around?.[name].get(id));
const atCursor =
  (test: (object: SearchableObject, around: Surroundings) => boolean | number): Measure =>
  (object, { around }) =>
    around ? Number(test(object, around)) : 0;
const ofKind =
  (...kinds: string[]): Measure =>
  ({ kind }) =>
    Number(kinds.includes(kind));

function sharedNameParts({ name }: SearchableObject, { object }: Surroundings): number {
  const [theirs, ours] = [termsOf(shortName(name)), termsOf(shortName(object.name))];
  return theirs.filter((term) => ours.includes(term)).length / Math.max(theirs.length, ours.length, 1);
}

export const SIGNALS = {
  words: { measure: ({ id }, { matches, bestScore }) => Math.min(1, (matches.get(id)?.score ?? 0) / bestScore) },
  coverage: { measure: ({ id }, { matches }) => matches.get(id)?.coverage ?? 0 },
  nameInQuery: {
    measure: ({ name }, { words }) => words.shareOfName(shortName(name)),
    reason: "its name has the query's words",
  },
  mentioned: { measure: ({ id }, { mentioned }) => mentioned.get(id) ?? 0, reason: "the query mentions its name" },
  fileMatch: {
    measure: (object, { fileMatches }) => fileMatches.get(fileId(object)) ?? 0,
    reason: "its file is about the query",
  },
  usedBySimilar: { measure: tallied("usedBySimilar"), reason: "functions that match the query use it" },
  usedByBest: { measure: tallied("usedByBest"), reason: "the best matches use it" },
  usesBest: { measure: tallied("usesBest"), reason: "it uses the best matches" },

  nearness: { measure: talliedAround("nearness"), reason: "near the cursor" },
  imported: { measure: talliedAround("imported"), reason: "the cursor's file imports it" },
  overridden: { measure: talliedAround("overridden"), reason: "the code at the cursor overrides it" },
  usedByNeighbours: { measure: talliedAround("usedByNeighbours"), reason: "code near the cursor uses it" },
  usedByNamesakes: {
    measure: talliedAround("usedByNamesakes"),
    reason: "functions of the same name as the cursor's use it",
  },
  usedByCallers: { measure: talliedAround("usedByCallers"), reason: "the cursor's callers use it" },
  ownMember: { measure: talliedAround("ownMembers"), reason: "a member of the class at the cursor" },
  inheritedMember: { measure: talliedAround("inheritedMembers"), reason: "the class at the cursor inherits it" },
  memberOfUsedType: { measure: talliedAround("membersOfUsedTypes"), reason: "a member of a type used at the cursor" },
  memberOfNearbyType: {
    measure: talliedAround("membersOfNearbyTypes"),
    reason: "a member of a type used near the cursor",
  },
  sharedNameParts: { measure: atCursor(sharedNameParts), reason: "named like the code at the cursor" },
  sameFile: {
    measure: atCursor((object, around) => fileId(object) === fileId(around.object)),
    reason: "in the cursor's file",
  },
  sameFolder: {
    measure: atCursor(({ repo, path }, { object }) => repo === object.repo && folderOf(path) === folderOf(object.path)),
  },
  otherClassMember: {
    measure: atCursor(({ name, region }, { object }) => name.includes(".") && region !== object.region),
  },

  popularity: { measure: ({ id }, { useCounts }) => Math.log10(1 + (useCounts.get(id) ?? 0)) / 2 },
  length: { measure: ({ start, end }) => Math.min(1, Math.log10(1 + end - start) / 2) },
  isTest: {
    measure: ({ path }, { around }) => Number(TEST_PATH.test(path) && !TEST_PATH.test(around?.object.path ?? "")),
  },
  isModule: { measure: ofKind("module") },
  isField: { measure: ofKind("field") },
  isConstant: { measure: ofKind("constant") },
  isClass: { measure: ofKind("class") },
  isTypeOnly: { measure: ofKind("interface", "type") },
  isConstructor: { measure: ofKind("constructor") },
  isNested: { measure: (object) => Number(object.kind === "function" && object.name.includes(".")) },
} satisfies Record<string, Signal>;

export type SignalName = keyof typeof SIGNALS;
