// What a repo's manifests and lock files say: the libraries that it publishes, and the packages that it installs.
import { fnv1a } from "./hash.ts";

/** A package that a repo publishes. */
export interface Library {
  name: string;
  /** Its manifest. Its code is in that file's folder. */
  file: string;
  /** As its manifest gives it, which may be a placeholder. */
  version?: string;
  /** What its tags start with, after its folder, where its ecosystem fixes that. */
  tagStart?: string;
  /** Present if no registry can have it, so that a package of its name elsewhere is another one. */
  isPrivate?: true;
}

/** Which version of a library the index holds. */
export interface Release {
  /** From its manifest, or else from the last tag. */
  version?: string;
  /** The tag of that version. */
  tag?: string;
  /** Present if its code is not that of its version's tag, or of any tag. */
  isUnreleased?: true;
}

/** What a package manager installs. */
export interface Installed {
  version?: string;
  /** For one that comes from git: a commit, a tag or a branch. */
  revision?: string;
  /** Present if it comes from a folder. */
  isLocal?: true;
}

/** A dependency as a manifest states it. */
export interface Declared extends Omit<Installed, "version"> {
  name: string;
  /** The folder whose code gets it. */
  project: string;
  file: string;
  range?: string;
  /** Present if the file only settles its version, should something else need it. */
  isIndirect?: true;
  locked?: Installed & { file: string };
}

/** A lock file has thousands, so most are kept as a bare version. */
export type LockedPackage = [name: string, installed: string | Installed];

export interface Lock {
  file: string;
  packages: LockedPackage[];
}

export interface UnreadFile {
  file: string;
  reason: string;
}

export type InEcosystem<T> = T & { ecosystem: string };

/** A path that was asked for and is not there has no stamp or hash. */
export type InputState = [path: string, stamp?: string, hash?: string];

/** The parts of an inventory. Each is stored by itself, so that a query reads only what it needs. */
export interface InventoryParts {
  /** What it was made from, which tells whether it is out of date. */
  inputs: { extractor: number; files: InputState[]; releasesStamp: string };
  overview: {
    libraries: InEcosystem<Library & { release: Release }>[];
    lockFiles: InEcosystem<{ file: string }>[];
    unread: InEcosystem<UnreadFile>[];
    /** The tags of the indexed commit. */
    tags: string[];
  };
  /** Its `OwnerRules`, serialised, so that they can be checked against the hash in its record. */
  "code-owners": string;
  /** Packages are spread over buckets by name, so that a question about one reads a sixteenth of the lock files. */
  [bucket: Bucket]: { declared: InEcosystem<Declared>[]; locks: InEcosystem<Lock>[] };
}

export type Bucket = `packages-${number}`;
export type InventoryPart = keyof InventoryParts;

export interface StoredPart<Part extends InventoryPart> {
  repo: string;
  value: InventoryParts[Part];
}

export const BUCKETS: readonly Bucket[] = Array.from({ length: 16 }, (_, number): Bucket => `packages-${number}`);

export const INVENTORY_PARTS: readonly InventoryPart[] = ["inputs", "overview", "code-owners", ...BUCKETS];

/** Names that any ecosystem takes for one package have one key: case, punctuation, a group and a major version aside. */
export const packageKey = (name: string): string =>
  name
    .slice(name.lastIndexOf(":") + 1)
    .toLowerCase()
    .replace(/[-_./]+/g, "-")
    .replace(/-v\d+$/, "");

export const bucketOf = (name: string): Bucket => `packages-${(fnv1a(packageKey(name)) >>> 16) % BUCKETS.length}`;
