export interface Skipped {
  /** Ends with `/` if a whole folder was skipped. */
  path: string;
  reason: string;
}

export interface IndexedRepo {
  name: string;
  /** For a submodule or another checkout that was found inside a repo: that repo. */
  parent?: string;
  commit: string | null;
  files: number;
  /** How many files were new or changed. */
  parsed: number;
  /** For a new repo in a git worktree: the sibling's folder, from whose index the files that were not parsed were copied. */
  copiedFrom?: string;
  /** How many files left the index. */
  removed: number;
  objects: number;
  skipped: Skipped[];
  /** How many files were passed over as no text worth reading: images, archives, logs, empty files and the like. */
  unsupported: number;
}

/** A package whose imports have no edges, because several repos offer it and nothing says which is meant. */
export interface UndecidedPackage {
  /** Such as `npm`. */
  ecosystem: string;
  /** As `providers` in the configuration takes it. */
  name: string;
  offeredBy: string[];
  /** The repos that need it, and neither offer it nor have chosen a repo that does. */
  importedBy: string[];
  /** The repos that some of them chose in vain. */
  unmetChoices: string[];
}

export interface IndexReport {
  repos: IndexedRepo[];
  /** The repos that were found inside another, and have left the index because they are no longer there. */
  removedRepos?: string[];
  /** Of all the store's repos, not only of those above. */
  undecided: UndecidedPackage[];
  /** The repos that `services` in the configuration names, and the store lacks. Requests for them have no edges. */
  unknownServices?: string[];
}

export interface Progress {
  repo: string;
  /** Later releases may add phases. */
  phase: "parsing" | "storing" | "resolving";
  done: number;
  total: number;
}
