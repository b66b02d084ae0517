import { existsSync, lstatSync, readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import { readBlobs, readCheckout, readEncodings } from "@vital/git";
import { LANGUAGES, languageOfPath, textLanguageOf } from "@vital/languages";
import { baseName, codeOf, type FolderStamp, type RepoOrigin, type StoredSkip, type SymbolicLink } from "@vital/model";
import { decodeFile, hasSecretName } from "@vital/text";
import { MAX_FILE_BYTES } from "../limits.ts";
import { linkInside } from "../links.ts";
import { unreadable } from "../system-errors.ts";
import { scriptLanguage } from "./file-kinds.ts";
import { prune } from "./prune.ts";
import { IRREGULAR, LINK, OTHER_REPOSITORY, SECRET, storedSkip, TOO_LARGE } from "./skip-reasons.ts";
import { folderStampOf, stampOf, statusesIn } from "./stamps.ts";
import { isNeverText, reasonInName, reasonInSize } from "./text-files.ts";
import { ignoreRules, walk } from "./walk.ts";

const REFUSED_BY_GIT = 'unreadable by git, so no commit is known: run "git status" there to see why';

export interface FoundFile {
  path: string;
  language: string;
  size: number;
  stamp: string;
  /** Its id in the repo's commit, if it is there. */
  blob?: string;
  /** Its `working-tree-encoding` in .gitattributes. */
  encoding?: string;
}

export interface Discovery extends Omit<RepoOrigin, "name" | "source"> {
  files: FoundFile[];
  manifests: [path: string, summary: unknown][];
  links: SymbolicLink[];
  skipped: StoredSkip[];
  unsupported: number;
  /** From before any file was read. */
  stamp: FolderStamp | undefined;
}

/** Finds a repo's source files, text files and manifests, and reads only the manifests. */
export async function discover(root: string, excludes: string[]): Promise<Discovery> {
  const [checkout, blobs] = await Promise.all([readCheckout(root), readBlobs(root)]);
  const encodings = checkout && (await readEncodings(root, checkout.paths));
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
    links: [],
    skipped,
    unsupported: 0,
    stamp,
  };
  const excluded = ignoreRules(excludes);

  for (const path of paths.sort()) {
    if (excludes.length > 0 && excluded.ignores(path)) continue;
    try {
      const file = { path, blob: checkout && blobs.get(path), encoding: encodings?.get(path) };
      const reason = examine(root, file, statuses.get(path), found);
      if (reason) skipped.push({ path, reason });
    } catch (error) {
      // git still lists a tracked file that has been deleted.
      const isDeleted = ["ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "") && !path.includes("\uFFFD");
      if (!isDeleted) skipped.push({ path, reason: unreadable(error) });
    }
  }
  for (const manifest of found.manifests) manifest[1] = await manifest[1];
  return { ...found, skipped: skipped.map(storedSkip) };
}

/** Adds a path to what was found, or gives the reason to skip it. */
function examine(
  root: string,
  { path, blob, encoding }: Pick<FoundFile, "path" | "blob" | "encoding">,
  known: Stats | undefined,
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
  if (stats.isDirectory()) return OTHER_REPOSITORY;
  if (stats.isSymbolicLink()) {
    found.links.push(...linkInside(root, path));
    return LINK;
  }
  if (!stats.isFile()) return IRREGULAR;

  const { size } = stats;
  const source = named ?? (baseName(path).includes(".") ? undefined : scriptLanguage(file));
  const reason = source ? undefined : (reasonInName(path) ?? reasonInSize(path, size));
  if (size > MAX_FILE_BYTES) return reason ?? TOO_LARGE;
  if (rules)
    found.manifests.push([path, rules.summarizeManifest(path, decodeFile(readFileSync(file), () => encoding) ?? "")]);
  if (reason) return reason;
  const language = (source ?? textLanguageOf(path)).name;
  if (source || size > 0) found.files.push({ path, language, size, stamp: stampOf(stats, blob), blob, encoding });
  else found.unsupported++;
  return undefined;
}
