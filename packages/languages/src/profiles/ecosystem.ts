import type { Declared, Library, Lock } from "@vital/model";

/** A registry of packages, with the manifests and lock files of its package managers. */
export interface Ecosystem {
  name: string;
  /** Matches the paths of its manifests and lock files. */
  files: RegExp;
  /** The one spelling of a package's name. By default, names are equal only as they are written. */
  normalize?(name: string): string;
  /** Whether two names that differ may still mean one library, as when one is short for the other. */
  isAlike?(a: string, b: string): boolean;
  /** Matches a range that installs only one version, which is its first group. */
  exactRange: RegExp;
  loadRanges(): Promise<Admits>;
  loadReader(): Promise<(files: PackageFiles) => Reading | Promise<Reading>>;
}

/** Whether a range admits a version, counting pre-releases. Undefined if either cannot be understood. */
export type Admits = (range: string, version: string) => boolean | undefined;

/** A repo's files, as the reader of one ecosystem sees them. */
export interface PackageFiles {
  /** Its manifests and lock files, in order. */
  paths: string[];
  /** Of any file. Undefined if there is none, or if it cannot be read, which is then reported. */
  text(path: string): string | undefined;
  /** Reports a file that could not be understood. The reason must not quote it, since it may hold a password. */
  refuse(path: string, reason: string): undefined;
}

export interface Reading {
  libraries: Library[];
  declared: Declared[];
  locks: Lock[];
}
