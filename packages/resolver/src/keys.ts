import { baseName, childPath, type FileRef, fileId, folderOf } from "@vital/model";

/** Names for the things that resolution reads. When one changes, the files that read it are resolved again. */
export const keys = {
  surface: (file: FileRef): string => `surface:${fileId(file)}`,
  /** Whether a path exists. `a`, `a.py` and `a.d.ts` share a key, because they are probed together. */
  entry: ({ repo, path }: FileRef): string =>
    `entry:${repo}/${childPath(folderOf(path), baseName(path).split(".")[0] ?? "")}`,
  manifests: (repo: string): string => `manifests:${repo}`,
  /** Which files share a name. */
  shared: (repo: string, name: string): string => `shared:${repo}/${name}`,
  /** Which repos offer a package, and which of them an importer has chosen. */
  providers: (ecosystem: string, name: string): string => `providers:${ecosystem}:${name}`,
  /** Never changes. Its readers are the files that needed a package and could not tell whose. */
  undecided: (ecosystem: string, name: string): string => `undecided:${ecosystem}:${name}`,
};

export const isUndecidedKey = (key: string): boolean => key.startsWith("undecided:");
