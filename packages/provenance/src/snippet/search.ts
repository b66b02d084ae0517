// Finds a snippet anywhere in the index. The search terms say where to look, and the text decides.
import {
  bestBy,
  compareFiles,
  distinct,
  fileId,
  type GraphObject,
  groupBy,
  type LineRange,
  type Realm,
  termsIn,
} from "@vital/model";
import { mergedRanges, splitLines } from "@vital/text";
import type { Lookup, TextFile } from "../lookup.ts";
import type { Area, Passage, Snippet } from "./snippet.ts";

const MOST_TERMS = 16;
const MOST_HOLDERS = 100;
const MOST_CANDIDATES = 30;
const LINES_TRIED = 2;

export type Closeness = "exactly" | "or nearly";

export interface Search {
  passages: Passage[];
  /** Whether more objects hold its words than were read. */
  isCut: boolean;
}

/** Code comes before the prose that quotes it. */
export async function searchFor(snippet: Snippet, lookup: Lookup, how: Closeness, repos?: string[]): Promise<Search> {
  const inCode = await searchIn("code", snippet, lookup, how, repos);
  const isExact = inCode.passages[0]?.confidence === "exact";
  const inText = await searchIn("text", snippet, lookup, isExact ? "exactly" : how, repos);
  const all = [...inCode.passages, ...inText.passages];
  const passages = bestBy(all, ({ score, confidence }) => score + Number(confidence === "exact"));
  return { passages, isCut: inCode.isCut || inText.isCut };
}

async function searchIn(
  realm: Realm,
  snippet: Snippet,
  lookup: Lookup,
  how: Closeness,
  repos?: string[],
): Promise<Search> {
  const { snapshot } = lookup;
  const terms = termsIn(realm, snippet.rarestTerms(realm).slice(0, MOST_TERMS));
  if (terms.length === 0) return { passages: [], isCut: false };
  const holders = await snapshot.holdersOfAll(terms, { limit: MOST_HOLDERS, repos });
  const exactlyAmong = async (objects: GraphObject[]): Promise<Passage[]> =>
    inOrder(snippet.exactlyIn(await lookup.texts(objects)));

  const held = await snapshot.objects(holders);
  const inOneObject = await exactlyAmong(held);
  if (inOneObject.length > 0) return { passages: inOneObject, isCut: holders.length === MOST_HOLDERS };

  // It has been edited, or it spans several objects. Either way, most of its lines still lie whole in one.
  const byLine = rarestLines(realm, snippet).map((own) =>
    snapshot.holdersOfAll(termsIn(realm, own), { limit: MOST_CANDIDATES, repos }),
  );
  const hits = await Promise.all([snapshot.candidates(terms, { limit: MOST_CANDIDATES, repos }), ...byLine]);
  const candidates = await snapshot.objects(distinct(hits.flat()));
  const acrossObjects = await exactlyAmong(candidates);
  if (acrossObjects.length > 0 || how === "exactly") return { passages: acrossObjects, isCut: false };

  const likeliest = [...held.slice(0, MOST_CANDIDATES), ...candidates];
  const areas = areasAround(likeliest, await lookup.texts(likeliest), snippet.lineCount);
  return { passages: inOrder(snippet.nearlyIn(areas)), isCut: false };
}

const inOrder = (passages: Passage[]): Passage[] =>
  passages.sort((a, b) => compareFiles(a.file, b.file) || a.lines[0] - b.lines[0]);

/** The terms of the lines that the fewest objects are likely to hold. */
function rarestLines(realm: Realm, snippet: Snippet): string[][] {
  const commonness = (terms: string[]): number => snippet.objectsWith(realm, terms[0] ?? "") / terms.length;
  return distinct(splitLines(snippet.text))
    .map((line) => snippet.rarestTerms(realm, line).slice(0, MOST_TERMS))
    .filter((terms) => terms.length > 0)
    .sort((a, b) => commonness(a) - commonness(b))
    .slice(0, LINES_TRIED);
}

/** The objects' lines, with room on both sides for a snippet that runs past them. */
function areasAround(objects: GraphObject[], files: TextFile[], lineCount: number): Area[] {
  const margin = 2 * lineCount;
  const byFile = groupBy(objects, fileId);
  return files.flatMap((file) => {
    const ranges = (byFile.get(fileId(file)) ?? []).map(({ start, end }): LineRange => [start - margin, end + margin]);
    return mergedRanges(ranges).map((lines) => ({ file, lines }));
  });
}
