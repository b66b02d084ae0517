import { type Generation, listOf } from "./generation.ts";
import { tagOf } from "./keys.ts";
import { inScope, visible, wholeId } from "./statements.ts";

// Lucene takes 1,024 clauses. A term costs two, and a repo one.
const MAX_TERMS = 256;
const MAX_REPOS = 500;

const MATCHES = `CALL db.index.fulltext.queryNodes('vital_terms', query) YIELD node AS object
  WHERE object.workspace = $workspace AND ${visible("object")} AND ${inScope("object")}`;

const FIND = `WITH $query AS query ${MATCHES} WITH object LIMIT $limit RETURN collect(${wholeId("object")})`;
const COUNT = `UNWIND $keys AS key WITH key[0] AS term, key[1] AS query ${MATCHES} RETURN term, count(*)`;

/** The tokens by which a search keeps to a workspace or a repo. */
export const searchTagsOf = (workspace: string, repo: string): string =>
  `${tagOf(workspace)} ${tagOf(workspace, repo)}`;

const quoted = (terms: string[]): string[] =>
  terms.slice(0, MAX_TERMS).map((term) => `"${term.replace(/["\\]/g, "\\$&")}"`);

export const anyOf = (terms: string[]): string[] =>
  ["nameTerms", "terms"].flatMap((field) => quoted(terms).map((term) => `${field}:${term}`));

export const allOf = (terms: string[]): string[] => quoted(terms).map((term) => `+terms:${term}`);

function scopeClause({ workspace, repos }: Generation): string {
  const tags = repos && repos.length <= MAX_REPOS ? repos.map((repo) => tagOf(workspace, repo)) : [tagOf(workspace)];
  return `+scope:(${tags.join(" ")})^0`;
}

/** The ids of the objects that match Lucene's clauses, best first. */
export async function findMatches(generation: Generation, clauses: string[], limit: number): Promise<string[]> {
  if (clauses.length === 0 || generation.repos?.length === 0) return [];
  return listOf(generation, FIND, { query: `${scopeClause(generation)} +(${clauses.join(" ")})`, limit });
}

/** How many objects in scope hold each term. It visits every one of them. */
export async function countMatches(generation: Generation, terms: string[]): Promise<Map<string, number>> {
  if (generation.repos?.length === 0) return new Map();
  const scope = scopeClause(generation);
  const keys = terms.map((term) => [term, `${scope} +(${anyOf([term]).join(" ")})`]);
  return new Map(await generation.run<[string, number]>(COUNT, { keys }));
}
