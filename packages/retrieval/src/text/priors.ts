// How likely a text file is to be what a query wants, before any of its own words are looked at.
import { isTestPath, syntaxOf } from "@vital/languages/profiles";
import { baseName, type FileRef } from "@vital/model";
import { extensionOf, type Syntax, termsOf } from "@vital/text";

type Sort = Syntax | "markup" | "data";

/** Odds against code that matches as well. Prose has a question's own words more often than it has the answer. */
const USUAL: Record<Sort, number> = { prose: 0.1, config: 0.2, shell: 0.2, code: 0.7, markup: 0.05, data: 0.02 };
const FACTOR = { asked: 10, aboutCode: 0.1, aside: 0.2 };

const cuesOf = (words: string): ReadonlySet<string> => new Set(termsOf(words));

const SETTING_UP = "configure config install setup deploy release";
/** Words with which a query asks for a kind of file. */
const CUES: Record<Sort, ReadonlySet<string>> = {
  prose: cuesOf(`${SETTING_UP} docs doc documentation readme guide tutorial manual changelog contribute license faq`),
  config: cuesOf(`${SETTING_UP} yaml yml toml json ini xml docker compose kubernetes helm ci workflow manifest env
    dependencies port`),
  shell: cuesOf(`${SETTING_UP} script shell bash makefile docker dockerfile ci env`),
  code: cuesOf("sql schema migration table proto protobuf graphql terraform"),
  markup: cuesOf("template html css style stylesheet"),
  data: cuesOf("csv tsv jsonl dataset"),
};
const ASKS_HOW_TO = /\bhow (?:to|(?:do|can|should|would) (?:i|we|you|one))\b/i;
/** They have a word on everything, and explain nothing. */
const RECORD = /(^|\/)(change(log|s)|history|news|release[-_]?notes|releases|whats[-_]?new|licen[cs]e|authors)(\b|_)/i;
const COPIED = /(^|\/)(_?vendor|third_party|(\w+_)?bench\w*)\//;

function sortOf({ path }: FileRef): Sort {
  const extension = extensionOf(path);
  if (/^(html?|css|scss|sass|less|twig|erb|ejs|hbs|jinja|cshtml|jsp)$/.test(extension)) return "markup";
  return /^([ct]sv|jsonl|ndjson|dat)$/.test(extension) ? "data" : syntaxOf(path);
}

export interface Asking {
  /** The question, or a report's first line. */
  title: string;
  /** Whether it is a bug report or a name from the code, or comes with a cursor in code. */
  isAboutCode: boolean;
}

export function priorsFor({ title, isAboutCode }: Asking): (file: FileRef) => number {
  const terms = new Set(termsOf(title));
  const isAsked = (sort: Sort): boolean =>
    [...CUES[sort]].some((cue) => terms.has(cue)) || (sort === "prose" && ASKS_HOW_TO.test(title));
  return (file) => {
    const sort = sortOf(file);
    const record = RECORD.exec(file.path)?.[2] ?? "";
    const isAside =
      isTestPath(file.path) || COPIED.test(file.path) || !termsOf(record).every((term) => terms.has(term));
    // A report says "config" or "install" of the code that fails.
    const use = isAboutCode ? (sort === "code" ? 1 : FACTOR.aboutCode) : isAsked(sort) ? FACTOR.asked : 1;
    return USUAL[sort] * use * (isAside ? FACTOR.aside : 1);
  };
}

/** `docker-compose` of `deploy/docker-compose.yml`. */
export const stemOf = ({ path }: FileRef): string => baseName(path).replace(/(?<=.)\.\w+$/, "");
