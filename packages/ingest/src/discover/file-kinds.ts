import { closeSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import { LANGUAGES, languageOfPath, languageOfScript, type NamedLanguage } from "@vital/languages";
import { decodeFile } from "@vital/text";
import { mayBeReadAsText } from "./text-files.ts";

export { DEPENDENCY_FOLDERS } from "./folders.ts";
export { Includes } from "./patterns.ts";

const SHEBANG_BYTES = 128;

/** Whether a regular file is of a kind that `discover` reads. */
export function isReadKind(file: string): boolean {
  const name = basename(file);
  if (languageOfPath(name) || LANGUAGES.some(({ modules }) => modules.isManifest(name))) return true;
  if (!name.includes(".") && scriptLanguage(file)) return true;
  return mayBeReadAsText(name);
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
