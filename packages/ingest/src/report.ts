/** A repo to add or refresh. */
export interface RepoRequest {
  name: string;
  /** An absolute path, with no links in it. */
  source: string;
  /** Whether it may take the name from a repo with another source. */
  replaces: boolean;
}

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
  phase: "parsing" | "resolving";
  done: number;
  total: number;
}
