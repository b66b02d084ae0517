import {
  distinct,
  fileId,
  groupBy,
  isCallable,
  type SearchableObject,
  type Snapshot,
  shortName,
  sum,
  termsOf,
} from "@vital/model";
import { type Cursor, objectAt, type Surroundings, surroundingsOf } from "./around-cursor.ts";
import { mentionsIn, searchTerms } from "./query.ts";
import { normalised, passAlong, strongest, type Tally, USES } from "./tally.ts";
import { type WordMatch, WordMatcher } from "./word-matcher.ts";

const MOST_NAMESAKES = 8;
const SIMILAR_FUNCTIONS = 25;
const BEST_MATCHES = 8;
const MATCHES_A_FILE = 4;
const MOST_EDGES = 60;
const MOST_COUNTED_USES = 100;
/** A plain word that happens to be a name is weak evidence. */
const PLAIN_MENTION = 0.25;

export interface Request {
  query: string;
  cursor?: Cursor;
  repos?: string[];
  /** How many objects to take from the text search. */
  breadth: number;
}

/** All that the signals need: the pool of objects, and what is known of each. */
export interface Evidence {
  pool: SearchableObject[];
  words: WordMatcher;
  matches: Map<string, WordMatch>;
  bestScore: number;
  mentioned: Tally;
  /** Objects that the query names unambiguously. */
  named: Set<string>;
  /** How well each file matches as a whole, by file id; the best has 1. */
  fileMatches: Tally;
  usedBySimilar: Tally;
  usedByBest: Tally;
  usesBest: Tally;
  useCounts: Map<string, number>;
  around: Surroundings | undefined;
}

export async function gatherEvidence(
  { query, cursor, repos, breadth }: Request,
  snapshot: Snapshot,
): Promise<Evidence> {
  const here = cursor && objectAt(cursor);
  const nameTerms = here && here.kind !== "module" ? termsOf(shortName(here.name)) : [];
  const words = await WordMatcher.of([...searchTerms(query), ...nameTerms], snapshot);
  const { mentioned, named } = await findMentions(query, repos, snapshot);
  const hitIds = await snapshot.candidates(words.searched, { limit: breadth, repos });
  const hits = await snapshot.objects(distinct([...hitIds, ...mentioned.keys()]));
  const matches = new Map(hits.map((object) => [object.id, words.match(object)]));

  const others = hits.filter(({ id }) => id !== here?.id);
  const scoreOf = ({ id }: SearchableObject): number => matches.get(id)?.score ?? 0;
  const bestScore = others.reduce((best, object) => Math.max(best, scoreOf(object)), 0) || 1;
  const leaders = (objects: SearchableObject[], count: number): Tally =>
    normalised(
      strongest(
        new Map(objects.map((object) => [object.id, (scoreOf(object) / bestScore) ** 3 || Number.EPSILON])),
        count,
      ),
    );
  const similar = leaders(others.filter(isCallable), SIMILAR_FUNCTIONS);
  const best = leaders(
    others.filter(({ kind }) => kind !== "module"),
    BEST_MATCHES,
  );
  const uses = await snapshot.neighbours(distinct([...similar.keys(), ...best.keys()]), {
    direction: "out",
    kinds: USES,
    limit: MOST_EDGES,
  });
  const users = await snapshot.neighbours([...best.keys()], { direction: "in", kinds: USES, limit: BEST_MATCHES });
  const graph = {
    usedBySimilar: passAlong(similar, uses),
    usedByBest: passAlong(best, uses),
    usesBest: passAlong(
      best,
      users.map((edge) => ({ ...edge, from: edge.to, to: edge.from })),
    ),
  };

  const around = cursor && here ? await surroundingsOf(cursor, here, snapshot) : undefined;
  const tallies = Object.values({ ...graph, ...around }).filter((value) => value instanceof Map);
  const reached = distinct([...(here ? [here.id] : []), ...tallies.flatMap((tally) => [...tally.keys()])]);
  const added = await snapshot.objects(reached.filter((id) => !matches.has(id)));
  for (const object of added) matches.set(object.id, words.match(object));
  const pool = [...hits, ...added].filter(({ repo }) => repos?.includes(repo) ?? true);
  const useCounts = await snapshot.useCounts(
    pool.map(({ id }) => id),
    MOST_COUNTED_USES,
  );
  const fileMatches = matchesOfFiles(others, (object) => scoreOf(object) / bestScore);
  return { pool, words, matches, bestScore, fileMatches, mentioned, named, ...graph, useCounts, around };
}

/** A file with several good matches is about the query; one with a single match may only mention it. */
function matchesOfFiles(hits: SearchableObject[], scoreOf: (object: SearchableObject) => number): Tally {
  const totals = [
    ...groupBy(
      hits.filter(({ kind }) => kind !== "field"),
      fileId,
    ),
  ].map(([file, objects]): [string, number] => {
    const scores = objects.map(scoreOf).sort((a, b) => b - a);
    return [file, sum(scores.slice(0, MATCHES_A_FILE).map((score) => score ** 2))];
  });
  const best = Math.max(Number.EPSILON, ...totals.map(([, total]) => total));
  return new Map(totals.map(([file, total]) => [file, total / best]));
}

async function findMentions(
  query: string,
  repos: string[] | undefined,
  snapshot: Snapshot,
): Promise<Pick<Evidence, "mentioned" | "named">> {
  const mentions = mentionsIn(query);
  const found = await snapshot.named(
    mentions.map(({ name }) => name),
    { limit: MOST_NAMESAKES, repos },
  );
  const mentioned: Tally = new Map();
  const named = new Set<string>();
  for (const { name, isCode } of mentions) {
    const ids = found.get(name) ?? [];
    for (const id of ids) {
      mentioned.set(id, Math.max(mentioned.get(id) ?? 0, (isCode ? 1 : PLAIN_MENTION) / Math.sqrt(ids.length)));
      if (isCode && ids.length === 1) named.add(id);
    }
  }
  return { mentioned, named };
}
