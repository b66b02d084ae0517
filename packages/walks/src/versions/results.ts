import type { Freshness } from "@vital/model";

/** A library that an indexed repo publishes. */
export interface IndexedLibrary {
  ecosystem: string;
  name: string;
  repo: string;
  /** Its manifest. */
  file: string;
  /** From its manifest, or else from the last tag. Null if neither tells. */
  version: string | null;
  /** Present if the indexed code is not that of the version's tag, or of any tag. */
  isUnreleased?: true;
}

/** One project's dependency on a package. */
export interface PackageUse {
  /** Such as `npm`. */
  ecosystem: string;
  name: string;
  repo: string;
  /** The folder whose code gets it. It is empty for the top of the repo. */
  project: string;
  /** The manifest that states it, or the lock file if no manifest does. */
  file: string;
  /** The range that `file` asks for. */
  declared: string | null;
  /** The version that is installed: the lock file's, or else the only one that `declared` allows. */
  version: string | null;
  /** For one that comes from git: the commit, tag or branch. */
  revision?: string;
  /** The file that settles `version` or `revision`, if that is another than `file`. */
  lockFile?: string;
  /** Present if the project does not ask for it itself. */
  isIndirect?: true;
  /** Present if it comes from a folder. */
  isLocal?: true;
  /** Absent if no indexed repo publishes it. */
  indexed?: IndexedLibrary;
  /** How it compares with `indexed`. `admitted` is for a range with no lock file, which the indexed version fits. */
  comparison?: "same" | "admitted" | "differs" | "local" | "unknown";
}

/** A manifest or lock file whose packages are missing from an answer. */
export interface UnreadPackageFile {
  repo: string;
  file: string;
  reason: string;
}

/** What an answer about versions cannot see. */
export interface VersionGaps {
  /** The first 100. */
  unread: UnreadPackageFile[];
  /** Counts all, listed or not. */
  unreadCount: number;
  /** The repos that an earlier release indexed, and whose manifests and lock files are read at their next index. */
  unreadRepos: string[];
}

export interface Versions extends Freshness, VersionGaps {
  /** The indexed libraries that were asked for, or with no package, those that have a use. */
  libraries: IndexedLibrary[];
  /** By package. Those that differ from the indexed version come first, and then the oldest. */
  uses: PackageUse[];
  /** Counts all uses, listed or not. */
  total: number;
  cut: string[];
  notes: string[];
}

export interface Mismatches extends VersionGaps {
  /** The first 100 projects that install another version of a library than the indexed one, direct users first. */
  mismatches: PackageUse[];
  /** Counts all, listed or not. */
  mismatchCount: number;
}
