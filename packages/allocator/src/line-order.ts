// Which of an object's lines to show first, when not all of them fit.
import { distinct, type GraphObject } from "@vital/model";
import { linesIn, termsOf } from "@vital/text";
import type { Candidate } from "./candidate.ts";

/** The query's search terms, each with the word that it came from. */
export type QueryWords = ReadonlyMap<string, string>;

const SIGNATURE_LINES = 8;
const SUMMARY_LINES = 4;
const FOCUS_WEIGHT = 100;
/** How much of a line's interest its neighbour gets. It makes windows of scattered hits. */
const SPREAD = 0.75;

/** The name's line first, so that any prefix holds it. */
export function signatureLines({ object, source }: Candidate): number[] {
  const { line, signature, kind } = object;
  if (kind === "module") return [];
  const declaration = linesIn([line, Math.min(signature[1], line + SIGNATURE_LINES - 1)]);
  const decorators = linesIn([signature[0], line - 1]);
  const lines = decorators.length <= 2 ? [...declaration, ...decorators] : declaration;
  return lines.filter((number) => number === line || !source.isBlank(number));
}

/** A short doc whole, or else its first paragraph and the line that closes it. */
export function summaryLines({ object, source }: Candidate): number[] {
  const lines = object.doc ? linesIn(object.doc) : [];
  if (lines.length <= SUMMARY_LINES + 2) return lines;
  const hasWords = (line: number): boolean => /\p{L}{2}/u.test(source.line(line));
  const start = Math.max(0, lines.findIndex(hasWords));
  const end = lines.findIndex((line, index) => index > start && !hasWords(line));
  const paragraph = lines.slice(0, Math.min(end < 0 ? lines.length : end, start + SUMMARY_LINES));
  return distinct([...paragraph, ...lines.slice(-1)]);
}

/** Without the doc, and without the overloads above an implementation. */
export function codeLines({ object, source }: Candidate): number[] {
  const [docStart, docEnd] = object.doc ?? [0, -1];
  const isDoc = (line: number): boolean => docStart <= line && line <= docEnd && line !== object.line;
  return source.linesOf(object).filter((line) => line >= object.signature[0] && !isDoc(line));
}

export const matchesIn = (text: string, queryWords: QueryWords): string[] =>
  distinct(termsOf(text).filter(queryWords.has, queryWords));

/** The lines that the retriever pointed at, then those with the query's rarer terms, each with its surroundings. */
export function byInterest(lines: number[], { source, focus }: Candidate, queryWords: QueryWords): number[] {
  const matches = lines.map((line) => matchesIn(source.line(line), queryWords));
  const linesWith = new Map<string, number>();
  for (const term of matches.flat()) linesWith.set(term, (linesWith.get(term) ?? 0) + 1);
  const interest = lines.map((line, index) => {
    const isFocus = focus?.some(([first, last]) => first <= line && line <= last);
    // Inside the focus only order counts, so that it is shown in one piece.
    if (isFocus) return FOCUS_WEIGHT;
    return (matches[index] ?? []).reduce((total, term) => total + 1 / Math.sqrt(linesWith.get(term) ?? 1), 0);
  });
  const spread = (from: number, to: number): void => {
    interest[to] = Math.max(interest[to] ?? 0, (interest[from] ?? 0) * SPREAD);
  };
  for (let index = 1; index < lines.length; index++) spread(index - 1, index);
  for (let index = lines.length - 1; index > 0; index--) spread(index, index - 1);
  return [...lines.keys()]
    .sort((a, b) => (interest[b] ?? 0) - (interest[a] ?? 0) || a - b)
    .map((index) => lines[index] as number);
}

/** One line for each member of a type: the relevant ones first, and the private ones last. */
export function outlineLines(
  { object, source }: Candidate,
  relevanceOf: (member: GraphObject) => number,
  queryWords: QueryWords,
): number[] {
  const ranked = source.membersOf(object).map((member) => {
    const text = source.line(member.line);
    const isPrivate = /^\s*(private |#|(async )?def _(?!_)|_(?!_))/.test(text);
    const matches = matchesIn(text, queryWords).length - Number(isPrivate) / 2;
    return { line: member.line, relevance: relevanceOf(member), matches };
  });
  return ranked.sort((a, b) => b.relevance - a.relevance || b.matches - a.matches).map(({ line }) => line);
}
