import { type Dirent, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { childPath } from "@vital/model";
import ignore, { type Ignore } from "ignore";
import { decode } from "../extract/decode.ts";
import type { Skipped } from "../report.ts";
import { unreadable } from "../unreadable.ts";
import { isDependencyFolder } from "./exclusions.ts";

const VERSION_CONTROL: ReadonlySet<string> = new Set([".git", ".hg", ".svn", ".jj"]);

interface IgnoreFile {
  folder: string;
  rules: Ignore;
}

export const ignoreRules = (patterns: string | readonly string[]): Ignore =>
  ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);

/** As in git, the deepest file that has an opinion decides. */
function isIgnored(path: string, files: IgnoreFile[]): boolean {
  for (const { folder, rules } of files.toReversed()) {
    const { ignored, unignored } = rules.test(folder ? path.slice(folder.length + 1) : path);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Lists a plain folder under its `.gitignore` files. A folder of dependencies is listed as itself, with a `/`. */
export function walk(root: string): { paths: string[]; skipped: Skipped[] } {
  const paths: string[] = [];
  const skipped: Skipped[] = [];

  const visit = (folder: string, outer: IgnoreFile[]): void => {
    let entries: Dirent[];
    let ignoreFiles = outer;
    try {
      entries = readdirSync(join(root, folder), { withFileTypes: true });
      if (entries.some((entry) => entry.name === ".gitignore" && entry.isFile())) {
        ignoreFiles = [
          ...outer,
          { folder, rules: ignoreRules(decode(readFileSync(join(root, folder, ".gitignore"))) ?? "") },
        ];
      }
    } catch (error) {
      skipped.push({ path: `${folder || "."}/`, reason: unreadable(error) });
      return;
    }
    for (const entry of entries) {
      const path = childPath(folder, entry.name);
      const listed = entry.isDirectory() ? `${path}/` : path;
      if (VERSION_CONTROL.has(entry.name) || isIgnored(listed, ignoreFiles)) continue;
      if (entry.isDirectory() && !isDependencyFolder(root, path)) visit(path, ignoreFiles);
      else paths.push(listed);
    }
  };
  visit("", []);
  return { paths, skipped };
}
