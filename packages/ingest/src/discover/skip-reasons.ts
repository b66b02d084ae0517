// Reasons to skip a file or a folder.
import type { Skipped, StoredSkip } from "@vital/model";
import { HIGHEST_FILE_LIMIT } from "../limits.ts";

export const SECRET = "secrets: key and .env files are never stored";
export const CREDENTIALS = "secrets: files of credentials are never stored";
export const DEPENDENCIES = "installed dependencies";
export const BUILD_OUTPUT = "build output";
export const OWN_STORE = "Vital's own store";
export const LOCK_FILE = "lock file";
export const LINK = "symbolic link";
export const GENERATED = "generated";
export const IRREGULAR = "not a regular file";
export const LFS_POINTER = 'a Git LFS pointer: run "git lfs pull" in a checkout, and index that';
export const WORKTREE = "a linked worktree: to index it too, give its own path";
export const NOT_CHECKED_OUT = 'a submodule that is not checked out: run "git submodule update --init"';
export const NOT_FETCHED = "a submodule, which is no part of a revision: index it by its own URL or path";
export const REMOVED = "a checkout that was removed from the index: to bring it back, give its own path";

export function tooLarge(limit: number): string {
  const [unit, name] = limit % 2 ** 20 === 0 ? [2 ** 20, "MiB"] : limit % 1024 === 0 ? [1024, "KiB"] : [1, "bytes"];
  const remedy = limit < HIGHEST_FILE_LIMIT ? "raise the limit with --max-file-size" : "split it";
  return `too large: over ${limit / unit} ${name}; ${remedy}`;
}

const NOT_SOURCE = new Set([
  SECRET,
  CREDENTIALS,
  DEPENDENCIES,
  BUILD_OUTPUT,
  OWN_STORE,
  LOCK_FILE,
  LINK,
  WORKTREE,
  REMOVED,
]);

export function storedSkip({ path, reason }: Skipped): StoredSkip {
  return { path, reason, kind: NOT_SOURCE.has(reason) ? "not-source" : path.endsWith("/") ? "folder" : "file" };
}
