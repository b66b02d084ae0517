// Reads a commit's files as an index would, but one at a time and without storing them. What an index would leave out
// stays out, so that an old revision shows no excluded file and no secret.
import { LANGUAGES, languageOfPath, languageOfSource, textLanguageOf } from "@vital/languages";
import { containerOf, redacted } from "@vital/languages/profiles";
import {
  baseName,
  distinct,
  type FileRef,
  type FileState,
  folderOf,
  foldersUp,
  getOrCreate,
  groupBy,
  type Package,
  type RepoRecord,
  type StoredObject,
} from "@vital/model";
import { hasSecretName } from "@vital/text";
import { type PackageFile, packagesOf } from "./changes.ts";
import { reasonToSkipFolder } from "./discover/folders.ts";
import { Includes, ignoreRules, type Selection } from "./discover/patterns.ts";
import { SECRET, tooLarge } from "./discover/skip-reasons.ts";
import { isNeverText, reasonInName, reasonInSize } from "./discover/text-files.ts";
import { parseObjects } from "./extract/extract-file.ts";
import { reasonInContent } from "./extract/read-content.ts";
import { MAX_FILE_BYTES, PARSE_TIME_LIMIT_MS, timesAsLong } from "./limits.ts";

/** Gives the reason, if any, why an index of these paths would not read one of them. */
export function fileFilter(paths: string[], selection: Selection): (path: string, size: number) => string | undefined {
  const { excludes, maxFileBytes = MAX_FILE_BYTES } = selection;
  const [excluded, includes] = [ignoreRules(excludes), new Includes(selection.includes)];
  const entries = groupBy([...paths, ...distinct(paths.map(folderOf))], folderOf);
  const namesIn = (folder: string): string[] => entries.get(folder)?.map(baseName) ?? [];
  const reasons = new Map<string, string | undefined>([["", undefined]]);
  const reasonInFolder = (folder: string): string | undefined =>
    getOrCreate(reasons, folder, () =>
      reasonToSkipFolder(folder, (name) => namesIn(folder).includes(name), namesIn, includes),
    );
  return (path, size) => {
    if (excluded.ignores(path)) return "excluded";
    if (hasSecretName(path)) return SECRET;
    const byFolder = foldersUp(folderOf(path)).map(reasonInFolder).find(Boolean);
    if (byFolder || containerOf(path)) return byFolder;
    if (size > maxFileBytes) return tooLarge(maxFileBytes);
    if (languageOfPath(path)) return undefined;
    if (isNeverText(path)) return "neither source nor text";
    return reasonInName(path) ?? (includes.matches(path) ? undefined : reasonInSize(path, size));
  };
}

const languageOf = (path: string, text: string): string => (languageOfSource(path, text) ?? textLanguageOf(path)).name;

/** The text that an index would store, or why it would store none. */
export function storedText(
  path: string,
  written: string,
  { redact, maxFileBytes = MAX_FILE_BYTES }: Pick<RepoRecord, "redact" | "maxFileBytes">,
): string | { reason: string } {
  if (written.length > maxFileBytes) return { reason: tooLarge(maxFileBytes) };
  const reason = containerOf(path)
    ? undefined
    : reasonInContent(written, { path, language: languageOf(path, written) });
  if (reason) return { reason };
  return redact === false ? written : redacted(written, path);
}

/** Takes what `storedText` gives. Undefined if the parser fails or is too slow. */
export const objectsInText = (file: FileRef, text: string): Promise<StoredObject[] | undefined> =>
  parseObjects(file, languageOf(file.path, text), text, PARSE_TIME_LIMIT_MS * timesAsLong(text.length));

const rulesOfManifest = (path: string): (typeof LANGUAGES)[number]["modules"] | undefined =>
  LANGUAGES.find(({ modules }) => modules.isManifest(path))?.modules;

export const isManifest = (path: string): boolean => rulesOfManifest(path) !== undefined;

export const summaryOfManifest = async (path: string, text: string): Promise<unknown> =>
  rulesOfManifest(path)?.summarizeManifest(path, text);

/** The packages that a repo with these paths offers. Only files that have a state can share names. */
export function packagesAmong(
  repo: Pick<RepoRecord, "name" | "manifests">,
  paths: string[],
  states: FileState[],
): Package[] {
  const known = new Map(states.map((state) => [state.path, state]));
  const unparsed = (path: string): PackageFile => ({ path, language: languageOf(path, ""), shared: [] });
  return packagesOf(
    repo,
    paths.map((path) => known.get(path) ?? unparsed(path)),
  );
}
