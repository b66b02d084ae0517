// The index may hold a diff's files from before it, from after it, or from another time. Each hunk's text decides.

import { redacted } from "@vital/languages/profiles";
import { bestBy, fileId } from "@vital/model";
import { labelOf, squeezed } from "@vital/text";
import type { IndexedFile, Lookup } from "../lookup.ts";
import { type LocatedPart, type LocatedParts, type Match, objectsOf } from "../match.ts";
import { wholeOf } from "../objects-at.ts";
import { type FileFit, fitScore, fitsByPath } from "../paths/find-files.ts";
import { searchFor } from "../snippet/search.ts";
import { type Area, type Passage, Snippet } from "../snippet/snippet.ts";
import { changedObjects } from "./changed-objects.ts";
import { isUnnumbered } from "./contained-text.ts";
import type { Hunk } from "./read-diff.ts";
import { linesOn, SIDES, type Side } from "./rows.ts";

const MOST_HUNKS = 2000;
/** Each costs a search of the whole index. */
const MOST_SEARCHES = 20;
/** A side that is shorter says nothing about a file that its path does not name. */
const SHORTEST_DISTINCTIVE_SIDE = 60;
/** How far from its lines a hunk is searched for, once its text has changed too. */
const FURTHEST_MOVE = 600;

type SideText = { name: Side; snippet: Snippet };
type Hit = Passage & { side: SideText };

export async function locateDiff(all: Hunk[], lookup: Lookup): Promise<LocatedParts> {
  const hunks = all.slice(0, MOST_HUNKS);
  const paths = hunks.flatMap((hunk) => hunk.paths);
  const best = new Map([...(await fitsByPath(paths, lookup))].map(([path, fits]) => [path, bestFits(path, fits)]));
  const files = await lookup.files([...best.values()].flat());
  const texts = hunks.flatMap(({ rows }) => SIDES.map((side) => linesOn(side, rows).join("\n")));
  const snippets = await Snippet.ofEach(texts, lookup);
  const fitsOf = (hunk: Hunk): FileFit[] => hunk.paths.flatMap((path) => best.get(path) ?? []);

  const byText: Match[][] = [];
  let searches = MOST_SEARCHES;
  for (const [index, hunk] of hunks.entries()) {
    const sides = SIDES.map((name, place): SideText => ({ name, snippet: snippets[2 * index + place] as Snippet }));
    if (hunk.paths.length === 0 && searches-- > 0) byText.push(await searchForHunk(hunk, sides, lookup));
    else byText.push(await locateHunk(hunk, sides, fitsOf(hunk), lookup));
  }
  const confirmed = new Set(objectsOf(byText.flat()).map(fileId));
  const parts = hunks.map((hunk, index): LocatedPart => {
    const named = fitsOf(hunk).flatMap((fit) => (fit.isSure && files.get(fileId(fit))) || []);
    const matches = byText[index]?.length ? byText[index] : byLineAlone(hunk, named, confirmed);
    const note = whyNotFound(hunk, named);
    const text = labelOf(`${hunk.paths[0] ?? ""} ${redacted(hunk.header, hunk.paths[0])}`);
    return { line: hunk.line, text, matches, ...(matches.length === 0 && { note }) };
  });
  return { parts, cut: all.length > MOST_HUNKS ? [`Only the first ${MOST_HUNKS} hunks were read.`] : [] };
}

function whyNotFound(hunk: Hunk, named: IndexedFile[]): string {
  const { paths, note } = hunk;
  if (note) return note;
  if (isUnnumbered(hunk) && named.length > 0) return "neither side of it is in exactly one place of the indexed cells";
  if (paths.length === 0) return "it names no file; paste it with its --- and +++ lines";
  return named.length > 0 ? "neither side of it is in the indexed file" : "its file is not in the index";
}

/** A diff's paths start at a repo's root, so even a bare name is a whole path. */
function bestFits(path: string, fits: FileFit[]): FileFit[] {
  const sources = fits
    .filter(({ isBuilt }) => !isBuilt)
    .map((fit) => (fit.path === path ? { ...fit, isSure: true } : fit));
  const sure = sources.filter(({ isSure }) => isSure);
  return sure.length > 0 ? sure : bestBy(sources, fitScore);
}

const isDistinctive = ({ snippet }: SideText): boolean => snippet.text.trim().length >= SHORTEST_DISTINCTIVE_SIDE;

