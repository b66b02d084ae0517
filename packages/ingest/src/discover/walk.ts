import { type Dirent, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { workingTreeAt } from "@vital/git";
import { childPath, type Skipped } from "@vital/model";
import { decodeFile } from "@vital/text";
import type { Ignore } from "ignore";
import { unreadable } from "../system-errors.ts";
import { namesOnDisk, reasonToSkipFolder, STORE_FOLDER } from "./folders.ts";
import { type Includes, ignoreRules } from "./patterns.ts";

const VERSION_CONTROL: ReadonlySet<string> = new Set([".git", ".hg", ".svn", ".jj"]);

export interface Walked {
  /** Another repository ends with `/`, and is not entered. */
  paths: string[];
  /** The other folders that were not entered. */
  skipped: Skipped[];
}

interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

/** The ignore files that apply in a folder, deepest first. Inside an ignored folder, none can bring a file back. */
type Ignoring = IgnoreFile[] | "everything";

/** As in git, the deepest file with a matching rule decides. */
function isIgnored(path: string, ignoring: Ignoring): boolean {
  if (ignoring === "everything") return true;
  for (const { folder, rules } of ignoring) {
    const { ignored, unignored } = rules.test(folder ? path.slice(folder.length + 1) : path);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Lists a plain folder under its `.gitignore` files or, given folders that are ignored, what is included of those. */
export function walk(root: string, includes: Includes, ignoredFolders?: string[]): Walked {
  const paths: string[] = [];
  const skipped: Skipped[] = [];

  const visit = (folder: string, outer: Ignoring): void => {
    if (outer === "everything" && !includes.mayMatchIn(folder)) return;
    const isWanted = outer !== "everything" || includes.matches(`${folder}/`) || includes.names(folder);
    let entries: Dirent[];
    let names: string[];
    let ignoring = outer;
    try {
      entries = readdirSync(`${root}/${folder}`, { withFileTypes: true });
      names = entries.map(({ name }) => name);
      if (outer !== "everything" && entries[names.indexOf(".gitignore")]?.isFile()) {
        const patterns = decodeFile(readFileSync(join(root, folder, ".gitignore"))) ?? "";
        ignoring = [{ folder, rules: ignoreRules(patterns) }, ...outer];
      }
    } catch (error) {
      const reason = unreadable(error);
      if (isWanted) skipped.push({ path: `${folder || "."}/`, reason });
      return;
    }
    const namesIn = (other: string): string[] => namesOnDisk(root, other);
    const reason = folder && reasonToSkipFolder(folder, (name) => names.includes(name), namesIn, includes);
    if (reason) {
      if (isWanted) skipped.push({ path: `${folder}/`, reason });
      return;
    }
    if (folder && names.includes(".git") && workingTreeAt(join(root, folder))) {
      if (isWanted) paths.push(`${folder}/`);
      return;
    }
    for (const entry of entries) {
      if (VERSION_CONTROL.has(entry.name) || entry.name === STORE_FOLDER) continue;
      const path = childPath(folder, entry.name);
      if (entry.isDirectory()) visit(path, isIgnored(`${path}/`, ignoring) ? "everything" : ignoring);
      else if (!isIgnored(path, ignoring) || includes.matches(path)) paths.push(path);
    }
  };
  if (ignoredFolders) for (const folder of ignoredFolders) visit(folder, "everything");
  else visit("", []);
  return { paths, skipped };
}
