// What a question's own words, names and places find, before the graph is asked.
import {
  distinct,
  distinctFiles,
  fileId,
  groupBy,
  isInTestFile,
  type QueryPlace,
  type SearchableObject,
  sum,
} from "@vital/model";
import type { CandidateCache } from "../candidate-cache.ts";
import { MOST_OF_ONE_NAME, mentionedBy } from "../mentioned.ts";
import { type Mention, mentionsIn } from "../query/mentions.ts";
import type { Sections } from "../query/sections.ts";
import { searchTerms, topicTerms } from "../query/words.ts";
import { keysOf, relative, type ScoreMap, summed, topScores } from "../score-map.ts";
import { WordMatcher } from "../word-matcher.ts";
import { type PlaceScores, scorePlaces } from "./places.ts";

const TITLE_REPEATS = 3;
/** Every object of these files is a candidate, though it may share no word with the query. */
const BEST_FILES = 4;
const MOST_LISTED = 1000;
const MATCHES_PER_FILE = 4;
/** A test may match better than any source, but not by more than this. */
const BEST_SCORE = 1.3;

type Section = "all" | "title";

export interface Matches {
  /** Whether the query has more than a title. */
  isReport: boolean;
  /** What the text search gave. */
  hits: string[];
  objects: SearchableObject[];
  /** The longer ones, in lower case and without a plural's s. */
  titleWords: string[];
  words: Record<Section, WordMatcher>;
  /** How well an object matches a section. The best source has 1. */
  scoreOf(section: Section, object: SearchableObject): number;
  /** How well each file matches, by file id. */
  fileMatches: ScoreMap;
  /** By the title and the prose, as code. */
  mentioned: ScoreMap;
  mentionedInTitle: ScoreMap;
  mentionedInCode: ScoreMap;
  /** As `Type.member`. */
  mentionedExactly: ScoreMap;
  /** Objects that the query names unambiguously. */
  named: Set<string>;
  places: PlaceScores;
}

export async function findMatches(
  sections: Sections,
  located: QueryPlace[],
  breadth: number,
  cache: CandidateCache,
): Promise<Matches> {
  const [title, prose, code] = [searchTerms(sections.title), topicTerms(sections.prose), topicTerms(sections.code)];
  const all = [...Array.from({ length: TITLE_REPEATS }, () => title).flat(), ...prose, ...distinct(code)];
  const matcherOf = await WordMatcher.forTerms(all, cache.snapshot);
  const words = { all: matcherOf(all), title: matcherOf(title) };
  const isReport = prose.length + code.length > 0;
  const hits = [
    ...(await cache.search(words.title.searched, breadth)),
    ...(isReport ? await cache.search(words.all.searched, 2 * breadth) : []),
  ];

  const [inTitle, inProse, inCode] = [
    mentionsIn(sections.title),
    mentionsIn(sections.prose),
    mentionsIn(sections.code),
  ];
  const mentions = [...inTitle, ...inProse, ...inCode];
  const names = mentions.map(({ name }) => name);
  const idsByName = await cache.named(names, MOST_OF_ONE_NAME);
  const found = await cache.load([...hits, ...[...idsByName.values()].flat()]);
  const places = await scorePlaces(located, cache.snapshot);
  const scoreOf = scoresAgainstBest(words, found);
  const sources = found.filter((object) => !isInTestFile(object));
  const fileMatches = matchesOfFiles(sources, (object) => (scoreOf("all", object) + scoreOf("title", object)) / 2);
  const bestFiles = topScores(fileMatches, BEST_FILES);
  const inBestFiles = sources.filter((object) => bestFiles.has(fileId(object)));
  const beside = await cache.snapshot.outlines(distinctFiles(inBestFiles));
  const listed = [...places.outline, ...beside].filter(({ kind }) => kind !== "field").slice(0, MOST_LISTED);
  const ids = [...found, ...listed].map(({ id }) => id);
  const objects = await cache.load([...ids, ...keysOf(places.frames, places.links)]);

  const asCode = (some: Mention[]): Mention[] => some.filter(({ isCode }) => isCode);
  const scoresOf = (some: Mention[]): ScoreMap => mentionedBy(some, idsByName, (id) => !isInTestFile(cache.get(id)));
  const idsOfCode = asCode(mentions).map(({ name }) => idsByName.get(name) ?? []);
  return {
    isReport,
    hits,
    objects,
    titleWords: distinct(sections.title.toLowerCase().match(/\p{L}{3,}[^\P{L}s]/gu) ?? []),
    words,
    scoreOf,
    fileMatches,
    mentioned: scoresOf(asCode([...inTitle, ...inProse])),
    mentionedInTitle: scoresOf(asCode(inTitle)),
    mentionedInCode: scoresOf(asCode(inCode)),
    mentionedExactly: scoresOf(mentions.filter(({ name }) => name.includes("."))),
    named: new Set(idsOfCode.filter(({ length }) => length === 1).flat()),
    places,
  };
}

function scoresAgainstBest(words: Matches["words"], objects: SearchableObject[]): Matches["scoreOf"] {
  const sources = objects.filter((object) => object.kind !== "module" && !isInTestFile(object));
  const bestOf = (section: Section): number =>
    sources.reduce((best, object) => Math.max(best, words[section].match(object).score), Number.EPSILON);
  const best = { all: bestOf("all"), title: bestOf("title") };
  return (section, object) => Math.min(BEST_SCORE, words[section].match(object).score / best[section]);
}

/** A file with several good matches is about the query; one with a single match may only mention it. */
function matchesOfFiles(objects: SearchableObject[], scoreOf: (object: SearchableObject) => number): ScoreMap {
  const counted = objects.filter(({ kind }) => kind !== "field");
  const totals = [...groupBy(counted, fileId)].map(([file, own]) => {
    const scores = own.map(scoreOf).sort((a, b) => b - a);
    return [file, sum(scores.slice(0, MATCHES_PER_FILE).map((score) => score ** 2))] as const;
  });
  return relative(summed(totals));
}
