/** Each field is absent if it would be empty. */
export interface Freshness {
  /** The files in the answer that have since changed on disk, as `REPO/PATH`. */
  stale?: string[];
  /** What the index lacks because it could not be refreshed: files as `REPO/PATH`, and whole repos as `REPO/`. */
  outOfDate?: string[];
  /** Anything else that a reader should know, such as why the index is out of date. */
  notes?: string[];
}
