// A plain retriever, to evaluate policies on: BM25 over the views of objects, with no graph.
import { distinctFiles, type FileRef, type GraphObject, type LocatedFragment, type Snapshot } from "@vital/model";
import { linesOfFiles, termsOf, textOf } from "@vital/text";
import { queryWords } from "./query/words.ts";
import { viewsOf } from "./views.ts";
import { WordMatcher } from "./word-matcher.ts";

interface Request {
  query: string;
  /** The most objects whose views are ranked. */
  limit: number;
  /** Ranks every view in these files, matched or not, in place of a search. */
  among?: FileRef[];
}

/** Best first. Each view is scored alone, so an object may come back several times. */
export async function retrieveByWords(
  { query, limit, among }: Request,
  snapshot: Snapshot,
): Promise<LocatedFragment[]> {
  const terms = [...queryWords(query).keys()];
  const words = (await WordMatcher.forTerms(terms, snapshot))(terms);
  const search = async (): Promise<GraphObject[]> =>
    words.searched.length > 0 ? snapshot.objects(await snapshot.candidates(words.searched, { limit })) : [];
  const objects = (await (among ? snapshot.outlines(among) : search())).filter(({ kind }) => kind !== "module");
  const linesOf = linesOfFiles(await snapshot.files(distinctFiles(objects)));
  return objects
    .flatMap((object) =>
      viewsOf(object).map(({ label, lines }) => {
        const text = textOf({ start: lines[0], end: lines[1] }, linesOf(object));
        const { score } = words.matchAs(object, termsOf(text));
        return { score, fragment: { object, label, focus: [lines], reasons: ["matches the query's words"] } };
      }),
    )
    .filter(({ score }) => among || score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ fragment }) => fragment);
}
