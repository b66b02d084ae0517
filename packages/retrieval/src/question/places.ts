// Scores the files and objects at the places that the engine located for a query.
import {
  distinctFiles,
  fileId,
  type GraphObject,
  groupBy,
  isPassage,
  type LineRange,
  type QueryPlace,
  type Snapshot,
} from "@vital/model";
import { outermostFirst } from "@vital/text";
import { highest, type ScoreMap, topScores } from "../score-map.ts";

const MOST_FILES = 16;

export interface PlaceScores {
  /** By file id. */
  files: ScoreMap;
  /** Of those files. */
  outline: GraphObject[];
  /** The objects of a trace's frames. The innermost has 1. */
  frames: ScoreMap;
  /** The objects on lines that the query links to. */
  links: ScoreMap;
  /** The lines that are pointed at, by object id. */
  lines: Map<string, LineRange[]>;
}

export async function scorePlaces(places: QueryPlace[], snapshot: Snapshot): Promise<PlaceScores> {
  const files = topScores(highest(places.map((place) => [fileId(place), place.share])), MOST_FILES);
  const wanted = distinctFiles(places).filter((file) => files.has(fileId(file)));
  // Text files are ranked apart.
  const outlines = groupBy(await snapshot.outlines(wanted), fileId);
  for (const [file, own] of outlines) if (own.some(isPassage)) outlines.delete(file);

  const pointed = places.flatMap((place) => {
    const { frame, lines } = place;
    const id = frame?.object ?? (lines && objectAt(lines[0], outlines.get(fileId(place)) ?? [])?.id);
    return id && lines ? [{ id, lines, frame }] : [];
  });
  return {
    files,
    outline: [...outlines.values()].flat(),
    frames: highest(pointed.map(({ id, frame }) => [id, frame ? 1 / (1 + frame.depth) : 0])),
    links: highest(pointed.map(({ id, frame }) => [id, Number(!frame)])),
    lines: new Map([...groupBy(pointed, ({ id }) => id)].map(([id, own]) => [id, own.map(({ lines }) => lines)])),
  };
}

const objectAt = (line: number, outline: GraphObject[]): GraphObject | undefined =>
  outermostFirst(outline.filter(({ kind, start, end }) => kind !== "module" && start <= line && line <= end)).at(-1);
