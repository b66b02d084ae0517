import { type Dirent, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { childPath, type Skipped } from "@vital/model";
import { decodeFile } from "@vital/text";
import ignore, { type Ignore } from "ignore";
import { unreadable } from "../system-errors.ts";
import { reasonToSkipFolder, STORE_FOLDER } from "./folders.ts";

const VERSION_CONTROL: ReadonlySet<string> = new Set([".git", ".hg", ".svn", ".jj"]);

export interface Listing {
  paths: string[];
  /** The folders that were not entered. */
  skipped: Skipped[];
}

interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

export const ignoreRules = (patterns: string | readonly string[]): Ignore =>
  ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);

/** As in git, the deepest file with a matching rule decides. `files` are deepest first. */
function isIgnored(path: string, files: IgnoreFile[]): boolean {
  for (const { folder, rules } of files) {
    const { ignored, unignored } = rules.test(folder ? path.slice(folder.length + 1) : path);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Lists a plain folder under its `.gitignore` files. */
export function walk(root: string): Listing {
  const paths: string[] = [];
  const skipped: Skipped[] = [];

  const visit = (folder: string, outer: IgnoreFile[]): void => {
    let entries: Dirent[];
    let names: string[];
    let ignoreFiles = outer;
    try {
      entries = readdirSync(`${root}/${folder}`, { withFileTypes: true });
      names = entries.map(({ name }) => name);
      if (entries[names.indexOf(".gitignore")]?.isFile()) {
        const patterns = decodeFile(readFileSync(join(root, folder, ".gitignore"))) ?? "";
        ignoreFiles = [{ folder, rules: ignoreRules(patterns) }, ...outer];
      }
    } catch (error) {
      skipped.push({ path: `${folder || "."}/`, reason: unreadable(error) });
      return;
    }
    const reason = folder && reasonToSkipFolder(root, folder, (name) => names.includes(name));
    if (reason) {
      skipped.push({ path: `${folder}/`, reason });
      return;
    }
    for (const entry of entries) {
      const path = childPath(folder, entry.name);
      const listed = entry.isDirectory() ? `${path}/` : path;
      if (VERSION_CONTROL.has(entry.name) || entry.name === STORE_FOLDER || isIgnored(listed, ignoreFiles)) continue;
      if (entry.isDirectory()) visit(path, ignoreFiles);
      else paths.push(path);
    }
  };
  visit("", []);
  return { paths, skipped };
}
