import { lstatSync } from "node:fs";
import { join } from "node:path";
import { folderOf, getOrCreate, type Skipped } from "@vital/model";
import { DEPENDENCIES, hasDependencyName, marksEnvironment } from "./exclusions.ts";
import type { Listing } from "./walk.ts";

/** Takes out of git's listing the folders that a walk would not enter. */
export function prune(root: string, listed: string[]): Listing {
  const environments = new Set(listed.flatMap((path) => [path, folderOf(path)].filter(marksEnvironment).map(folderOf)));
  const skipped: Skipped[] = [];
  const verdicts = new Map([["", false]]);
  const reasonToBar = (folder: string): string | undefined => {
    if (hasDependencyName(folder) || environments.has(folder)) return DEPENDENCIES;
    // git goes on listing the files of a tracked folder that has since become a link.
    return isLink(join(root, folder)) ? "symbolic link" : undefined;
  };
  const isBarred = (folder: string): boolean =>
    getOrCreate(verdicts, folder, () => {
      if (isBarred(folderOf(folder))) return true;
      const reason = reasonToBar(folder);
      if (reason) skipped.push({ path: `${folder}/`, reason });
      return reason !== undefined;
    });
  return { paths: listed.filter((path) => !isBarred(folderOf(path))), skipped };
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    // Each file in it is reported with the cause.
    return false;
  }
}
