import type { LocatedFragment, SearchableObject } from "@vital/model";
import type { Analysis } from "./analyse.ts";

/** An object that a source proposes. Several sources may propose the same one. */
export interface Candidate extends Pick<LocatedFragment, "focus" | "required" | "purpose"> {
  object: SearchableObject;
  relevance: number;
  /** A function, so that reasons are worked out only for the objects that are kept. */
  reasons(): string[];
}

/** Proposes objects for a request, or none if the request is not of its kind. All relevances are on one scale. */
export type Source = (analysis: Analysis) => Candidate[] | Promise<Candidate[]>;

export function candidateOf(object: SearchableObject, relevance: number, reason: string): Candidate {
  return { object, relevance, reasons: () => [reason] };
}
