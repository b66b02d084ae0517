// What tells that a file or a folder may have changed.
import { lstatSync, type Stats } from "node:fs";
import type { Checkout } from "@vital/git";
import { type FolderStamp, hashText, orNothing } from "@vital/model";
import { readFound } from "../extract/read-found.ts";
import { DEPENDENCY_FOLDERS } from "./folders.ts";
import { isNeverText } from "./text-files.ts";
import { ignoreRules, type Listing } from "./walk.ts";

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

/** `listing` is git's, or else a walk's. */
export function statusesIn(root: string, excludes: string[], { paths }: Checkout | Listing): Statuses {
  const excluded = excludes.length > 0 ? ignoreRules(excludes) : undefined;
  const read = paths.filter((path) => !isNeverText(path) && !IN_DEPENDENCIES.test(path) && !excluded?.ignores(path));
  return new Map(read.sort().map((path) => [path, orNothing(() => lstatSync(`${root}/${path}`))]));
}

/** Undefined if so many files are fresh that only a refresh can tell. */
export function folderStampOf(root: string, listing: Checkout | Listing, statuses: Statuses): FolderStamp | undefined {
  const fresh = [...statuses].flatMap(([path, stats]) => (stats && !stampOf(stats) ? path : []));
  return fresh.length <= MOST_FRESH ? { fresh, hash: hashOf(root, listing, statuses, fresh) } : undefined;
}

export const matchesStamp = (
  root: string,
  listing: Checkout | Listing,
  statuses: Statuses,
  { fresh, hash }: FolderStamp,
): boolean => hashOf(root, listing, statuses, fresh) === hash;

function hashOf(root: string, listing: Checkout | Listing, statuses: Statuses, fresh: string[]): string {
  const times = [...statuses].map(([path, stats]) => `${path}\0${stats && timesOf(stats)}`);
  const contents = fresh.map((path) => {
    const bytes = readFound(root, path);
    return "reason" in bytes ? bytes.reason : hashText(bytes);
  });
  return hashText(JSON.stringify([{ ...listing, paths: times }, contents]));
}
