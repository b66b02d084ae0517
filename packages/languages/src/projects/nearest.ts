import { folderOf, foldersUp, getOrCreate, groupBy } from "@vital/model";

interface ByFolder {
  beside: Map<string, string[]>;
  within: Map<string, string[]>;
}

/** Each of thousands of folders may ask about the same thousands of files. */
const arranged = new WeakMap<readonly string[], ByFolder>();

function byFolder(paths: readonly string[]): ByFolder {
  const known = arranged.get(paths);
  if (known) return known;
  const own: ByFolder = { beside: groupBy(paths, folderOf), within: new Map() };
  for (const path of paths)
    for (const home of foldersUp(folderOf(path))) getOrCreate(own.within, home, () => []).push(path);
  arranged.set(paths, own);
  return own;
}

/** Of files that declare one name, as the modules of one build may: those that are nearest to a folder. */
export function nearestFiles(paths: readonly string[], folder: string): readonly string[] {
  if (paths.length < 2) return paths;
  const { beside, within } = byFolder(paths);
  return (
    foldersUp(folder)
      .map((home) => beside.get(home) ?? within.get(home))
      .find(Boolean) ?? paths
  );
}
