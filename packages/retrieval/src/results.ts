import type { CodeObject, Freshness } from "@vital/model";

export interface SearchResults extends Freshness {
  /** Best first. */
  hits: { object: CodeObject; code: string }[];
  cut: string[];
}
