import { fileId, isCallable, isInTestFile, type QueryPlace, type SearchableObject } from "@vital/model";
import { USES } from "../links.ts";
import type { Pool } from "../pool.ts";
import { sectionsOf } from "../query/sections.ts";
import { keysOf, normalised, only, reweighed, strongest, summed, type Tally } from "../tally.ts";
import { flowFrom } from "./flow.ts";
import { findMatches, type Matches } from "./matches.ts";
import { type Passages, readPassages } from "./passages.ts";

const MOST_READ = { question: 50, report: 120 };
const LEADS = 20;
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
export interface QuestionEvidence extends Matches, Passages {
  /** The leads are the best matches, by a first guess. */
  usedByLeads: Tally;
  usedByTheirCallees: Tally;
  usesLeads: Tally;
  /** Called by name, on a receiver of unknown type. */
  perhapsUsedByLeads: Tally;
  usedByMentioned: Tally;
  /** How much of the leads' weight reaches an object, over several calls. */
  flow: Tally;
  /** Of the leads, what they use, and what is mentioned. */
  memberOfLeads: Tally;
  /** By file id. */
  filesOfUsed: Tally;
  useCounts: Tally;
}

export async function gatherForQuestion(
  query: string,
  places: QueryPlace[],
  breadth: number,
  pool: Pool,
): Promise<QuestionEvidence> {
  const sections = sectionsOf(query);
  const matches = await findMatches(sections, places, breadth, pool);
  const guesses = summed(matches.objects.map((object) => [object.id, Math.exp(firstGuess(object, matches))]));
  const likeliest = strongest(
    only(guesses, (id) => isCallable(pool.get(id))),
    matches.isReport ? MOST_READ.report : MOST_READ.question,
  );
  const passages = await readPassages(await pool.load(keysOf(likeliest)), sections, matches.words.all, pool.snapshot);

  const canLead = (id: string): boolean =>
    !["module", "field"].includes(pool.get(id).kind) && !isInTestFile(pool.get(id));
  const readingOf = (id: string): number =>
    FIRST_GUESS.quotes * (passages.quotes.get(id) ?? 0) + FIRST_GUESS.phrases * (passages.phrases.get(id) ?? 0);
  const leads = normalised(
    strongest(
      reweighed(only(guesses, canLead), (odds, id) => odds * Math.exp(readingOf(id))),
      LEADS,
    ),
  );
  const pointedAt = summed([
    ...matches.mentionedInTitle,
    ...reweighed(matches.mentioned, (weight) => weight / 2),
    ...reweighed(matches.mentionedInCode, (weight) => weight / 3),
    ...matches.pointers.frames,
  ]);
  const mentioned = strongest(only(pointedAt, canLead), LEADS);

  const onward = await pool.walk("out", keysOf(leads, mentioned), USES, MOST_EDGES);
  const usedByLeads = onward.share(leads);
  const callees = strongest(usedByLeads, LEADS);
  const reached = summed([...leads, ...callees, ...reweighed(normalised(mentioned), (weight) => weight / 2)]);
  const further = await pool.walk("out", keysOf(reached), ["calls", "contains"], MOST_EDGES);
  const perhapsUsedByLeads = await guessCallees(leads, pool);
  const guessed = strongest(perhapsUsedByLeads, MOST_GUESSES);
  // A fix lies near what its report matches, but an explanation may run on for many calls.
  const springs = summed(matches.isReport ? [] : [...leads, ...normalised(mentioned), ...guessed]);
  const graph = {
    usedByLeads,
    usedByTheirCallees: further.of("calls").share(callees),
    usesLeads: (await pool.walk("in", keysOf(leads), USES, MOST_CALLERS)).share(leads),
    perhapsUsedByLeads,
    usedByMentioned: onward.of("calls").share(mentioned),
    flow: await flowFrom(springs, (object) => matches.scoreOf("all", object), pool),
    memberOfLeads: further.of("contains").share(reached),
  };
  const objects = await pool.loadInScope(keysOf(guesses, ...Object.values(graph)));
  const used = normalised(summed([...normalised(usedByLeads), ...normalised(graph.usedByMentioned)]));
  return {
    ...matches,
    ...passages,
    ...graph,
    objects,
    filesOfUsed: summed([...used].map(([id, weight]) => [fileId(pool.get(id)), weight])),
    useCounts: await pool.useCounts(objects.map(({ id }) => id)),
  };
}

function firstGuess(object: SearchableObject, matches: Matches): number {
  const { scoreOf, mentioned, mentionedInCode, pointers, fileMatches } = matches;
  const of = (tally: Tally, key = object.id): number => tally.get(key) ?? 0;
  return (
    FIRST_GUESS.words * scoreOf("all", object) +
    FIRST_GUESS.title * scoreOf("title", object) +
    FIRST_GUESS.mentioned * of(mentioned) +
    FIRST_GUESS.inCode * of(mentionedInCode) +
    FIRST_GUESS.frame * Math.sqrt(of(pointers.frames)) +
    FIRST_GUESS.link * of(pointers.links) +
    FIRST_GUESS.file * of(fileMatches, fileId(object)) +
    FIRST_GUESS.test * Number(isInTestFile(object))
  );
}

/** The graph declines to guess, but a ranking may: a call that it could not follow votes for each object of its name. */
async function guessCallees(callers: Tally, pool: Pool): Promise<Tally> {
  const calls = await pool.snapshot.unresolvedFrom(keysOf(callers), MOST_UNRESOLVED);
  const names = strongest(summed(calls.map(({ from, name }) => [name, callers.get(from) ?? 0])), MOST_UNRESOLVED);
  const found = [...(await pool.named(keysOf(names), MOST_GUESSES))].filter(([, ids]) => ids.length < MOST_GUESSES);
  return summed(found.flatMap(([name, ids]) => ids.map((id) => [id, (names.get(name) ?? 0) / ids.length] as const)));
}
