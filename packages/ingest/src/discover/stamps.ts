// What tells that a file or a folder may have changed.
import { lstatSync, type Stats } from "node:fs";
import { containerOf } from "@vital/languages/profiles";
import { baseName, type FolderStamp, fromFolder, hashText, orNothing } from "@vital/model";
import { codeOwnersOnDisk } from "../code-owners/locations.ts";
import { readFound } from "../extract/read-found.ts";
import { MAX_FILE_BYTES } from "../limits.ts";
import { DEPENDENCY_FOLDERS } from "./folders.ts";
import type { Listing } from "./list-folder.ts";
import { reasonNotToNest } from "./nested-checkouts.ts";
import { ignoreRules } from "./patterns.ts";
import { isNeverText } from "./text-files.ts";

/** A file system's clock may tick this slowly, so a file this fresh can change again under the same times. */
const CLOCK_TICK_MS = 2000;
const MOST_FRESH = 20;
const IN_DEPENDENCIES = new RegExp(`(^|/)(${[...DEPENDENCY_FOLDERS].join("|").replaceAll(".", "\\.")})/`);

/** The change time catches an edit that kept the size and restored the modification time. */
const timesOf = ({ size, mtimeMs, ctimeMs, ino }: Stats): string => `${size}:${mtimeMs}:${ctimeMs}:${ino}`;

export const stampOf = (stats: Stats, blob = ""): string =>
  Date.now() - stats.ctimeMs < CLOCK_TICK_MS ? "" : `${timesOf(stats)}:${blob}`;

/** The status of each file that may be read, or nothing if the system will not give it. */
export type Statuses = Map<string, Stats | undefined>;

export function statusesIn(root: string, excludes: string[], { paths, checkout }: Listing): Statuses {
  const excluded = excludes.length > 0 ? ignoreRules(excludes) : undefined;
  const isRead = (path: string): boolean =>
    !path.endsWith("/") && !isNeverText(path) && !IN_DEPENDENCIES.test(path) && !excluded?.ignores(path);
  // CODEOWNERS is read even if it is excluded, or lies above the folder.
  const prefix = checkout?.prefix ?? "";
  const read = [...paths.filter(isRead), ...codeOwnersOnDisk(root, prefix).map((path) => fromFolder(prefix, path))];
  return new Map(read.sort().map((path) => [path, orNothing(() => lstatSync(`${root}/${path}`))]));
}

/** Undefined if so much is fresh that only a refresh can tell. */
export function folderStampOf(
  root: string,
  listing: Listing,
  statuses: Statuses,
  maxFileBytes: number,
): FolderStamp | undefined {
  const fresh = [...statuses].flatMap(([path, stats]) => (stats && !stampOf(stats) ? path : []));
  const isReadButNotHashed = (path: string): boolean => {
    const size = statuses.get(path)?.size ?? 0;
    const hasOwnLimit = containerOf(path) !== undefined || baseName(path) === "CODEOWNERS";
    return size > MAX_FILE_BYTES && (size <= maxFileBytes || hasOwnLimit);
  };
  if (fresh.length > MOST_FRESH || fresh.some(isReadButNotHashed)) return undefined;
  return { fresh, hash: hashOf(root, listing, statuses, fresh) };
}

export const matchesStamp = (
  root: string,
  listing: Listing,
  statuses: Statuses,
  { fresh, hash }: FolderStamp,
): boolean => hashOf(root, listing, statuses, fresh) === hash;

function hashOf(root: string, listing: Listing, statuses: Statuses, fresh: string[]): string {
  const times = [...statuses].map(([path, stats]) => `${path}\0${stats && timesOf(stats)}`);
  const contents = fresh.map((path) => {
    const bytes = readFound(root, path, MAX_FILE_BYTES);
    return "reason" in bytes ? bytes.reason : hashText(bytes);
  });
  const nested = listing.paths.filter((path) => path.endsWith("/")).map((path) => [path, reasonNotToNest(root, path)]);
  return hashText(JSON.stringify([{ ...listing, paths: times }, contents, nested]));
}
