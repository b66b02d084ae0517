export interface Skipped {
  /** Ends with `/` if a whole folder was skipped. */
  path: string;
  reason: string;
}

export interface IndexedRepo {
  name: string;
  commit: string | null;
  files: number;
  /** How many files were new or changed. */
  parsed: number;
  /** How many files left the index. */
  removed: number;
  objects: number;
  skipped: Skipped[];
  /** How many files are in no language that Vital reads. */
  unsupported: number;
}

export interface IndexReport {
  repos: IndexedRepo[];
}

export interface Progress {
  repo: string;
  /** Later releases may add phases. */
  phase: "parsing" | "storing" | "resolving";
  done: number;
  total: number;
}