async function locateHunk(hunk: Hunk, sides: SideText[], fits: FileFit[], lookup: Lookup): Promise<Match[]> {
  const files = [...(await lookup.files(fits)).values()];
  const isNamed = fits.some(({ isSure }) => isSure);
  if (hunk.rows.length === 0) return isNamed && !hunk.note ? files.map(asWholeFile) : [];
  // A file that is made or deleted is missing on one side, and its siblings often look like it.
  if (!isNamed && isWholeFile(hunk)) return [];
  const usable = sides.filter((side) => isNamed || isDistinctive(side));
  const hitsBy = (find: (side: SideText, file: IndexedFile) => Passage[]): Hit[] =>
    usable.flatMap((side) => files.flatMap((file) => find(side, file).map((passage) => ({ ...passage, side }))));

  if (isUnnumbered(hunk)) {
    const found = await toMatches(
      hunk,
      hitsBy((side, file) => side.snippet.exactlyIn([file])),
      lookup,
    );
    return found.length === 1 ? found : [];
  }

  const areaOf = ({ name, snippet }: SideText, file: IndexedFile): Area => {
    const start = hunk.starts[name];
    return { file, lines: [start - FURTHEST_MOVE, start + snippet.lineCount + FURTHEST_MOVE] };
  };
  const exact = hitsBy((side, file) => side.snippet.exactlyIn([file], hunk.starts[side.name]).slice(0, 1));
  const hits = exact.length > 0 ? exact : hitsBy((side, file) => side.snippet.nearlyIn([areaOf(side, file)]));
  // With no context, a short line that is far from its place is more likely another line.
  const isCredible = (hit: Hit): boolean =>
    !emptySideOf(hunk) || isDistinctive(hit.side) || distanceOf(hit, hunk) === 0;
  return toMatches(hunk, hits.filter(isCredible), lookup);
}

/** Without lines of context, a hunk that only adds or only removes has nothing on one side. */
export const emptySideOf = ({ rows }: Hunk): Side | undefined =>
  rows.length > 0 ? SIDES.find((side) => linesOn(side, rows).length === 0) : undefined;

/** Whether it makes or deletes its file. */
export const isWholeFile = (hunk: Hunk): boolean => {
  const empty = emptySideOf(hunk);
  return empty !== undefined && hunk.paths.length === 1 && hunk.starts[empty] === 0;
};

/** A match starts at the first line of a side that is not blank. */
function distanceOf({ lines, side }: Hit, { starts, rows }: Hunk): number {
  const blanks = linesOn(side.name, rows).findIndex((text) => text.trim());
  return Math.abs(lines[0] - Math.max(0, blanks) - starts[side.name]);
}

/** Of several files that fit its path, it takes those in which other hunks were found. */
function byLineAlone(hunk: Hunk, files: IndexedFile[], confirmed: ReadonlySet<string>): Match[] {
  const side = emptySideOf(hunk);
  if (!side) return [];
  const line = hunk.starts[side];
  const possible = files.filter(({ text }) => line > 0 && line <= text.lines.length);
  return bestBy(possible, (file) => Number(confirmed.has(fileId(file)))).map((file) => ({
    spans: changedObjects(file, [line, line], hunk.rows, side),
    confidence: "possible",
    reason: "by line alone",
    hunk: { repo: file.repo, path: file.path, side, lines: [line, line] },
  }));
}

async function searchForHunk(hunk: Hunk, sides: SideText[], lookup: Lookup): Promise<Match[]> {
  const hits: Hit[] = [];
  for (const side of sides) {
    const { passages } = await searchFor(side.snippet, lookup, "or nearly");
    hits.push(...passages.map((passage) => ({ ...passage, side })));
  }
  return toMatches(hunk, hits, lookup);
}

/** One side may be the other's start or end, so that both are found. The longer says more. */
async function toMatches(hunk: Hunk, hits: Hit[], lookup: Lookup): Promise<Match[]> {
  const closest = bestBy(hits, ({ score }) => score);
  const longest = bestBy(closest, ({ side }) => squeezed(side.snippet.text).length);
  const nearest =
    hunk.paths.length > 0 && !isUnnumbered(hunk) ? bestBy(longest, (hit) => -distanceOf(hit, hunk)) : longest;
  const chosen = nearest.filter(({ side }) => side === nearest[0]?.side);
  const files = await lookup.files(chosen.map(({ file }) => file));
  return chosen.map(({ file, lines, side, confidence, reason }) => ({
    spans: changedObjects(files.get(fileId(file)) as IndexedFile, lines, hunk.rows, side.name),
    confidence,
    reason: `as it is ${side.name} the change${confidence === "exact" ? "" : `; ${reason}`}`,
    hunk: { repo: file.repo, path: file.path, side: side.name, lines },
  }));
}

function asWholeFile({ outline }: IndexedFile): Match {
  const spans = outline.slice(0, 1).map(wholeOf);
  return { spans, confidence: "likely", reason: "by path; the diff shows none of its lines" };
}
