import { distinct, fileId, type GraphObject, type LineRange, NotFound, VitalError } from "@vital/model";
import { labelOf, linesIn } from "@vital/text";
import { isPossibleRange, type Location, locationText } from "../location.ts";
import type { IndexedFile, Lookup } from "../lookup.ts";
import type { LocatedPart, Match } from "../match.ts";
import { type ObjectSpan, objectsAround, objectsOnLines, wholeOf } from "../objects-at.ts";
import { findPlace, notALocation } from "../place.ts";
import { CANDIDATES_LISTED, filesCalled } from "./by-path.ts";
import { skippedError } from "./skipped-file.ts";

type Found = Pick<LocatedPart, "matches" | "note">;

/** The object that a location names, or else those on its lines. Undefined if it may be a title instead. */
export async function byLocation(location: Location, lookup: Lookup): Promise<Found | undefined> {
  const { path, ranges, name } = location;
  const { files, isDeployed } = await filesCalled(path, lookup);
  if (files.length === 0 && location.hasWords && !/[/\\]/.test(path)) return undefined;
  if (!ranges.every(isPossibleRange)) throw notALocation(locationText(location));
  const fitting = [...(await lookup.files(files)).values()];
  const declaring = fitting.filter((file) => objectsNamedBy(location, file).length > 0);
  const [file, ...others] = declaring.length > 0 ? declaring : fitting;
  if (file && others.length > 0) {
    const candidates = [file, ...others].map((own) => locationText({ path: fileId(own), ranges }));
    throw new VitalError("usage", `${path} fits several files. Give more of its path:`, {
      candidates: candidates.slice(0, CANDIDATES_LISTED),
    });
  }
  const certainty: Pick<Match, "confidence" | "reason"> = isDeployed
    ? { confidence: "likely", reason: "by its lines, in the file whose path ends as this one does" }
    : { confidence: "exact", reason: "by its lines" };

  const named = file ? objectsNamedBy(location, file) : [];
  const spans = named.flatMap((object) => partOn(ranges, object) ?? []);
  if (file && spans.length > 0) return { matches: [{ ...withHolders(spans, extentOf(spans), file), ...certainty }] };
  // The file was edited after the heading was written.
  if (named.length > 0) {
    const match: Match = { spans: named.map(wholeOf), confidence: "likely", reason: "by its name" };
    return { matches: [match], note: `${name} is no longer on those lines` };
  }

  if (lookup.host.revision && !(file && ranges[0][0] <= file.text.lines.length))
    throw await notAtRevision(path, file, lookup);
  // This says why, if there is no such file or line.
  const start = locationText({ path: file ? fileId(file) : path, ranges: [ranges[0]] });
  const place = await findPlace(start, lookup.snapshot, lookup.host.toAbsolute);
  const source = (await lookup.files([place])).get(fileId(place)) as IndexedFile;
  const lines = linesOf(ranges, source);
  const onLines = withHolders(objectsOnLines(source, lines), [lines[0] as number, lines.at(-1) as number], source);
  const note = name && `${fileId(place)} has no "${labelOf(name)}", so the lines alone were used`;
  return { matches: [{ ...onLines, ...certainty }], ...(note && { note }) };
}

async function notAtRevision(path: string, file: IndexedFile | undefined, lookup: Lookup): Promise<NotFound> {
  const why = file ? `${fileId(file)} has only ${file.text.lines.length} lines` : `${path} is not a file`;
  const skipped = file ? undefined : skippedError(path, await lookup.records(), lookup.host.toAbsolute);
  return skipped ?? new NotFound(`${why} in ${lookup.label}. Check the revision.`);
}

/** A name may lack the classes that it is in. */
export function objectsNamedBy({ name }: Location, { outline }: IndexedFile): GraphObject[] {
  if (name === undefined) return [];
  const exact = outline.filter((object) => object.name === name);
  return exact.length > 0 ? exact : outline.filter((object) => object.name.endsWith(`.${name}`));
}

/** Those of the ranges' lines that a file has, ascending. */
export function linesOf(ranges: LineRange[], { text }: IndexedFile): number[] {
  let next = 1;
  return ranges
    .toSorted(([a], [b]) => a - b)
    .flatMap(([first, last]) => {
      const own = linesIn([Math.max(first, next), Math.min(last, Math.max(1, text.lines.length))]);
      next = Math.max(next, last + 1);
      return own;
    });
}

/** From the first to the last of an object's lines that the ranges have. */
export function partOn(ranges: LineRange[], object: GraphObject): ObjectSpan | undefined {
  const parts = ranges
    .map(
      ([first, last]): ObjectSpan => ({ object, lines: [Math.max(first, object.start), Math.min(last, object.end)] }),
    )
    .filter(({ lines }) => isPossibleRange(lines));
  return parts.length > 0 ? { object, lines: extentOf(parts) } : undefined;
}

function extentOf(spans: ObjectSpan[]): LineRange {
  const ends = distinct(spans.flatMap(({ lines }) => lines)).sort((a, b) => a - b);
  return [ends[0] as number, ends.at(-1) as number];
}

function withHolders(spans: ObjectSpan[], lines: LineRange, file: IndexedFile): Pick<Match, "spans" | "around"> {
  const holders = objectsAround(file, lines).filter((outer) => !spans.some(({ object }) => object === outer));
  return { spans, around: holders.map((object) => ({ object, lines })) };
}
