import { folderOf, foldersUp, getOrCreate, groupBy } from "@vital/model";
import { cachedPer } from "../facts/caches.ts";

/** Cached, since each of thousands of folders may ask about the same thousands of files. */
const byFolder = cachedPer((paths: readonly string[]) => {
  const within = new Map<string, string[]>();
  for (const path of paths)
    for (const folder of foldersUp(folderOf(path))) getOrCreate(within, folder, () => []).push(path);
  return { beside: groupBy(paths, folderOf), within };
});

/** Of files that declare one name, as the modules of one build may: those that are nearest to a folder. */
export function nearestFiles(paths: readonly string[], folder: string): readonly string[] {
  if (paths.length < 2) return paths;
  const { beside, within } = byFolder(paths);
  return (
    foldersUp(folder)
      .map((outer) => beside.get(outer) ?? within.get(outer))
      .find(Boolean) ?? paths
  );
}
