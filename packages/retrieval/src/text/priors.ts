// How likely a text file is to be what a query wants, before any of its own words are looked at.
import { baseName, type FileRef, isTest, type Syntax, syntaxOf, termsOf } from "@vital/model";

/** Odds against code that matches as well. Prose has a question's own words more often than it has the answer. */
const USUAL: Record<Syntax, number> = { prose: 0.1, config: 0.2, shell: 0.2, code: 0.7 };
const FACTOR = { asked: 10, aboutCode: 0.1, aside: 0.2 };

const cuesOf = (words: string): ReadonlySet<string> => new Set(termsOf(words));

const SETTING_UP = "configure config install setup deploy release";
/** Words with which a query asks for a kind of file. */
const CUES: Record<Syntax, ReadonlySet<string>> = {
  prose: cuesOf(`${SETTING_UP} docs doc documentation readme guide tutorial manual changelog contribute license faq`),
  config: cuesOf(`${SETTING_UP} yaml yml toml json ini xml docker compose kubernetes helm ci workflow manifest env
    dependencies port`),
  shell: cuesOf(`${SETTING_UP} script shell bash makefile docker dockerfile ci env`),
  code: cuesOf("sql schema migration table proto protobuf graphql template html css terraform"),
};
const ASKS_HOW_TO = /\bhow (?:to|(?:do|can|should|would) (?:i|we|you|one))\b/i;
/** They have a word on everything, and explain nothing. */
const RECORD = /(^|\/)(change(log|s)|history|news|release[-_]?notes|releases|whats[-_]?new|licen[cs]e|authors)(\b|_)/i;
const COPIED = /(^|\/)(_?vendor|third_party)\//;

export interface Asking {
  /** The question, or a report's first line. */
  title: string;
  /** Whether it is a bug report, or comes with a cursor in code. */
  isAboutCode: boolean;
}

export function priorsFor({ title, isAboutCode }: Asking): (file: FileRef) => number {
  const terms = new Set(termsOf(title));
  const isAsked = (syntax: Syntax): boolean =>
    [...CUES[syntax]].some((cue) => terms.has(cue)) || (syntax === "prose" && ASKS_HOW_TO.test(title));
  return (file) => {
    const syntax = syntaxOf(file.path);
    const record = RECORD.exec(file.path)?.[2] ?? "";
    const isAside = isTest(file) || COPIED.test(file.path) || !termsOf(record).every((term) => terms.has(term));
    // A report says "config" or "install" of the code that fails.
    const use = isAboutCode ? (syntax === "code" ? 1 : FACTOR.aboutCode) : isAsked(syntax) ? FACTOR.asked : 1;
    return USUAL[syntax] * use * (isAside ? FACTOR.aside : 1);
  };
}

/** `docker-compose` of `deploy/docker-compose.yml`. */
export const stemOf = ({ path }: FileRef): string => baseName(path).replace(/(?<=.)\.\w+$/, "");
