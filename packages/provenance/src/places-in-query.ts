// Finds where a question or a bug report points, with its stack frames, paths and links to lines.
import { bestBy, isPassage, type QueryPlace } from "@vital/model";
import type { Lookup } from "./lookup.ts";
import { fitScore } from "./paths/find-files.ts";
import { locateMentionedPaths } from "./paths/mentioned-paths.ts";
import { plainText } from "./plain-text.ts";
import { locateFrames } from "./trace/locate-trace.ts";
import type { LocatedFrame } from "./trace/located-frame.ts";
import { framesIn } from "./trace/read-trace.ts";
import { rowsOfTrace } from "./trace/rows.ts";

/** A frame or a path that fits more places than this points at none. */
const MOST_PLACES = 3;

export async function placesInQuery(query: string, lookup: Lookup): Promise<QueryPlace[]> {
  const rows = rowsOfTrace(plainText(query));
  const frames = framesIn(rows);
  // A frame's path has been judged with its name and line, so it is not tried again without them.
  const taken = new Set(frames.flatMap(({ path, row }) => (path ? row - 1 : [])));
  const otherRows = rows.filter((_, index) => !taken.has(index));
  const byFrames = frames.length > 0 ? placesOfFrames(await locateFrames(frames, lookup)) : [];
  const byPaths = await locateMentionedPaths(otherRows, lookup);
  return [...byFrames, ...byPaths].flatMap((places) =>
    places.length > MOST_PLACES ? [] : places.map((place) => ({ ...place, share: 1 / places.length })),
  );
}

/** For each frame, the places that it may mean. The innermost comes first. */
function placesOfFrames(parts: LocatedFrame[]): Omit<QueryPlace, "share">[][] {
  const isInnermostFirst = parts.find(({ matches }) => matches.length > 0)?.frame.innermost === "first";
  let depth = -1;
  return (isInnermostFirst ? parts : parts.toReversed()).map(({ matches, fits }) => {
    const spans = matches.flatMap((match) => match.spans);
    const inCode = spans.filter(({ object }) => object.kind !== "module" && !isPassage(object));
    if (inCode.length > 0) {
      if (inCode.length <= MOST_PLACES) depth++;
      return inCode.map(({ object: { repo, path, id }, lines }) => {
        return { repo, path, lines, frame: { object: id, depth } };
      });
    }
    // The function may have gone since, but the file is still the one.
    const files =
      spans.length > 0
        ? spans.map(({ object }) => object)
        : bestBy(
            fits.filter(({ isSure }) => isSure),
            fitScore,
          );
    return files.map(({ repo, path }) => ({ repo, path }));
  });
}
