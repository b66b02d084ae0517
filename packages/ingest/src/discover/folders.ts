// Folders that a package manager or a build filled.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { type FolderRule, PROFILES } from "@vital/languages/profiles";
import { baseName, folderOf } from "@vital/model";
import { throwIfSystemError } from "../system-errors.ts";
import type { Includes } from "./patterns.ts";
import { BUILD_OUTPUT, DEPENDENCIES, OWN_STORE } from "./skip-reasons.ts";

export const STORE_FOLDER = ".vital";
const REASONS = { dependencies: DEPENDENCIES, build: BUILD_OUTPUT, source: undefined };

/** Known by their name alone. */
export const DEPENDENCY_FOLDERS: ReadonlySet<string> = new Set([
  ...PROFILES.flatMap(({ installFolders = [] }) => installFolders),
  ".terraform",
]);

/** Those of tools whose languages are not parsed. */
const OTHER_RULES: FolderRule[] = [
  { contents: "dependencies", path: /(^|\/)Pods$/, beside: /^Podfile$/ },
  { contents: "build", path: /(^|\/)\.dart_tool$/ },
  { contents: "build", has: "CACHEDIR.TAG" },
];

/** A rule that needs a manifest is the least sure, and an installed environment may also be tagged as a cache. */
const rankOf = ({ contents, beside }: FolderRule): number => (beside ? 3 : Object.keys(REASONS).indexOf(contents));

const RULES = [...PROFILES.flatMap(({ folders = [] }) => folders), ...OTHER_RULES].sort(
  (a, b) => rankOf(a) - rankOf(b),
);

/** `holds` says whether the folder has an entry of some name, and `namesIn` lists any folder. */
export function reasonToSkipFolder(
  folder: string,
  holds: (name: string) => boolean,
  namesIn: (folder: string) => string[],
  includes: Includes,
): string | undefined {
  const name = baseName(folder);
  if (name === STORE_FOLDER) return OWN_STORE;
  if (DEPENDENCY_FOLDERS.has(name)) return DEPENDENCIES;
  const rule = RULES.find(
    ({ path, has, lacks, beside }) =>
      (!path || path.test(folder)) &&
      (!has || holds(has)) &&
      (!lacks || !holds(lacks)) &&
      (!beside || namesIn(folderOf(folder)).some((sibling) => beside.test(sibling))),
  );
  if (rule?.contents === "build" && includes.names(folder)) return undefined;
  return rule && REASONS[rule.contents];
}

export function namesOnDisk(root: string, folder: string): string[] {
  try {
    return readdirSync(join(root, folder));
  } catch (error) {
    throwIfSystemError(error);
    // Each file in it is reported with the cause.
    return [];
  }
}
