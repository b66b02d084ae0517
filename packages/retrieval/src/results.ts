import type { CodeObject, Freshness } from "@vital/model";

export interface SearchResults extends Freshness {
  /** Best first. */
  hits: {
    object: CodeObject;
    code: string;
    /** Present if it handles an endpoint that the query names. */
    endpoint?: string;
  }[];
  cut: string[];
}
