// The index may hold a diff's files from before it, from after it, or from another time. Each hunk's text decides.

import { redacted } from "@vital/languages/profiles";
import { bestBy, distinct, fileId } from "@vital/model";
import { labelOf, squeezed } from "@vital/text";
import { type Finding, type Findings, objectsOf, type Sighting } from "../finding.ts";
import type { IndexedFile, Lookup } from "../lookup.ts";
import { wholeOf } from "../objects-at.ts";
import { type FileFit, findFiles, fitScore } from "../paths/find-files.ts";
import { searchFor } from "../snippet/search.ts";
import { type Area, type Passage, Snippet } from "../snippet/snippet.ts";
import { changedObjects } from "./changed-objects.ts";
import type { Hunk } from "./read-diff.ts";

const MOST_HUNKS = 2000;
/** Each costs a search of the whole index. */
const MOST_HUNKS_SOUGHT = 20;
/** A side that is shorter says nothing about a file that its path does not name. */
const SHORTEST_TELLING_SIDE = 60;
/** How far from its lines a hunk is sought, once its text has changed too. */
const FURTHEST_DRIFT = 600;
const SIDES = [
  { name: "after", absent: "-" },
  { name: "before", absent: "+" },
] as const;

type Side = (typeof SIDES)[number] & { snippet: Snippet };
type Hit = Passage & { side: Side };

export async function locateDiff(all: Hunk[], lookup: Lookup): Promise<Findings> {
  const hunks = all.slice(0, MOST_HUNKS);
  const paths = distinct(hunks.flatMap((hunk) => hunk.paths));
  const found = await findFiles(
    paths.map((path) => ({ path })),
    lookup,
  );
  const fitsByPath = new Map(paths.map((path, index) => [path, bestFits(path, found[index]?.fits ?? [])]));
  const files = await lookup.files([...fitsByPath.values()].flat());
  const texts = hunks.flatMap(({ rows }) =>
    SIDES.map(({ absent }) => rows.flatMap(({ sign, text }) => (sign === absent ? [] : text)).join("\n")),
  );
  const snippets = await Snippet.ofEach(texts, lookup);
  const fitsOf = (hunk: Hunk): FileFit[] => hunk.paths.flatMap((path) => fitsByPath.get(path) ?? []);

  const byText: Sighting[][] = [];
  let searches = MOST_HUNKS_SOUGHT;
  for (const [index, hunk] of hunks.entries()) {
    const sides = SIDES.map((side, place): Side => ({ ...side, snippet: snippets[2 * index + place] as Snippet }));
    const isPathless = hunk.paths.length === 0 && searches-- > 0;
    byText.push(await (isPathless ? seekHunk(hunk, sides, lookup) : locateHunk(hunk, sides, fitsOf(hunk), lookup)));
  }
  const confirmed = new Set(objectsOf(byText.flat()).map(fileId));
  const findings = hunks.map((hunk, index): Finding => {
    const named = fitsOf(hunk).flatMap((fit) => (isSure(fit) && files.get(fileId(fit))) || []);
    const sightings = byText[index]?.length ? byText[index] : byLineAlone(hunk, named, confirmed);
    const note = whyNotFound(hunk, named);
    const text = labelOf(`${hunk.paths[0] ?? ""} ${redacted(hunk.header, hunk.paths[0])}`);
    return { line: hunk.line, text, sightings, ...(sightings.length === 0 && { note }) };
  });
  return { findings, cut: all.length > MOST_HUNKS ? [`Only the first ${MOST_HUNKS} hunks were read.`] : [] };
}

function whyNotFound({ paths }: Hunk, named: IndexedFile[]): string {
  if (paths.length === 0) return "it names no file; paste it with its --- and +++ lines";
  return named.length > 0 ? "neither side of it is in the indexed file" : "its file is not in the index";
}

const isSure = ({ strength }: FileFit): boolean => strength === "sure";

/** A diff's paths start at a repo's root, so even a bare name is a whole path. */
function bestFits(path: string, fits: FileFit[]): FileFit[] {
  const sources = fits.flatMap((fit): FileFit | [] => {
    if (fit.isBuilt) return [];
    return fit.path === path ? { ...fit, strength: "sure" } : fit;
  });
  const sure = sources.filter(isSure);
  return sure.length > 0 ? sure : bestBy(sources, fitScore);
}

const isTelling = ({ snippet }: Side): boolean => snippet.text.trim().length >= SHORTEST_TELLING_SIDE;

