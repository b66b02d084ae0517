// What an event in a repo's folder, or in its git folder, means for the index.
import { fstatSync, lstatSync, type Stats } from "node:fs";
import { basename, relative } from "node:path";
import { isReadKind } from "@vital/ingest";
import { withSlashes } from "@vital/model";
import type { Event } from "./subscribe.ts";

/** Beyond a change: `grown` by a folder, or `reshaped` so that the folders to watch may be any others. */
export type Meaning = "nothing" | "changed" | "grown" | "reshaped";

const MOVES_A_BRANCH = /^(worktrees\/[^/]+\/)?(HEAD$|reftable\/)|^refs\/|^packed-refs$/;

/** One that is deleted and made again within a burst is told of as an update. */
const isNewFolder = ({ type, path }: Event): boolean => type !== "delete" && lstatSync(path).isDirectory();

/** A path that cannot be looked at has changed again already. */
function orChanged(judge: () => Meaning): Meaning {
  try {
    return judge();
  } catch {
    return "changed";
  }
}

/** If reports are written to a file in the repo, each refresh would ask for the next. */
const isOwnOutput = ({ dev, ino }: Stats): boolean =>
  [1, 2].map((descriptor) => fstatSync(descriptor)).some((own) => own.isFile() && own.dev === dev && own.ino === ino);

export const inFolder = (event: Event, root: string): Meaning =>
  orChanged(() => {
    const { type, path } = event;
    if (path === root || basename(path) === ".gitignore") return "reshaped";
    if (isNewFolder(event)) return "grown";
    // What was deleted may have been a folder, whatever its name.
    if (type === "delete") return "changed";
    const stats = lstatSync(path);
    return stats.isSymbolicLink() || (stats.isFile() && isReadKind(path) && !isOwnOutput(stats))
      ? "changed"
      : "nothing";
  });

export const inGitFolder = (event: Event, root: string): Meaning =>
  orChanged(() => {
    const path = withSlashes(relative(root, event.path));
    if (path === "info/exclude") return "reshaped";
    if (path.endsWith(".lock") || !MOVES_A_BRANCH.test(path)) return "nothing";
    return isNewFolder(event) ? "grown" : "changed";
  });
