import { baseName, childPath, type FileRef, fileId, folderOf } from "@vital/model";

/** Names for the things that resolution reads. When one changes, the files that read it are resolved again. */
export const keys = {
  surface: (file: FileRef): string => `surface:${fileId(file)}`,
  /** Whether a path exists. `a`, `a.py` and `a.d.ts` share a key, because they are probed together. */
  entry: ({ repo, path }: FileRef): string =>
    `entry:${repo}/${childPath(folderOf(path), baseName(path).split(".")[0] ?? "")}`,
  manifests: (repo: string): string => `manifests:${repo}`,
  providers: (ecosystem: string, name: string): string => `providers:${ecosystem}:${name}`,
};
