import {
  codeLinesOf,
  compareText,
  isTest,
  type SearchableObject,
  type SearchResults,
  type Snapshot,
  shortName,
  toCodeObject,
} from "@vital/model";
import { Pool } from "./pool.ts";
import { scopedMentionsIn } from "./query/scoped-names.ts";
import { searchTerms } from "./query/words.ts";
import { WordMatcher } from "./word-matcher.ts";

const LEAST_CANDIDATES = 300;
/** A filter by kind is applied afterwards, so it needs more to choose from. */
const CANDIDATES_FOR_A_KIND = 3000;
const WEIGHT = { test: 0.6, minor: 0.8 };

export interface Search {
  query: string;
  repos?: string[];
  kinds?: string[];
  limit: number;
}

/** Finds objects by their name, and then by their words. Unlike `retrieve`, it does not ask the graph. */
export async function search({ query, repos, kinds, limit }: Search, snapshot: Snapshot): Promise<SearchResults> {
  const pool = new Pool(snapshot, repos);
  const name = query.trim().replaceAll("::", ".");
  const terms = searchTerms(query);
  const words = (await WordMatcher.forTerms(terms, snapshot))(terms);
  const breadth = Math.max(kinds ? CANDIDATES_FOR_A_KIND : LEAST_CANDIDATES, 2 * limit);
  const scoped = /\s/.test(name)
    ? []
    : scopedMentionsIn(query)
        .slice(0, 1)
        .map((mention) => mention.name);
  const named = new Set([...(await pool.named([name, ...scoped], breadth)).values()].flat());
  const worded = await pool.search(words.searched, breadth);
  const objects = await pool.load([...named, ...worded]);

  const scoreOf = (object: SearchableObject): number => {
    const { score, coverage } = words.match(object);
    const role = (isTest(object) ? WEIGHT.test : 1) * (["module", "field"].includes(object.kind) ? WEIGHT.minor : 1);
    return role * coverage * score * (1 + words.shareOfName(shortName(object.name)));
  };
  const ranked = objects
    .filter(({ kind }) => kinds?.includes(kind) ?? true)
    .map((object) => ({ object, isNamed: named.has(object.id), score: scoreOf(object) }))
    .sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || b.score - a.score || compareText(a.object.id, b.object.id))
    .map(({ object }) => object);
  const best = ranked.slice(0, limit);
  const codeAt = await codeLinesOf(best, snapshot);
  const isCut = ranked.length > limit || worded.length === breadth;
  return {
    hits: best.map((object) => ({ object: toCodeObject(object), code: codeAt(object, object.line) })),
    cut: isCut ? ["More objects match. Raise the limit, or narrow the search."] : [],
  };
}
