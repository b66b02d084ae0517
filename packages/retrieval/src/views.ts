// Cuts ranked objects into the overlapping fragments that a retriever with several indexes returns.
import { type GraphObject, inBatches, type LineRange, type LocatedFragment, type SourceFile } from "@vital/model";
import { linesIn, linesOfFiles, termsOf, textOf } from "@vital/text";

const LINES_PER_CHUNK = 40;
/** What a view keeps of its object's relevance if it has none of the query's words. */
const WITHOUT_WORDS = 0.5;
/** More chunks than this of one object would only lengthen the list's tail. */
const MOST_VIEWS = 6;

interface View {
  label: string;
  lines: LineRange;
}

export function viewsOf({ kind, start, end, signature, doc }: GraphObject): View[] {
  const chunks = inBatches(linesIn([start, end]), LINES_PER_CHUNK).map((chunk): View => {
    return { label: "body", lines: [chunk[0] as number, chunk.at(-1) as number] };
  });
  const isAllSignature = signature[0] === start && signature[1] === end;
  return [
    ...chunks,
    ...(kind === "module" || isAllSignature ? [] : [{ label: "signature", lines: signature }]),
    ...(doc ? [{ label: "doc", lines: doc }] : []),
  ];
}

/**
 * Best first. An object's best view ranks where the object does. Its others follow if they have a word of the query,
 * and the fewer they have, the later.
 */
export function splitIntoViews(
  ranked: LocatedFragment[],
  files: Omit<SourceFile, "dirty">[],
  queryTerms: ReadonlyMap<string, unknown>,
): LocatedFragment[] {
  const linesOf = linesOfFiles(files);
  const views = ranked.flatMap(({ object, relevance = 0, required, reasons }) => {
    const wordsIn = ([start, end]: LineRange): number => {
      const text = textOf({ start, end }, linesOf(object));
      return new Set(termsOf(text).filter((term) => queryTerms.has(term))).size;
    };
    const counted = viewsOf(object).map((view) => ({ ...view, words: wordsIn(view.lines) }));
    const kept = counted.sort((a, b) => b.words - a.words).filter(({ words }, rank) => words > 0 || rank === 0);
    return kept.slice(0, MOST_VIEWS).map(({ label, lines, words }, rank) => {
      const share = rank === 0 ? 1 : WITHOUT_WORDS + ((1 - WITHOUT_WORDS) * words) / (kept[0]?.words ?? words);
      return { object, label, focus: [lines], relevance: relevance * share, required: required && rank === 0, reasons };
    });
  });
  return views.sort((a, b) => Number(b.required ?? false) - Number(a.required ?? false) || b.relevance - a.relevance);
}