async function locateHunk(hunk: Hunk, sides: Side[], fits: FileFit[], lookup: Lookup): Promise<Sighting[]> {
  const files = [...(await lookup.files(fits)).values()];
  const isNamed = fits.some(isSure);
  if (hunk.rows.length === 0) return isNamed ? files.map(asWholeFile) : [];
  // A file that is made or deleted is missing on one side, and its siblings often look like it.
  if (!isNamed && isWholeFile(hunk)) return [];
  const usable = sides.filter((side) => isNamed || isTelling(side));
  const hitsBy = (find: (side: Side, file: IndexedFile) => Passage[]): Hit[] =>
    usable.flatMap((side) => files.flatMap((file) => find(side, file).map((passage) => ({ ...passage, side }))));

  const areaOf = ({ name, snippet }: Side, file: IndexedFile): Area => {
    const start = hunk.starts[name];
    return { file, lines: [start - FURTHEST_DRIFT, start + snippet.lineCount + FURTHEST_DRIFT] };
  };
  const exact = hitsBy((side, file) => side.snippet.exactlyIn([file], hunk.starts[side.name]).slice(0, 1));
  const hits = exact.length > 0 ? exact : hitsBy((side, file) => side.snippet.nearlyIn([areaOf(side, file)]));
  // With no context, a short line that is far from its place is more likely another line.
  const isCredible = (hit: Hit): boolean => !emptySideOf(hunk) || isTelling(hit.side) || distanceOf(hit, hunk) === 0;
  return toSightings(hunk, hits.filter(isCredible), lookup);
}

/** Without lines of context, a hunk that only adds or only removes has nothing on one side. */
export const emptySideOf = ({ rows }: Hunk): (typeof SIDES)[number] | undefined =>
  rows.length > 0 ? SIDES.find(({ absent }) => rows.every(({ sign }) => sign === absent)) : undefined;

/** Whether it makes or deletes its file. */
export const isWholeFile = (hunk: Hunk): boolean => {
  const empty = emptySideOf(hunk);
  return empty !== undefined && hunk.paths.length === 1 && hunk.starts[empty.name] === 0;
};

/** A match starts at the first line of a side that is not blank. */
function distanceOf({ lines, side }: Hit, { starts, rows }: Hunk): number {
  const blanks = rows.filter(({ sign }) => sign !== side.absent).findIndex(({ text }) => text.trim());
  return Math.abs(lines[0] - Math.max(0, blanks) - starts[side.name]);
}

/** Of several files that fit its path, it takes those in which other hunks were found. */
function byLineAlone(hunk: Hunk, files: IndexedFile[], confirmed: ReadonlySet<string>): Sighting[] {
  const side = emptySideOf(hunk);
  if (!side) return [];
  const line = hunk.starts[side.name];
  const possible = files.filter(({ text }) => line > 0 && line <= text.lines.length);
  return bestBy(possible, (file) => Number(confirmed.has(fileId(file)))).map((file) => ({
    portions: changedObjects(file, [line, line], hunk.rows, side.absent),
    confidence: "possible",
    reason: "by line alone",
    hunk: { repo: file.repo, path: file.path, side: side.name, lines: [line, line] },
  }));
}

async function seekHunk(hunk: Hunk, sides: Side[], lookup: Lookup): Promise<Sighting[]> {
  const hits: Hit[] = [];
  for (const side of sides) {
    const { passages } = await searchFor(side.snippet, lookup, "or nearly");
    hits.push(...passages.map((passage) => ({ ...passage, side })));
  }
  return toSightings(hunk, hits, lookup);
}

/** One side may be the other's start or end, so that both are found. The longer says more. */
async function toSightings(hunk: Hunk, hits: Hit[], lookup: Lookup): Promise<Sighting[]> {
  const closest = bestBy(hits, ({ score }) => score);
  const longest = bestBy(closest, ({ side }) => squeezed(side.snippet.text).length);
  const nearest = hunk.paths.length > 0 ? bestBy(longest, (hit) => -distanceOf(hit, hunk)) : longest;
  const chosen = nearest.filter(({ side }) => side === nearest[0]?.side);
  const files = await lookup.files(chosen.map(({ file }) => file));
  return chosen.map(({ file, lines, side, confidence, reason }) => ({
    portions: changedObjects(files.get(fileId(file)) as IndexedFile, lines, hunk.rows, side.absent),
    confidence,
    reason: `as it is ${side.name} the change${confidence === "exact" ? "" : `; ${reason}`}`,
    hunk: { repo: file.repo, path: file.path, side: side.name, lines },
  }));
}

function asWholeFile({ outline }: IndexedFile): Sighting {
  const portions = outline.slice(0, 1).map(wholeOf);
  return { portions, confidence: "likely", reason: "by path; the diff shows none of its lines" };
}
