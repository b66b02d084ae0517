import { folderOf, foldersUp, isInFolder } from "@vital/model";

/** Of files that declare one name, as the modules of one build may: those that are nearest to a folder. */
export function nearestFiles(paths: readonly string[], folder: string): readonly string[] {
  if (paths.length < 2) return paths;
  for (const home of foldersUp(folder)) {
    const beside = paths.filter((path) => folderOf(path) === home);
    const within = beside.length > 0 ? beside : paths.filter((path) => isInFolder(path, home));
    if (within.length > 0) return within;
  }
  return paths;
}
