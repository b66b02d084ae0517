import { type FileRef, fileId, stemOf } from "@vital/model";

/**
 * Names for the things that resolution reads. When one changes, the files that read it are resolved again. The embedded
 * store's `read-keys.ts` lists the kinds that name a repo, so that it can copy a repo under another name.
 */
export const keys = {
  surface: (file: FileRef): string => `surface:${fileId(file)}`,
  /** Whether a path exists. Paths that differ only in extension share a key, because they are probed together. */
  entry: ({ repo, path }: FileRef): string => `entry:${repo}/${stemOf(path)}`,
  /** Any surface or entry of a repo. */
  files: (repo: string): string => `files:${repo}`,
  manifests: (repo: string): string => `manifests:${repo}`,
  links: (repo: string): string => `links:${repo}`,
  /** Which files share a name. */
  shared: (repo: string, name: string): string => `shared:${repo}/${name}`,
  /** Which repos offer a package, and which of them an importer has chosen. */
  providers: (ecosystem: string, name: string): string => `providers:${ecosystem}:${name}`,
  /** Never changes. Its readers are the files that needed a package and could not tell whose. */
  undecided: (ecosystem: string, name: string): string => `undecided:${ecosystem}:${name}`,
};

/** Without a limit, each file behind a barrel of thousands would store a key for every other. */
const MAX_KEYS = 1000;

/** If there are too many, replaces the keys of single files with their repo's key. */
export function coarsenKeys(reads: Set<string>): Set<string> {
  if (reads.size <= MAX_KEYS) return reads;
  return new Set(
    [...reads].map((key) => key.replace(/^(?:surface|entry):([^/]*)\/.*/s, (_, repo) => keys.files(repo))),
  );
}

export const isUndecidedKey = (key: string): boolean => key.startsWith("undecided:");
