import type { LocatedFragment, SearchableObject } from "@vital/model";

/** One ground for showing an object. */
export interface Claim extends Pick<LocatedFragment, "focus" | "required" | "purpose"> {
  object: SearchableObject;
  relevance: number;
  /** Worked out only for what is kept. */
  reasons(): string[];
}
