// Reasons to skip a file or a folder.
import type { Skipped, StoredSkip } from "@vital/model";
import { MAX_FILE_BYTES } from "../limits.ts";

export const SECRET = "secrets: key and .env files are never stored";
export const CREDENTIALS = "secrets: files of credentials are never stored";
export const DEPENDENCIES = "installed dependencies";
export const BUILD_OUTPUT = "build output";
export const OWN_STORE = "Vital's own store";
export const LOCK_FILE = "lock file";
export const LINK = "symbolic link";
export const GENERATED = "generated";
export const IRREGULAR = "not a regular file";
export const TOO_LARGE = `too large: over ${MAX_FILE_BYTES / 2 ** 20} MiB`;
export const OTHER_REPOSITORY = "another git repository: index it by its own path";

const NOT_SOURCE = new Set([SECRET, CREDENTIALS, DEPENDENCIES, BUILD_OUTPUT, OWN_STORE, LOCK_FILE, LINK]);

export function storedSkip({ path, reason }: Skipped): StoredSkip {
  const isFolder = path.endsWith("/") || reason === OTHER_REPOSITORY;
  return { path, reason, kind: NOT_SOURCE.has(reason) ? "not-source" : isFolder ? "folder" : "file" };
}
