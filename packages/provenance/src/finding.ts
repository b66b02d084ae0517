import type { FileRef, GraphObject, LineRange } from "@vital/model";
import type { Portion } from "./objects-at.ts";
import type { Certainty, ProvenancePart } from "./results.ts";

/** A place that a part of the input matches. */
export interface Sighting {
  portions: Portion[];
  confidence: Certainty;
  reason: string;
  /** Objects that are listed only because they hold the portions. */
  around?: Portion[];
  /** For a hunk: which of its sides the file has, and on which lines. A side with no text has the line before it. */
  hunk?: FileRef & { side: "before" | "after"; lines: LineRange };
}

/** What became of one part of the input. */
export interface Finding extends Omit<ProvenancePart, "places"> {
  /** Equally good, and empty if it was not found. */
  sightings: Sighting[];
}

export interface Findings {
  findings: Finding[];
  cut: string[];
}

export const SUREST_FIRST: readonly Certainty[] = ["exact", "likely", "possible"];

export const isFound = ({ sightings }: Finding): boolean => sightings.length > 0;

export const objectsOf = (sightings: Sighting[]): GraphObject[] =>
  sightings.flatMap(({ portions }) => portions.map(({ object }) => object));
