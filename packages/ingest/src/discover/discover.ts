import { closeSync, existsSync, lstatSync, openSync, readFileSync, readSync, type Stats } from "node:fs";
import { basename, join } from "node:path";
import { type Checkout, readBlobs, readCheckout } from "@vital/git";
import type { NamedLanguage } from "@vital/languages";
import { LANGUAGES, languageOfPath, languageOfScript, textLanguageOf } from "@vital/languages";
import { baseName, codeOf, type FolderStamp, type RepoOrigin, type Skipped } from "@vital/model";
import { decode, hasSecretName } from "@vital/text";
import { MAX_FILE_BYTES } from "../limits.ts";
import { unreadable } from "../unreadable.ts";
import { IRREGULAR, LINK, SECRET, TOO_LARGE } from "./exclusions.ts";
import { prune } from "./prune.ts";
import { folderStampOf, stampOf, statusesIn } from "./stamps.ts";
import { isNeverText, mayBeReadAsText, reasonInName, reasonInSize } from "./text-files.ts";
import { ignoreRules, walk } from "./walk.ts";

const REFUSED_BY_GIT = 'unreadable by git, so no commit is known: run "git status" there to see why';
const SHEBANG_BYTES = 128;

export interface FoundFile {
  path: string;
  language: string;
  size: number;
  stamp: string;
  /** Its id in the repo's commit, if it is there. */
  blob: string | undefined;
}

export interface Discovery extends Omit<RepoOrigin, "name" | "source"> {
  files: FoundFile[];
  manifests: [path: string, summary: unknown][];
  skipped: Skipped[];
  unsupported: number;
  /** From before any file was read. */
  stamp: FolderStamp | undefined;
}

/** Finds a repo's source files, text files and manifests, and reads only the manifests. */
export async function discover(root: string, excludes: string[]): Promise<Discovery> {
  const [checkout, blobs] = await Promise.all([readCheckout(root), readBlobs(root)]);
  return survey({ root, excludes, checkout, blobs: checkout && blobs });
}

/** The part of discovery that needs no git, and so can run in any thread. */
export function survey({
  root,
  excludes,
  checkout,
  blobs,
}: {
  root: string;
  excludes: string[];
  checkout?: Checkout;
  blobs?: Map<string, string>;
}): Discovery {
  const listing = checkout ?? walk(root);
  const statuses = statusesIn(root, excludes, listing);
  const stamp = folderStampOf(root, listing, statuses);
  const { paths, skipped } = "skipped" in listing ? listing : prune(root, listing.paths);
  if (!checkout && existsSync(join(root, ".git"))) skipped.push({ path: ".git/", reason: REFUSED_BY_GIT });
  const { commit = null, remote = null, prefix = "" } = checkout ?? {};
  const found: Discovery = {
    commit,
    remote,
    prefix,
    files: [],
    manifests: [],
    skipped,
    unsupported: 0,
    stamp,
  };
  const excluded = ignoreRules(excludes);

  for (const path of paths.sort()) {
    if (excludes.length > 0 && excluded.ignores(path)) continue;
    try {
      const reason = examine(root, path, { blob: blobs?.get(path), known: statuses.get(path) }, found);
      if (reason) skipped.push({ path, reason });
    } catch (error) {
      // git still lists a tracked file that has been deleted.
      const isDeleted = ["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "") && !path.includes("\uFFFD");
      if (!isDeleted) skipped.push({ path, reason: unreadable(error) });
    }
  }
  return found;
}

/** Adds a path to what was found, or gives the reason to skip it. */
function examine(
  root: string,
  path: string,
  { blob, known }: { blob?: string; known?: Stats },
  found: Discovery,
): string | undefined {
  if (hasSecretName(path)) return SECRET;
  const rules = LANGUAGES.find(({ modules }) => modules.isManifest(path))?.modules;
  const named = languageOfPath(path);
  if (!named && !rules && isNeverText(path)) {
    found.unsupported++;
    return undefined;
  }
  const file = `${root}/${path}`;
  const stats = known ?? lstatSync(file);
  if (stats.isDirectory()) return "another git repository: index it by its own path";
  if (stats.isSymbolicLink()) return LINK;
  if (!stats.isFile()) return IRREGULAR;

  const { size } = stats;
  const source = named ?? (baseName(path).includes(".") ? undefined : scriptLanguage(file));
  const reason = source ? undefined : (reasonInName(path) ?? reasonInSize(path, size));
  if (size > MAX_FILE_BYTES) return reason ?? TOO_LARGE;
  if (rules) found.manifests.push([path, rules.summarizeManifest(path, decode(readFileSync(file)) ?? "")]);
  if (reason) return reason;
  const language = (source ?? textLanguageOf(path)).name;
  if (source || size > 0) found.files.push({ path, language, size, stamp: stampOf(stats, blob), blob });
  else found.unsupported++;
  return undefined;
}

/** Whether a regular file is of a kind that `discover` reads. */
export function isReadKind(file: string): boolean {
  const name = basename(file);
  if (languageOfPath(name) || LANGUAGES.some(({ modules }) => modules.isManifest(name))) return true;
  if (!name.includes(".") && scriptLanguage(file)) return true;
  return mayBeReadAsText(name);
}

function scriptLanguage(file: string): NamedLanguage | undefined {
  const start = Buffer.alloc(SHEBANG_BYTES);
  const descriptor = openSync(file, "r");
  try {
    const length = readSync(descriptor, start);
    return languageOfScript(decode(start.subarray(0, length))?.split("\n")[0] ?? "");
  } finally {
    closeSync(descriptor);
  }
}
