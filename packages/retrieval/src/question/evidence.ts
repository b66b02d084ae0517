import { type Edge, fileId, isCallable, isInTestFile, type QueryPlace, type SearchableObject } from "@vital/model";
import type { CandidateCache } from "../candidate-cache.ts";
import { ONWARD_USES, RUNS, USES } from "../links.ts";
import { sectionsOf } from "../query/sections.ts";
import { keysOf, mapScores, normalised, only, type ScoreMap, summed, topScores } from "../score-map.ts";
import { flowFrom } from "./flow.ts";
import { type LineMatches, matchLines } from "./line-matches.ts";
import { findMatches, type Matches } from "./matches.ts";
import { requestsAround, stubFactor } from "./requests.ts";

const MOST_READ = { question: 50, report: 120 };
const SEEDS = 20;
const MOST_EDGES = 60;
const MOST_CALLERS = 12;
const MOST_UNRESOLVED = 30;
const MOST_GUESSES = 8;
/** A first guess at the log-odds of an answer. It only picks the objects that are read, and those that are walked from. */
const FIRST_GUESS = {
  words: 3,
  title: 1.5,
  mentioned: 1.2,
  inCode: 0.4,
  frame: 1.6,
  link: 1.5,
  file: 1,
  test: -2,
  quotes: 1.5,
  phrases: 2,
};

/** All that the signals of a question need. */
export interface QuestionEvidence extends Matches, LineMatches {
  /** The seeds are the best matches by a first guess. The graph is walked from them. */
  usedBySeeds: ScoreMap;
  usedByTheirCallees: ScoreMap;
  usesSeeds: ScoreMap;
  /** Called by name, on a receiver of unknown type. */
  perhapsUsedBySeeds: ScoreMap;
  usedByMentioned: ScoreMap;
  /** How much of the seeds' weight reaches an object, over several calls. */
  flow: ScoreMap;
  /** Of the seeds, what they use, and what is mentioned. */
  memberOfSeeds: ScoreMap;
  /** By file id. */
  filesOfUsed: ScoreMap;
  useCounts: ScoreMap;
  /** Those that the likeliest matches make or handle. */
  requests: Edge[];
}

export async function gatherForQuestion(
  query: string,
  places: QueryPlace[],
  breadth: number,
  cache: CandidateCache,
): Promise<QuestionEvidence> {
  const sections = sectionsOf(query);
  const matches = await findMatches(sections, places, breadth, cache);
  const byWords = summed(matches.objects.map((object) => [object.id, Math.exp(firstGuess(object, matches))]));
  const requests = await requestsAround(byWords, cache);
  const guesses = mapScores(byWords, (odds, id) => odds * stubFactor(cache.get(id), matches, requests));
  const callables = only(guesses, (id) => isCallable(cache.get(id)));
  const likeliest = await cache.load(keysOf(topScores(callables, MOST_READ[matches.isReport ? "report" : "question"])));
  const lineMatches = await matchLines(likeliest, sections, matches.words.all, cache.snapshot);

  const canBeSeed = (id: string): boolean =>
    !["module", "field"].includes(cache.get(id).kind) && !isInTestFile(cache.get(id));
  const lineScoreOf = (id: string): number =>
    FIRST_GUESS.quotes * (lineMatches.quotes.get(id) ?? 0) + FIRST_GUESS.phrases * (lineMatches.phrases.get(id) ?? 0);
  const seedOdds = mapScores(only(guesses, canBeSeed), (odds, id) => odds * Math.exp(lineScoreOf(id)));
  const seeds = normalised(topScores(seedOdds, SEEDS));
  const pointedAt = summed([
    ...matches.mentionedInTitle,
    ...mapScores(matches.mentioned, (weight) => weight / 2),
    ...mapScores(matches.mentionedInCode, (weight) => weight / 3),
    ...matches.places.frames,
  ]);
  const mentioned = topScores(only(pointedAt, canBeSeed), SEEDS);

  const onward = await cache.walk("out", keysOf(seeds, mentioned), ONWARD_USES, MOST_EDGES);
  const usedBySeeds = onward.share(seeds);
  const callees = topScores(usedBySeeds, SEEDS);
  const reached = summed([...seeds, ...callees, ...mapScores(normalised(mentioned), (weight) => weight / 2)]);
  const further = await cache.walk("out", keysOf(reached), [...RUNS, "contains"], MOST_EDGES);
  const perhapsUsedBySeeds = await guessCallees(seeds, cache);
  const guessed = topScores(perhapsUsedBySeeds, MOST_GUESSES);
  // A fix lies near what its report matches, but an explanation may run on for many calls.
  const flowSources = summed(matches.isReport ? [] : [...seeds, ...normalised(mentioned), ...guessed]);
  const graph = {
    usedBySeeds,
    usedByTheirCallees: further.of(...RUNS).share(callees),
    usesSeeds: (await cache.walk("in", keysOf(seeds), USES, MOST_CALLERS)).share(seeds),
    perhapsUsedBySeeds,
    usedByMentioned: onward.of(...RUNS).share(mentioned),
    flow: await flowFrom(flowSources, (object) => matches.scoreOf("all", object), cache),
    memberOfSeeds: further.of("contains").share(reached),
  };
  const objects = await cache.load(keysOf(guesses, ...Object.values(graph)));
  const used = normalised(summed([...normalised(usedBySeeds), ...normalised(graph.usedByMentioned)]));
  return {
    ...matches,
    ...lineMatches,
    ...graph,
    objects,
    requests,
    filesOfUsed: summed([...used].map(([id, weight]) => [fileId(cache.get(id)), weight])),
    useCounts: await cache.useCounts(objects.map(({ id }) => id)),
  };
}

function firstGuess(object: SearchableObject, matches: Matches): number {
  const { scoreOf, mentioned, mentionedInCode, places, fileMatches } = matches;
  const of = (scores: ScoreMap, key = object.id): number => scores.get(key) ?? 0;
  return (
    FIRST_GUESS.words * scoreOf("all", object) +
    FIRST_GUESS.title * scoreOf("title", object) +
    FIRST_GUESS.mentioned * of(mentioned) +
    FIRST_GUESS.inCode * of(mentionedInCode) +
    FIRST_GUESS.frame * Math.sqrt(of(places.frames)) +
    FIRST_GUESS.link * of(places.links) +
    FIRST_GUESS.file * of(fileMatches, fileId(object)) +
    FIRST_GUESS.test * Number(isInTestFile(object))
  );
}

/** An unresolved call has no edge, so its caller's weight is shared among the objects of its name. */
async function guessCallees(callers: ScoreMap, cache: CandidateCache): Promise<ScoreMap> {
  const calls = await cache.snapshot.unresolvedFrom(keysOf(callers), MOST_UNRESOLVED);
  const names = topScores(summed(calls.map(({ from, name }) => [name, callers.get(from) ?? 0])), MOST_UNRESOLVED);
  const found = [...(await cache.named(keysOf(names), MOST_GUESSES))].filter(([, ids]) => ids.length < MOST_GUESSES);
  return summed(found.flatMap(([name, ids]) => ids.map((id) => [id, (names.get(name) ?? 0) / ids.length] as const)));
}
