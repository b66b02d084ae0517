// Reads the likeliest objects line by line, for what a bag of terms cannot tell.
import {
  distinct,
  distinctFiles,
  type GraphObject,
  getOrCreate,
  type SearchableObject,
  type Snapshot,
} from "@vital/model";
import { linesIn, linesOfFiles, termsOf } from "@vital/text";
import type { Sections } from "../query/sections.ts";
import { isMeaningful } from "../query/words.ts";
import { mapScores, relative, type ScoreMap, summed } from "../score-map.ts";
import type { WordMatcher } from "../word-matcher.ts";

const MOST_LINES = 400;
const LONGEST_LINE = 300;
const QUOTE_WORDS = 3;
const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;
const BRANCH = /\b(if|elif|else|for|while|case|catch|except)\b/;

export interface LineMatches {
  /** Runs of words that the query repeats: an error message, a line of a trace, pasted code. */
  quotes: ScoreMap;
  /** Pairs of the prose's terms, side by side. */
  phrases: ScoreMap;
  /** How well it matches without its doc. The best has 1. */
  codeAlone: ScoreMap;
  branches: ScoreMap;
  /** The lines with quotes, by object id. */
  quotedLines: Map<string, number[]>;
}

interface Line {
  number: number;
  text: string;
  terms: string[];
  /** Those that the query has too. */
  quotes: string[];
  isDoc: boolean;
}

interface Reading {
  object: SearchableObject;
  lines: Line[];
  code: Line[];
}

/** Each run of a few words on a line. */
function runsOn(line: string): string[] {
  const words = line.toLowerCase().match(WORD) ?? [];
  return words.slice(QUOTE_WORDS - 1).map((_, index) => words.slice(index, index + QUOTE_WORDS).join(" "));
}

/** In either order, and with one term between them or none. */
const pairsOf = (terms: string[], counts: (term: string) => boolean): string[] =>
  terms.flatMap((term, index) => {
    const following = counts(term) ? terms.slice(index + 1, index + 3) : [];
    return following.filter((next) => next !== term && counts(next)).map((next) => [term, next].sort().join(" "));
  });

export async function matchLines(
  objects: SearchableObject[],
  { text, title, prose }: Sections,
  words: WordMatcher,
  snapshot: Snapshot,
): Promise<LineMatches> {
  const linesOfFile = linesOfFiles(await snapshot.files(distinctFiles(objects)));
  const quoted = new Set(text.split("\n").flatMap(runsOn));
  const quotesIn = (line: string): string[] => runsOn(line).filter((run) => quoted.has(run));
  const readings = objects.map((object): Reading => {
    const lines = linesOf(object, linesOfFile(object), quotesIn);
    return { object, lines, code: lines.filter(({ isDoc }) => !isDoc) };
  });
  const measured = (measure: (reading: Reading) => number): ScoreMap =>
    summed(readings.map((reading) => [reading.object.id, measure(reading)]));

  const phrased = new Set([title, ...prose.split("\n")].flatMap((row) => pairsOf(termsOf(row), isMeaningful)));
  const isAsked = (term: string): boolean => words.has(term);
  const phrasesOn = ({ terms }: Line): string[] => pairsOf(terms, isAsked).filter((pair) => phrased.has(pair));
  return {
    quotes: rarities(readings, ({ code }) => code.flatMap(({ quotes }) => quotes)),
    phrases: rarities(readings, ({ lines }) => lines.flatMap(phrasesOn)),
    codeAlone: relative(measured(({ object, code }) => words.matchAs(object, termsOn(code)).score)),
    branches: measured(({ code }) => code.filter((line) => BRANCH.test(line.text)).length),
    quotedLines: new Map(readings.map(({ object, code }) => [object.id, quotedAmong(code)])),
  };
}

const termsOn = (lines: Line[]): string[] => lines.flatMap(({ terms }) => terms);

const quotedAmong = (lines: Line[]): number[] =>
  lines.flatMap(({ quotes, number }) => (quotes.length > 0 ? number : []));

function linesOf({ start, end, doc }: GraphObject, file: string[], quotesIn: (line: string) => string[]): Line[] {
  const [docStart, docEnd] = doc ?? [0, 0];
  return linesIn([start, Math.min(end, start + MOST_LINES)]).map((number) => {
    const text = file[number - 1]?.slice(0, LONGEST_LINE) ?? "";
    const isDoc = docStart <= number && number <= docEnd;
    return { number, text, terms: termsOf(text), quotes: isDoc ? [] : quotesIn(text), isDoc };
  });
}

/** Each find is shared among the objects that hold it. An object's total then tends to 1. */
function rarities(readings: Reading[], findsIn: (reading: Reading) => string[]): ScoreMap {
  const holders = new Map<string, string[]>();
  for (const reading of readings) {
    for (const find of distinct(findsIn(reading))) getOrCreate(holders, find, () => []).push(reading.object.id);
  }
  const totals = summed([...holders.values()].flatMap((ids) => ids.map((id) => [id, 1 / ids.length] as const)));
  return mapScores(totals, (total) => total / (total + 2));
}
