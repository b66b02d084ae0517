// What an event in a repo's folder, or in its git folder, means for the index.
import { fstatSync, lstatSync, type Stats } from "node:fs";
import { basename, relative } from "node:path";
import { isReadKind } from "@vital/ingest/file-kinds";
import { withSlashes } from "@vital/model";
import type { Event } from "./subscribe.ts";

/** All but `nothing` call for a refresh. `new-folder` also adds a folder to watch; after `rescan`, all are listed again. */
export type Effect = "nothing" | "changed" | "new-folder" | "rescan";

const MOVES_A_BRANCH = /^(worktrees\/[^/]+\/)?(HEAD$|reftable\/)|^refs\/|^packed-refs$/;

/** A folder that is deleted and recreated within one burst of events is reported as an update. */
const isNewFolder = ({ type, path }: Event): boolean => type !== "delete" && lstatSync(path).isDirectory();

/** If the path cannot be read, it has already changed again. */
function orChanged(classify: () => Effect): Effect {
  try {
    return classify();
  } catch {
    return "changed";
  }
}

/** If our output is redirected to a file in the repo, each refresh would trigger the next. */
const isOwnOutput = ({ dev, ino }: Stats): boolean =>
  [1, 2].map((descriptor) => fstatSync(descriptor)).some((own) => own.isFile() && own.dev === dev && own.ino === ino);

export const classifyFileEvent = (event: Event, root: string): Effect =>
  orChanged(() => {
    const { type, path } = event;
    if (path === root || basename(path) === ".gitignore") return "rescan";
    if (isNewFolder(event)) return "new-folder";
    // What was deleted may have been a folder, whatever its name.
    if (type === "delete" || basename(path) === ".git") return "changed";
    const stats = lstatSync(path);
    return stats.isSymbolicLink() || (stats.isFile() && isReadKind(path) && !isOwnOutput(stats))
      ? "changed"
      : "nothing";
  });

export const classifyGitEvent = (event: Event, root: string): Effect =>
  orChanged(() => {
    const path = withSlashes(relative(root, event.path));
    if (path === "info/exclude") return "rescan";
    if (path.endsWith(".lock") || !MOVES_A_BRANCH.test(path)) return "nothing";
    return isNewFolder(event) ? "new-folder" : "changed";
  });
