import { closeSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import { LANGUAGES, languageNamed, languageOfPath, languageOfScript, type NamedLanguage } from "@vital/languages";
import { isPackageFile, PROFILES } from "@vital/languages/profiles";
import { baseName } from "@vital/model";
import { decodeFile } from "@vital/text";
import { mayBeReadAsText } from "./text-files.ts";

export { CODE_OWNERS_PATHS } from "../code-owners/locations.ts";
export { DEPENDENCY_FOLDERS } from "./folders.ts";
export { Includes } from "./patterns.ts";

const SHEBANG_BYTES = 128;

/** Whether a regular file is of a kind that `discover` reads. */
export function isReadKind(file: string): boolean {
  const name = basename(file);
  if (languageOfPath(name) || LANGUAGES.some(({ modules }) => modules.isManifest(name))) return true;
  if (isPackageFile(name)) return true;
  if (!name.includes(".") && scriptLanguage(file)) return true;
  return mayBeReadAsText(name);
}

/** The language that the file beside one says it is in. `read` gives a file's text, or none. */
export function companionLanguage(path: string, read: (path: string) => string): NamedLanguage | undefined {
  const profile = PROFILES.find(
    ({ companion }) =>
      companion &&
      path.endsWith(companion.extension) &&
      companion.of.some((ending) =>
        companion.isNamedIn(read(path.slice(0, -companion.extension.length) + ending), baseName(path)),
      ),
  );
  return languageNamed(profile?.name);
}

export function scriptLanguage(file: string): NamedLanguage | undefined {
  const start = Buffer.alloc(SHEBANG_BYTES);
  const descriptor = openSync(file, "r");
  try {
    const length = readSync(descriptor, start);
    return languageOfScript(decodeFile(start.subarray(0, length)) ?? "");
  } finally {
    closeSync(descriptor);
  }
}
