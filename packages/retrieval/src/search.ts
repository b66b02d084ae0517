import {
  baseName,
  compareText,
  fileId,
  isInTestFile,
  isPassage,
  MODULE_NAME,
  objectId,
  realmOf,
  type SearchableObject,
  type Snapshot,
  shortName,
  toCodeObject,
} from "@vital/model";
import { codeLinesOf, slugOf } from "@vital/text";
import { Pool } from "./pool.ts";
import { scopedMentionsIn } from "./query/scoped-names.ts";
import { searchTerms } from "./query/words.ts";
import type { SearchResults } from "./results.ts";
import { WordMatcher } from "./word-matcher.ts";

const LEAST_CANDIDATES = 300;
/** A filter by kind is applied afterwards, so it needs more to choose from. */
const CANDIDATES_FOR_A_KIND = 3000;
const WEIGHT = { test: 0.6, minor: 0.8, text: 0.5 };

export interface Search {
  query: string;
  repos?: string[];
  kinds?: string[];
  limit: number;
}

function scoreOf(object: SearchableObject, words: WordMatcher): number {
  const { score, coverage } = words.match(object);
  const role =
    (isInTestFile(object) ? WEIGHT.test : 1) * (["module", "field"].includes(object.kind) ? WEIGHT.minor : 1);
  return role * coverage * score * (1 + words.shareOfName(shortName(object.name)));
}

/** The ids of the files that a query is the name of, and of the sections that it is the heading of. */
async function textNamed(query: string, limit: number, pool: Pool): Promise<string[]> {
  const files = (await pool.filesNamed([baseName(query)])).filter((file) => `/${fileId(file)}`.endsWith(`/${query}`));
  const passages = await pool.load([...(await pool.named([query, slugOf(query)], limit, "text")).values()].flat());
  const sections = passages.filter(({ kind }) => kind === "section");
  return [...files.map((file) => objectId(file, MODULE_NAME)), ...sections.map(({ id }) => id)];
}

/** Finds objects by their name, and then by their words. Unlike `retrieve`, it does not ask the graph. */
export async function search({ query, repos, kinds, limit }: Search, snapshot: Snapshot): Promise<SearchResults> {
  const pool = new Pool(snapshot, repos);
  const name = query.trim().replaceAll("::", ".");
  const terms = searchTerms(query);
  const matchers = await WordMatcher.forBothRealms(terms, snapshot);
  const [words, common] = [matchers.ofCode(terms), matchers.ofBoth(terms)];
  const breadth = Math.max(kinds ? CANDIDATES_FOR_A_KIND : LEAST_CANDIDATES, 2 * limit);
  const scoped = /\s/.test(name)
    ? []
    : scopedMentionsIn(query)
        .slice(0, 1)
        .map((mention) => mention.name);
  const named = [...(await pool.named([name, ...scoped], breadth)).values()].flat();
  const worded = await pool.search(words.searched, breadth);
  const isWanted = ({ kind }: SearchableObject): boolean => kinds?.includes(kind) ?? true;
  const code = (await pool.load([...named, ...worded])).filter(isWanted);

  const namedInText = matchers.hasText ? await textNamed(query.trim(), breadth, pool) : [];
  const wordedInText = await pool.search(matchers.ofText(terms).searched, breadth, "text");
  // A text file's module has no lines of its own, so only its name finds it.
  const text = (await pool.load([...namedInText, ...wordedInText])).filter(
    (object) =>
      realmOf(object) === "text" && isWanted(object) && (isPassage(object) || namedInText.includes(object.id)),
  );

  // Code is ordered by its own statistics. Text is put among it by how the two compare on statistics that they share.
  const bestOfCode = (matcher: WordMatcher): number =>
    code.reduce((highest, object) => Math.max(highest, scoreOf(object, matcher)), Number.EPSILON);
  const scale = (WEIGHT.text * bestOfCode(words)) / bestOfCode(common);
  const ranked = [
    ...code.map((object) => ({ object, naming: 2 * Number(named.includes(object.id)), score: scoreOf(object, words) })),
    ...text.map((object) => {
      return { object, naming: Number(namedInText.includes(object.id)), score: scale * scoreOf(object, common) };
    }),
  ]
    .sort((a, b) => b.naming - a.naming || b.score - a.score || compareText(a.object.id, b.object.id))
    .map(({ object }) => object);
  const best = ranked.slice(0, limit);
  const codeAt = await codeLinesOf(best, snapshot);
  const isCut = ranked.length > limit || worded.length === breadth || wordedInText.length === breadth;
  return {
    hits: best.map((object) => ({ object: toCodeObject(object), code: codeAt(object, object.line) })),
    cut: isCut ? ["More objects match. Raise the limit, or narrow the search."] : [],
  };
}
