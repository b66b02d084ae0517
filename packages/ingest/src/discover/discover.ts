import { existsSync, lstatSync, readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import { encodingIn, readAttributes, readBlobs, type Tree } from "@vital/git";
import { LANGUAGES, languageOfPath, textLanguageOf } from "@vital/languages";
import { containerOf, isPackageFile, type Marks } from "@vital/languages/profiles";
import { baseName, codeOf, type FolderStamp, type RepoOrigin, type StoredSkip, type SymbolicLink } from "@vital/model";
import { decodeFile, hasSecretName } from "@vital/text";
import { readFound } from "../extract/read-found.ts";
import { MAX_FILE_BYTES } from "../limits.ts";
import { linkInside } from "../links.ts";
import { unreadable } from "../system-errors.ts";
import { attributesInFolder } from "./attribute-files.ts";
import { companionLanguage, scriptLanguage } from "./file-kinds.ts";
import { listFolder } from "./list-folder.ts";
import { marksAmong } from "./marks.ts";
import { reasonNotToNest } from "./nested-checkouts.ts";
import { Includes, ignoreRules, type Selection } from "./patterns.ts";
import { prune } from "./prune.ts";
import { GENERATED, IRREGULAR, LINK, NOT_FETCHED, SECRET, storedSkip, tooLarge } from "./skip-reasons.ts";
import { folderStampOf, stampOf, statusesIn } from "./stamps.ts";
import { isNeverText, reasonInName, reasonInSize } from "./text-files.ts";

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
  marks?: Marks;
}

export type StampedFile = Pick<FoundFile, "path" | "stamp" | "blob" | "encoding">;

export interface Discovery extends Omit<RepoOrigin, "name" | "source"> {
  files: FoundFile[];
  manifests: [path: string, summary: unknown][];
  /** The files that say which packages it installs. Lock files are among these, and not among `files`. */
  packageFiles: StampedFile[];
  links: SymbolicLink[];
  /** The folders of the submodules and other checkouts in it, which were not entered. */
  checkouts: string[];
  skipped: StoredSkip[];
  unsupported: number;
  /** From before any file was read. */
  stamp: FolderStamp | undefined;
}

interface Search {
  root: string;
  includes: Includes;
  maxFileBytes: number;
  read(path: string): string;
  found: Discovery;
}

/** Finds a repo's source files, text files and manifests, and reads only the manifests. */
export async function discover(
  { root, isCommit }: Pick<Tree, "root" | "isCommit">,
  selection: Selection,
): Promise<Discovery> {
  const { excludes, maxFileBytes = MAX_FILE_BYTES } = selection;
  const includes = new Includes(selection.includes);
  const [listing, blobs] = await Promise.all([listFolder(root, includes), readBlobs(root)]);
  const { checkout } = listing;
  const statuses = statusesIn(root, excludes, listing);
  const stamp = folderStampOf(root, listing, statuses, maxFileBytes);
  const { paths, skipped } = checkout ? prune(root, listing, includes) : listing;
  const read = (path: string): string => (statuses.has(path) ? textOfFound(root, path) : "");
  const attributes = checkout ? await readAttributes(root, paths) : attributesInFolder(paths, read);
  const marksOf = marksAmong(paths, read);
  if (!checkout && existsSync(join(root, ".git"))) skipped.push({ path: ".git/", reason: REFUSED_BY_GIT });
  const { commit = null, remote = null, prefix = "" } = checkout ?? {};
  const found: Discovery = {
    commit,
    remote,
    prefix,
    files: [],
    manifests: [],
    packageFiles: [],
    links: [],
    checkouts: [],
    skipped,
    unsupported: 0,
    stamp,
  };
  const search = { root, includes, maxFileBytes, read, found };
  const excluded = ignoreRules(excludes);

  for (const path of paths.sort()) {
    if (excludes.length > 0 && excluded.ignores(path)) continue;
    if (path.endsWith("/")) {
      const reason = isCommit ? NOT_FETCHED : reasonNotToNest(root, path);
      if (reason) skipped.push({ path, reason });
      else found.checkouts.push(path.slice(0, -1));
      continue;
    }
    try {
      const own = attributes.get(path);
      const file = { path, blob: checkout && blobs.get(path), encoding: encodingIn(own), marks: marksOf(path, own) };
      const stats = statuses.get(path);
      if (stats && !stats.isDirectory() && isPackageFile(path)) {
        found.packageFiles.push({ ...file, stamp: stampOf(stats, file.blob) });
      }
      const reason = examine(file, stats, search);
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

/** Empty if it cannot be read. The file is then reported as any other is. */
function textOfFound(root: string, path: string): string {
  const bytes = readFound(root, path, MAX_FILE_BYTES);
  return "reason" in bytes ? "" : (decodeFile(bytes) ?? "");
}

/** Adds a path to what was found, or gives the reason to skip it. */
function examine(
  listed: Omit<FoundFile, "language" | "size" | "stamp">,
  known: Stats | undefined,
  { root, includes, maxFileBytes, read, found }: Search,
): string | undefined {
  const { path, blob, encoding, marks } = listed;
  if (hasSecretName(path)) return SECRET;
  const rules = LANGUAGES.find(({ modules }) => modules.isManifest(path))?.modules;
  const named = languageOfPath(path);
  if (!named && !rules && isNeverText(path)) {
    found.unsupported++;
    return undefined;
  }
  const file = `${root}/${path}`;
  const stats = known ?? lstatSync(file);
  // A folder has taken the place of a tracked file. What it holds is listed too.
  if (stats.isDirectory()) return undefined;
  if (stats.isSymbolicLink()) {
    found.links.push(...linkInside(root, path));
    return LINK;
  }
  if (!stats.isFile()) return IRREGULAR;

  const { size } = stats;
  const source = named ?? (baseName(path).includes(".") ? companionLanguage(path, read) : scriptLanguage(file));
  const reason = source ? undefined : reasonNotToReadText(path, size, marks, includes);
  const isContainer = containerOf(path) !== undefined;
  if (size > maxFileBytes && !isContainer) return reason ?? tooLarge(maxFileBytes);
  if (rules)
    found.manifests.push([path, rules.summarizeManifest(path, decodeFile(readFileSync(file), () => encoding) ?? "")]);
  if (reason) return reason;
  const language = (source ?? textLanguageOf(path)).name;
  if (size > 0 || (source && !isContainer))
    found.files.push({ ...listed, language, size, stamp: stampOf(stats, blob) });
  else found.unsupported++;
  return undefined;
}

function reasonNotToReadText(
  path: string,
  size: number,
  marks: Marks | undefined,
  includes: Includes,
): string | undefined {
  const byName = reasonInName(path);
  if (byName && (byName !== GENERATED || marks?.generated !== false)) return byName;
  const bySize = reasonInSize(path, size);
  return bySize && !includes.matches(path) ? bySize : undefined;
}
