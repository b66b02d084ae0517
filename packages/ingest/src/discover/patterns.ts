// Patterns as in .gitignore: what they may match inside a folder, without listing it.
import { baseName, distinct, type RepoRecord } from "@vital/model";
import ignore, { type Ignore } from "ignore";

/** Which of a folder's files are read. */
export type Selection = Pick<RepoRecord, "excludes" | "includes" | "maxFileBytes">;

export const ignoreRules = (patterns: string | readonly string[]): Ignore =>
  ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);

/** The patterns that match in a folder, when it is the root, what these match there. */
export const patternsInside = (patterns: readonly string[], folder: string): string[] =>
  patterns.flatMap((pattern) => {
    const [, negation = "", body = "", slash = ""] = /^(!?)(.*?)(\/?)$/s.exec(pattern) ?? [];
    if (!body.includes("/")) return pattern;
    const parts = body.replace(/^\//, "").split("/");
    return placesAfter(parts, folder).map((place) => `${negation}/${parts.slice(place).join("/")}${slash}`);
  });

/** The places in a pattern's parts from which it may go on, once it has matched a folder. */
function placesAfter(parts: string[], folder: string): number[] {
  const from = (place: number): number[] => (parts[place] === "**" ? [place, ...from(place + 1)] : [place]);
  const step = (place: number, name: string): number[] => {
    const part = parts[place];
    if (part === "**") return [place];
    return part !== undefined && ignoreRules(`/${part}`).ignores(name) ? [place + 1] : [];
  };
  let places = [0];
  for (const name of folder.split("/")) places = distinct(places.flatMap(from).flatMap((place) => step(place, name)));
  return places.filter((place) => place < parts.length);
}

/** What `--include` asks for. */
export class Includes {
  readonly #wanted: string[];
  readonly #rules: Ignore;

  constructor(patterns: readonly string[] = []) {
    this.#wanted = patterns.filter((pattern) => pattern && !pattern.startsWith("!"));
    this.#rules = ignoreRules(patterns);
  }

  get isEmpty(): boolean {
    return this.#wanted.length === 0;
  }

  /** A folder's path ends with `/`. */
  matches(path: string): boolean {
    return !this.isEmpty && this.#rules.ignores(path);
  }

  mayMatchIn(folder: string): boolean {
    return this.matches(`${folder}/`) || patternsInside(this.#wanted, folder).length > 0;
  }

  /** Whether a pattern spells out the folder's name. One that only happens to match there does not ask for it. */
  names(folder: string): boolean {
    const naming = this.#wanted.filter((pattern) => pattern.split("/").includes(baseName(folder)));
    return naming.length > 0 && new Includes(naming).mayMatchIn(folder);
  }
}
