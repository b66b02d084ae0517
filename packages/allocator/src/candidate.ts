import { type GraphObject, isInside, type LineRange, type Purpose } from "@vital/model";
import type { MergedFragment } from "./results.ts";
import type { Source } from "./source.ts";

/** One object that could take a slot. */
export interface Candidate {
  object: GraphObject;
  source: Source;
  role: "primary" | "companion";
  /** What showing all of it is worth. */
  relevance: number;
  required: boolean;
  purpose?: Purpose;
  focus?: LineRange[];
  reasons: string[];
  fragments?: MergedFragment[];
}

export const holds = (outer: Candidate, inner: Candidate): boolean =>
  outer.source === inner.source && isInside(inner.object, outer.object);
