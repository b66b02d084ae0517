import { fileId, folderOf, type GraphObject, isInTestFile, type SearchableObject, shortName } from "@vital/model";
import { magnitude, type Signal, votedSignal } from "../scoring.ts";
import { TRAITS } from "../traits.ts";
import type { CursorEvidence } from "./evidence.ts";
import { keyAsOwner, keyOf, likeness, ownerKey, wordsOf } from "./names.ts";

type CursorSignal = Signal<CursorEvidence>;

const voted = votedSignal<CursorEvidence>;
const compared = (
  measure: (object: SearchableObject, here: GraphObject) => number | boolean,
  reason?: string,
): CursorSignal => ({
  measure: (object, evidence) => Number(measure(object, evidence.object)),
  reason,
});
const nearness = (side: 1 | -1): CursorSignal => ({
  measure({ id }, { offsets }): number {
    const distance = side * (offsets.get(id) ?? 0);
    return distance > 0 ? 1 / Math.sqrt(distance) : 0;
  },
  reason: "near the cursor",
});
const isCapitalised = ({ name }: GraphObject): boolean => /^\p{Lu}/u.test(shortName(name));

export const CURSOR_SIGNALS: Record<string, CursorSignal> = {
  words: { measure: (object, { words, bestScore }) => Math.min(1, words.match(object).score / bestScore) },
  nameInQuery: {
    measure: ({ name }, { words }) => words.shareOfName(shortName(name)),
    reason: "its name has the query's words",
  },
  mentioned: voted("mentioned", "the query mentions its name"),
  namedAlike: compared((object, here) => likeness(wordsOf(object), wordsOf(here)), "named like the code at the cursor"),
  nameExtends: compared((object, here) => wordsOf(here).every((word) => wordsOf(object).includes(word))),
  analogy: voted("analogies", "similar functions use its counterpart", (object) => keyOf(wordsOf(object))),

  usedByPeers: voted("usedByPeers", "similar functions use it"),
  usedByBestPeer: voted("usedByBestPeer", "a very similar function uses it"),
  usedBySimilarText: voted("usedBySimilarText", "functions that match the query use it"),
  usedBySimilarName: voted("usedBySimilarName", "functions named like the cursor's use it"),
  usedByNeighbours: voted("usedByNeighbours", "code near the cursor uses it"),
  usedInFile: voted("usedInFile", "the cursor's file uses it"),
  usedInClass: voted("usedInClass", "the class at the cursor uses it"),
  usedByCallers: voted("usedByCallers"),
  sharedUses: { measure: ({ id }, { sharedUses }) => sharedUses.get(id) ?? 0, reason: "it deals in the same types" },
  isCaller: voted("callers"),
  overridden: voted("overridden", "the code at the cursor overrides it"),

  ownTypeAndBases: voted("ownTypeAndBases", "the class at the cursor, or its base"),
  sameOwner: compared((object, here) => ownerKey(object) === ownerKey(here), "declared beside the code at the cursor"),
  inherited: voted("inherited", "the class at the cursor inherits it"),
  ofUsedType: voted("ofUsedTypes", "a member of a type used at the cursor"),
  fieldType: voted("fieldTypes", "the type of a field at hand"),
  ofFieldType: voted("ofFieldTypes", "a member of a field at hand"),
  ofLikelyType: voted("ofLikelyTypes", "a member of a type that similar code uses"),
  ofResult: voted("ofResults", "a member of what similar code gets"),
  ownerUsedByPeers: voted("ownersUsedByPeers", undefined, ownerKey),
  membersUsedByPeers: voted("ownersUsedByPeers", "similar functions use its members", keyAsOwner),
  ownerSize: {
    measure: (object, { ownerSizes }) => (object.name.includes(".") ? magnitude(ownerSizes.get(ownerKey(object))) : 0),
  },

  above: nearness(-1),
  below: nearness(1),
  sameFile: compared((object, here) => fileId(object) === fileId(here), "in the cursor's file"),
  sameFolder: compared(({ repo, path }, here) => repo === here.repo && folderOf(path) === folderOf(here.path)),
  sameRepo: compared(({ repo }, here) => repo === here.repo),
  imported: voted("imported", "the cursor's file imports it"),
  importedByLikeFiles: voted("importedByLikeFiles", "files like the cursor's import it"),
  fileImported: voted("importedFiles", "the cursor's file imports from its file", fileId),
  fileUsedByPeers: voted("filesUsedByPeers", undefined, fileId),
  fileUsedInFile: voted("filesUsedInFile", undefined, fileId),
  neighbourCount: { measure: (_, { offsets }) => magnitude(offsets.size) },

  popularity: { measure: ({ id }, { useCounts }) => magnitude(useCounts.get(id)), reason: "much code uses it" },
  overrides: voted("overriding"),
  isPrivate: { measure: ({ name }) => Number(/^[_#](?!_)/.test(shortName(name))) },
  sameCase: compared((object, here) => isCapitalised(object) === isCapitalised(here)),
  isTest: compared((object, here) => isInTestFile(object) && !isInTestFile(here)),
  ...TRAITS,
};
