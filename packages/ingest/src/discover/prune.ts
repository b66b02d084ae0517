import { lstatSync } from "node:fs";
import { join } from "node:path";
import { distinctBy, folderOf, getOrCreate, orNothing, type Skipped } from "@vital/model";
import { namesOnDisk, reasonToSkipFolder } from "./folders.ts";
import type { Includes } from "./patterns.ts";
import { LINK } from "./skip-reasons.ts";
import type { Walked } from "./walk.ts";

/** Takes out of git's listing the folders that a walk would not enter. */
export function prune(root: string, { paths: listed, skipped: known }: Walked, includes: Includes): Walked {
  const entries = new Set(listed.flatMap((path) => [path, folderOf(path)]));
  const skipped: Skipped[] = [];
  const verdicts = new Map([["", false]]);
  const namesIn = (folder: string): string[] => namesOnDisk(root, folder);
  const reasonFor = (folder: string): string | undefined =>
    reasonToSkipFolder(folder, (name) => entries.has(`${folder}/${name}`), namesIn, includes) ??
    // git goes on listing the files of a tracked folder that has since become a link.
    (isLink(join(root, folder)) ? LINK : undefined);
  const isSkipped = (folder: string): boolean =>
    getOrCreate(verdicts, folder, () => {
      if (isSkipped(folderOf(folder))) return true;
      const reason = reasonFor(folder);
      if (reason) skipped.push({ path: `${folder}/`, reason });
      return reason !== undefined;
    });
  return {
    paths: listed.filter((path) => !isSkipped(folderOf(path))),
    skipped: distinctBy([...known, ...skipped], ({ path }) => path),
  };
}

/** If that cannot be told, each file in it is reported with the cause. */
const isLink = (path: string): boolean => orNothing(() => lstatSync(path).isSymbolicLink()) ?? false;
