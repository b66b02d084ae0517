// The languages that cells are written in.
import { fnv1a } from "@vital/model";
import { c, cpp } from "../cpp/profile.ts";
import { csharp } from "../csharp/profile.ts";
import { go } from "../go/profile.ts";
import { java } from "../java/profile.ts";
import { kotlin } from "../kotlin/profile.ts";
import { php } from "../php/profile.ts";
import type { Profile } from "../profiles/profile.ts";
import { python } from "../python/profile.ts";
import { ruby } from "../ruby/profile.ts";
import { rust } from "../rust/profile.ts";
import { javascript, typescript } from "../typescript/profile.ts";

const PARSED: ReadonlyMap<string, Profile> = new Map(
  [python, typescript, javascript, java, kotlin, csharp, go, rust, ruby, php, c, cpp].map((profile) => [
    profile.name,
    profile,
  ]),
);

const ALIASES: ReadonlyMap<string, string> = new Map([
  ...["py", "ipython", "pyspark", "sage", "pypy"].map((name) => [name, "python"] as const),
  ...["c#", "polyglot-notebook"].map((name) => [name, "csharp"] as const),
  ...["shellscript", "sx", "system", "!"].map((name) => [name, "bash"] as const),
  ["c++", "cpp"],
  ["js", "javascript"],
  ["ts", "typescript"],
  ["md", "markdown"],
  ["ir", "r"],
  ["bigquery", "sql"],
]);

const EXTENSIONS: ReadonlyMap<string, string> = new Map([
  ["raw", "txt"],
  ["julia", "jl"],
  ["latex", "tex"],
]);

/** One word, with no version: `C++17` is `cpp`. */
export function languageNamed(written: string): string {
  const name = /^[a-z#+!-]*[a-z#+!]/.exec(written.trim().toLowerCase())?.[0] ?? "text";
  return ALIASES.get(name) ?? name;
}

export const parsedProfile = (language: string): Profile | undefined => PARSED.get(language);

/** The name of a file that would be read as a cell in this language is. */
export const fileNameFor = (language: string): string =>
  `cell${parsedProfile(language)?.extensions[0] ?? `.${EXTENSIONS.get(language) ?? language}`}`;

/** For a language in which even a file's own functions are found through its package: a line that declares one. */
export const ownPackageOf = (language: string, path: string): string | undefined =>
  language === kotlin.name ? `package notebook${fnv1a(path) >>> 0}` : undefined;
