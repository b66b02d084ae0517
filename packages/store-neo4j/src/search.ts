import type { SearchScope } from "@vital/model";
import type { Generation } from "./generation.ts";
import { tagOf } from "./keys.ts";
import { visible, wholeId } from "./statements.ts";

// Lucene takes 1,024 clauses. A term costs two, and a repo one.
const MOST_TERMS = 256;
const MOST_REPOS = 500;

const CANDIDATES = `CALL db.index.fulltext.queryNodes('vital_terms', $query) YIELD node AS object
  WHERE object.workspace = $workspace AND ${visible("object")} AND ($repos IS NULL OR object.repo IN $repos)
  WITH object LIMIT $limit
  RETURN collect(${wholeId("object")})`;

/** The tokens by which a search keeps to a workspace or a repo. */
export const scopeOf = (workspace: string, repo: string): string => `${tagOf(workspace)} ${tagOf(workspace, repo)}`;

const quoted = (term: string): string => `"${term.replace(/["\\]/g, "\\$&")}"`;

export function findCandidates(generation: Generation, terms: string[], scope: SearchScope): Promise<string[]> {
  return search(generation, terms, scope, (words) => `nameTerms:(${words.join(" ")}) terms:(${words.join(" ")})`);
}

export function findHoldersOfAll(generation: Generation, terms: string[], scope: SearchScope): Promise<string[]> {
  return search(generation, terms, scope, (words) => words.map((word) => `+terms:${word}`).join(" "));
}

async function search(
  { run, workspace, at }: Generation,
  terms: string[],
  { repos, limit }: SearchScope,
  toClauses: (words: string[]) => string,
): Promise<string[]> {
  // Before any write there may be no index to ask.
  if (at === 0 || terms.length === 0 || repos?.length === 0) return [];
  const scope = repos && repos.length <= MOST_REPOS ? repos.map((repo) => tagOf(workspace, repo)) : [tagOf(workspace)];
  const query = `+scope:(${scope.join(" ")})^0 +(${toClauses(terms.slice(0, MOST_TERMS).map(quoted))})`;
  const [[ids = []] = []] = await run<[string[]]>(CANDIDATES, { query, repos: repos ?? null, limit });
  return ids;
}
