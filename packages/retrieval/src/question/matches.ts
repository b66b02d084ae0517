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
import { MOST_NAMESAKES, mentionedBy } from "../mentioned.ts";
import type { Pool } from "../pool.ts";
import { type Mention, mentionsIn } from "../query/mentions.ts";
import type { Sections } from "../query/sections.ts";
import { searchTerms, topicTerms } from "../query/words.ts";
import { keysOf, relative, strongest, summed, type Tally } from "../tally.ts";
import { WordMatcher } from "../word-matcher.ts";
import { followPlaces, type Pointers } from "./pointers.ts";

const TITLE_REPEATS = 3;
/** Every object of these files is a candidate, though it may share no word with the query. */
const BEST_FILES = 4;
const MOST_LISTED = 1000;
const MATCHES_A_FILE = 4;
/** A test may match better than any source, but not by more than this. */
const BEST_SCORE = 1.3;

type Section = "all" | "title";

export interface Matches {
  /** Whether the query has more than a title. */
  isReport: boolean;
  objects: SearchableObject[];
  /** The longer ones, in lower case and without a plural's s. */
  titleWords: string[];
  words: Record<Section, WordMatcher>;
  /** How well an object matches a section. The best source has 1. */
  scoreOf(section: Section, object: SearchableObject): number;
  /** How well each file matches, by file id. */
  fileMatches: Tally;
  /** By the title and the prose, as code. */
  mentioned: Tally;
  mentionedInTitle: Tally;
  mentionedInCode: Tally;
  /** As `Type.member`. */
  mentionedExactly: Tally;
  /** Objects that the query names unambiguously. */
  named: Set<string>;
  pointers: Pointers;
}

export async function findMatches(
  sections: Sections,
  places: QueryPlace[],
  breadth: number,
  pool: Pool,
): Promise<Matches> {
  const [title, prose, code] = [searchTerms(sections.title), topicTerms(sections.prose), topicTerms(sections.code)];
  const all = [...Array.from({ length: TITLE_REPEATS }, () => title).flat(), ...prose, ...distinct(code)];
  const matcherOf = await WordMatcher.forTerms(all, pool.snapshot);
  const words = { all: matcherOf(all), title: matcherOf(title) };
  const isReport = prose.length + code.length > 0;
  const hits = [
    ...(await pool.search(words.title.searched, breadth)),
    ...(isReport ? await pool.search(words.all.searched, 2 * breadth) : []),
  ];

  const [inTitle, inProse, inCode] = [sections.title, sections.prose, sections.code].map(mentionsIn) as [
    Mention[],
    Mention[],
    Mention[],
  ];
  const mentions = [...inTitle, ...inProse, ...inCode];
  const idsByName = await pool.named(
    mentions.map(({ name }) => name),
    MOST_NAMESAKES,
  );
  const found = await pool.load([...hits, ...[...idsByName.values()].flat()]);
  const pointers = await followPlaces(places, pool.snapshot);
  const scoreOf = scoresAgainstBest(words, found);
  const sources = found.filter((object) => !isInTestFile(object));
  const fileMatches = matchesOfFiles(sources, (object) => (scoreOf("all", object) + scoreOf("title", object)) / 2);
  const bestFiles = strongest(fileMatches, BEST_FILES);
  const beside = await pool.snapshot.outlines(distinctFiles(sources.filter((object) => bestFiles.has(fileId(object)))));
  const listed = [...pointers.outline, ...beside].filter(({ kind }) => kind !== "field").slice(0, MOST_LISTED);
  const objects = await pool.loadInScope(
    [...found, ...listed].map(({ id }) => id).concat(keysOf(pointers.frames, pointers.links)),
  );

  const asCode = (some: Mention[]): Mention[] => some.filter(({ isCode }) => isCode);
  const tallied = (some: Mention[]): Tally => mentionedBy(some, idsByName, (id) => !isInTestFile(pool.get(id)));
  const unique = asCode(mentions).flatMap(({ name }) => {
    const ids = idsByName.get(name) ?? [];
    return ids.length === 1 ? ids : [];
  });
  return {
    isReport,
    objects,
    titleWords: distinct(sections.title.toLowerCase().match(/\p{L}{3,}[^\P{L}s]/gu) ?? []),
    words,
    scoreOf,
    fileMatches,
    mentioned: tallied(asCode([...inTitle, ...inProse])),
    mentionedInTitle: tallied(asCode(inTitle)),
    mentionedInCode: tallied(asCode(inCode)),
    mentionedExactly: tallied(mentions.filter(({ name }) => name.includes("."))),
    named: new Set(unique),
    pointers,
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
function matchesOfFiles(objects: SearchableObject[], scoreOf: (object: SearchableObject) => number): Tally {
  const files = groupBy(
    objects.filter(({ kind }) => kind !== "field"),
    fileId,
  );
  const totals = [...files].map(([file, own]) => {
    const scores = own.map(scoreOf).sort((a, b) => b - a);
    return [file, sum(scores.slice(0, MATCHES_A_FILE).map((score) => score ** 2))] as const;
  });
  return relative(summed(totals));
}
