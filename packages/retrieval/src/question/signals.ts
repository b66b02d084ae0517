import { profileOf } from "@vital/languages/profiles";
import { baseName, type FileRef, fileId, isInTestFile, shortName } from "@vital/model";
import { termsOfPath } from "../object-terms.ts";
import type { ScoreMap } from "../score-map.ts";
import { magnitude, type Signal, votedSignal } from "../scoring.ts";
import { TRAITS } from "../traits.ts";
import type { QuestionEvidence } from "./evidence.ts";

/** The weight of about four rare terms. */
const FULL_PATH_WEIGHT = 20;
const LEAST_FLOW = 0.003;
const AUXILIARY = /(^|\/)(docs?|examples?|samples?|demos?|(\w+_)?bench\w*|scripts?|_?vendor|third_party)\//;

/** Neither the product's own code nor its tests. */
const isAuxiliary = ({ path }: FileRef): boolean =>
  AUXILIARY.test(path) || (profileOf(path)?.declarationFiles?.test(path) ?? false);

type QuestionSignal = Signal<QuestionEvidence>;
type ScoresOf = (evidence: QuestionEvidence) => ScoreMap;

const weighed = (scoresOf: ScoresOf, reason: string): QuestionSignal => ({
  measure: ({ id }, evidence) => scoresOf(evidence).get(id) ?? 0,
  reason,
});
const voted = votedSignal<QuestionEvidence>;

/** Finds words that a name runs together, as `showfixtures` does. */
const shareSpelt = (name: string, words: string[]): number =>
  Math.min(1, words.filter((word) => name.includes(word)).join("").length / Math.max(name.length, 1));

export const QUESTION_SIGNALS: Record<string, QuestionSignal> = {
  words: { measure: (object, { scoreOf }) => scoreOf("all", object) },
  titleWords: { measure: (object, { scoreOf }) => scoreOf("title", object) },
  titleCoverage: { measure: (object, { words }) => words.title.match(object).coverage },
  wordsWithoutDoc: {
    measure: (object, { codeAlone, scoreOf }) => codeAlone.get(object.id) ?? 0.8 * scoreOf("all", object),
  },
  phrases: weighed(({ phrases }) => phrases, "it has the query's phrases"),
  quotes: weighed(({ quotes }) => quotes, "the query quotes it"),

  nameInTitle: {
    measure: ({ name }, { words }) => words.title.shareOfName(shortName(name)),
    reason: "its name has the query's words",
  },
  nameSpeltInTitle: { measure: ({ name }, { titleWords }) => shareSpelt(shortName(name).toLowerCase(), titleWords) },
  ownerInTitle: {
    measure: ({ name }, { words }) => words.title.shareOfName(name.slice(0, Math.max(0, name.indexOf(".")))),
    reason: "its class's name has the query's words",
  },
  fileInTitle: {
    measure: ({ path }, { words }) => words.title.shareOfName(baseName(path).replace(/\.\w+$/, "")),
    reason: "its file's name has the query's words",
  },
  pathInQuery: {
    measure: ({ path }, { words }) => Math.min(1.5, words.all.weightOf(termsOfPath(path)) / FULL_PATH_WEIGHT),
  },
  fileMatch: {
    measure: (object, { fileMatches }) => fileMatches.get(fileId(object)) ?? 0,
    reason: "its file is about the query",
  },

  mentioned: weighed(({ mentioned }) => mentioned, "the query mentions its name"),
  mentionedExactly: weighed(({ mentionedExactly }) => mentionedExactly, "the query gives its full name"),
  frame: weighed(({ places }) => places.frames, "deep in the stack trace"),
  link: weighed(({ places }) => places.links, "the query points at its lines"),
  path: {
    measure: (object, { places }) => places.files.get(fileId(object)) ?? 0,
    reason: "the query names its file",
  },

  usedBySeeds: voted("usedBySeeds", "the best matches use it"),
  usedByTheirCallees: voted("usedByTheirCallees", "two calls from the best matches"),
  flow: {
    measure: ({ id }, { flow }) => magnitude((flow.get(id) ?? 0) / LEAST_FLOW),
    reason: "calls lead to it from the best matches",
  },
  usesSeeds: voted("usesSeeds", "it uses the best matches"),
  perhapsUsedBySeeds: voted("perhapsUsedBySeeds", "the best matches call something of its name"),
  usedByMentioned: voted("usedByMentioned", "what the query names calls it"),
  memberOfSeeds: voted("memberOfSeeds", "a member of a class that matches, or that the best matches use"),
  fileOfUsed: voted("filesOfUsed", undefined, fileId),

  isReport: { measure: (_, { isReport }) => Number(isReport) },
  length: {
    measure: ({ start, end, doc }) =>
      Math.min(1.3, magnitude(Math.max(0, end - start - (doc ? doc[1] - doc[0] + 1 : 0)))),
  },
  docLength: { measure: ({ doc }) => magnitude(doc ? doc[1] - doc[0] + 1 : 0) },
  branches: { measure: ({ id }, { branches }) => magnitude(branches.get(id)) },
  wasRead: { measure: ({ id }, { quotedLines }) => Number(quotedLines.has(id)) },
  popularity: { measure: ({ id }, { useCounts }) => magnitude(useCounts.get(id)) },
  isUnused: { measure: ({ id }, { useCounts }) => Number(!useCounts.get(id)) },
  isTest: { measure: (object) => Number(isInTestFile(object)) },
  isAuxiliary: { measure: (object) => Number(isAuxiliary(object)) },
  isModule: { measure: ({ kind }) => Number(kind === "module") },
  ...TRAITS,
};
