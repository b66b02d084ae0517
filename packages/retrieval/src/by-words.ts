// A plain retriever, to evaluate policies on: BM25 over the views of objects, with no graph.
import {
  distinctFiles,
  type FileRef,
  fileId,
  type GraphObject,
  type LocatedFragment,
  type Snapshot,
} from "@vital/model";
import { splitLines, termsOf } from "@vital/text";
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
  const files = await snapshot.files(distinctFiles(objects));
  const linesOf = new Map(files.map((file) => [fileId(file), splitLines(file.text)]));
  return objects
    .flatMap((object) =>
      viewsOf(object).map(({ label, lines }) => {
        const text = (linesOf.get(fileId(object)) ?? []).slice(lines[0] - 1, lines[1]).join("\n");
        const { score } = words.matchAs(object, termsOf(text));
        return { score, fragment: { object, label, focus: [lines], reasons: ["matches the query's words"] } };
      }),
    )
    .filter(({ score }) => among || score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ fragment }) => fragment);
}
