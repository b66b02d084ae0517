// Finds the stack frames, paths and links to lines in a text.
import { type Frame, framesOnRows, positionOf, shortRows, WRITTEN_PATH, withSlashes } from "@vital/model";

const MOST_PLACES = 200;
const PATH_WITH_LINES = new RegExp(String.raw`${WRITTEN_PATH}(?:(?::|#L)(?<line>\d+)(?:-L?(?<end>\d+))?)?`, "g");

/** Only a stack frame has `innermost`. */
export interface Place extends Partial<Frame> {
  path: string;
  end?: number;
}

export function placesIn(text: string): Place[] {
  const rows = shortRows(text);
  const places = framesOnRows(rows).flatMap((frames, index): Place[] =>
    frames.length > 0 ? frames : pathsOn(rows[index] ?? ""),
  );
  // Either end of a long trace may be the innermost.
  return places.toSpliced(MOST_PLACES / 2, Math.max(0, places.length - MOST_PLACES));
}

function pathsOn(row: string): Place[] {
  return [...row.matchAll(PATH_WITH_LINES)].map(({ groups: { path = "", line, end } = {} }) => ({
    path: withSlashes(path),
    line: positionOf(line),
    end: positionOf(end),
  }));
}
