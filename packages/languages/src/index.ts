import { baseName, type Language } from "@vital/model";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { python } from "./python/index.ts";
import { javascript, typescript } from "./typescript/index.ts";

export { loadGrammar } from "./syntax/load-grammar.ts";

/** Raise it with any change to what extraction yields: files stored under another number are parsed again. */
export const EXTRACTOR_VERSION = 3;

export const LANGUAGES: readonly Language[] = [python, typescript, javascript, java, go];

export const languageNamed = (name: string): Language | undefined =>
  LANGUAGES.find((language) => language.name === name);

export function languageOfPath(path: string): Language | undefined {
  const name = baseName(path).toLowerCase();
  return LANGUAGES.find(({ extensions }) => extensions.some((extension) => name.endsWith(extension)));
}

/** The language of a script, from its `#!` line. */
export function languageOfScript(firstLine: string): Language | undefined {
  if (!firstLine.startsWith("#!")) return undefined;
  const programs = firstLine.slice(2).trim().split(/\s+/).map(baseName);
  return LANGUAGES.find(({ interpreter }) => programs.some((program) => interpreter?.test(program)));
}
