// Gives the `text` package what it needs to know of the languages.
import { baseName, distinct } from "@vital/model";
import { type Languages, redactFile, redactRemark, type Syntax, syntaxOfPath } from "@vital/text";
import { containerOf, PROFILES, profileOf, profileOfSource } from "./find.ts";

const all = distinct(PROFILES.map(({ literals }) => literals));

const LANGUAGES: Languages = {
  all,
  // A file with an extension is not parsed by its `#!` line, and a name such as `.profile` has no extension.
  ofFile: (path, text) => (baseName(path).includes(".", 1) ? profileOf(path) : profileOfSource(path, text))?.literals,
  ofFence: (name) => all.find(({ fenceNames }) => fenceNames.includes(name)) ?? profileOf(`.${name}`)?.literals,
};

/** What a store holds of a file: its LF text without secrets, line for line. With no path, the text may be of any kind. */
export const redacted = (text: string, path = ""): string =>
  containerOf(path)?.redact(text, redacted) ?? redactFile(text, path, LANGUAGES);

/** A commit's subject, without secrets. */
export const redactedRemark = (remark: string): string => redactRemark(remark, LANGUAGES);

/** What a container holds beside its code is prose. */
export const syntaxOf = (path: string): Syntax => (containerOf(path) ? "prose" : syntaxOfPath(path, all));
