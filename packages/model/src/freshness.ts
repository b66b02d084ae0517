/** Each field is absent if it would be empty. */
export interface Freshness {
  /** The files in the answer that have since changed on disk, as `REPO/PATH`. */
  stale?: string[];
  /** What else a reader should know, such as that. */
  notes?: string[];
}
