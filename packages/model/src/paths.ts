/** No file system in common use takes a longer one. */
export const LONGEST_PATH = 4096;

/** The folder of a repo-relative path; the repo's root is "". */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const childPath = (folder: string, name: string): string =>
  folder && name ? `${folder}/${name}` : folder || name;

/** A folder, then each one above it, ending with the root. */
export function foldersUp(folder: string): string[] {
  const folders: string[] = [];
  for (let rest = folder; rest; rest = folderOf(rest)) folders.push(rest);
  return [...folders, ""];
}

/** Follows a relative path from a folder; undefined if it leaves the repo. */
export function followPath(folder: string, relative: string): string | undefined {
  const parts = folder ? folder.split("/") : [];
  for (const part of relative.split("/")) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

export const withSlashes = (path: string): string => path.replaceAll("\\", "/");

export const isInFolder = (path: string, folder: string): boolean => !folder || path.startsWith(`${folder}/`);

/** Leads from an indexed folder to a path from git's root. It starts with `../` if that is outside the folder. */
export const fromFolder = (prefix: string, path: string): string =>
  path.startsWith(prefix) ? path.slice(prefix.length) : prefix.replace(/[^/]+/g, "..") + path;
