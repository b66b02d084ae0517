import { readlinkSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import { folderOf, followPath, type SymbolicLink, withSlashes } from "@vital/model";

/** Reads a symbolic link without following it. Gives none if it leads out of the repo. */
export function linkInside(root: string, path: string): SymbolicLink[] {
  const [written, folder] = [readlinkSync(join(root, path)), folderOf(path)];
  const targets = isAbsolute(written)
    ? [root, realpathSync(root)].map((top) => relative(join(top, folder), written))
    : [written];
  const target = targets.map(withSlashes).find((each) => !isAbsolute(each) && followPath(folder, each) !== undefined);
  return target === undefined ? [] : [[path, target]];
}
