import type { FileRef, GraphObject, LineRange } from "@vital/model";
import type { Side } from "./diff/rows.ts";
import type { ObjectSpan } from "./objects-at.ts";
import type { Certainty, ProvenancePart } from "./results.ts";

/** A place that a part of the input matches. */
export interface Match {
  spans: ObjectSpan[];
  confidence: Certainty;
  reason: string;
  /** Whether it subscribes to the topic that was named. A topic means all of those at once. */
  isSubscriber?: boolean;
  /** Objects that are listed only because they hold the spans. */
  around?: ObjectSpan[];
  /** For a hunk: which of its sides the file has, and on which lines. A side with no text has the line before it. */
  hunk?: FileRef & { side: Side; lines: LineRange };
}

/** What became of one part of the input. */
export interface LocatedPart extends Omit<ProvenancePart, "places"> {
  /** Equally good, and empty if it was not found. */
  matches: Match[];
  /** For a snippet: its code, without what was pasted around it. */
  code?: string;
}

export interface LocatedParts {
  parts: LocatedPart[];
  cut: string[];
}

export const SUREST_FIRST: readonly Certainty[] = ["exact", "likely", "possible"];

export const matchAt = (object: GraphObject, line: number, confidence: Certainty, reason: string): Match => ({
  spans: [{ object, lines: [line, line] }],
  confidence,
  reason,
});

export const isFound = ({ matches }: LocatedPart): boolean => matches.length > 0;

export const objectsOf = (matches: Match[]): GraphObject[] =>
  matches.flatMap(({ spans }) => spans.map(({ object }) => object));
