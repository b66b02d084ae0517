import type { LocatedFragment, SearchableObject } from "@vital/model";

/** An object that a source proposes. Several sources may propose the same one. */
export interface Candidate extends Pick<LocatedFragment, "focus" | "required" | "purpose"> {
  object: SearchableObject;
  relevance: number;
  /** A function, so that reasons are worked out only for the objects that are kept. */
  reasons(): string[];
}
