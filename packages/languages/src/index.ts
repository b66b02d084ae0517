import { distinct, type Language } from "@vital/model";
import { PROFILES, profileOf, profileOfScript, profileOfSource } from "./profiles/index.ts";
import { isMarkdown, markdown, plainText } from "./text/index.ts";
import { withWiring } from "./text/wiring/index.ts";

export { startCpuClock } from "./syntax/limits.ts";
export { loadGrammar } from "./syntax/load-grammar.ts";
export { EXTRACTOR_VERSION } from "./version.ts";

export type NamedLanguage = Language & { name: string };

export const LANGUAGES: readonly NamedLanguage[] = await Promise.all(
  PROFILES.map(async ({ name, load }) => ({ name, ...(await load()) })),
);

const FRAMEWORKS = distinct(LANGUAGES.flatMap(({ modules }) => modules.frameworks ?? []));

const otherText = withWiring(
  plainText,
  FRAMEWORKS.flatMap(({ configurations = [] }) => configurations),
);

const TEXT_LANGUAGES: readonly NamedLanguage[] = [markdown, otherText];

const BY_NAME = new Map([...LANGUAGES, ...TEXT_LANGUAGES].map((language) => [language.name, language]));

export const languageNamed = (name = ""): NamedLanguage | undefined => BY_NAME.get(name);

/** Whether files of a language are prose or configuration, which no import can lead to. */
export const isTextLanguage = (name: string): boolean => TEXT_LANGUAGES.some((language) => language.name === name);

/** How a file is read that is in none of `LANGUAGES`. */
export const textLanguageOf = (path: string): NamedLanguage => (isMarkdown(path) ? markdown : otherText);

/** Whether two languages share an extractor, which tells from the text which of them a file is in. */
export const isReadAlike = (a: string, b: string): boolean => languageNamed(a)?.extract === languageNamed(b)?.extract;

export const languageOfPath = (path: string): NamedLanguage | undefined => languageNamed(profileOf(path)?.name);

export const languageOfSource = (path: string, text: string): NamedLanguage | undefined =>
  languageNamed(profileOfSource(path, text)?.name);

export const languageOfScript = (text: string): NamedLanguage | undefined => languageNamed(profileOfScript(text)?.name);
