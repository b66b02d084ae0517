// How likely a text file is to be what a query wants, before any of its own words are looked at.
import { syntaxOf } from "@vital/languages/profiles";
import { baseName, type FileRef, type GraphObject, isInTestFile } from "@vital/model";
import { extensionOf, type Syntax, termsOf } from "@vital/text";

type Category = Syntax | "markup" | "data";

/** Odds against code that matches as well. Prose often has a question's words without its answer. */
const USUAL: Record<Category, number> = { prose: 0.1, config: 0.2, shell: 0.2, code: 0.7, markup: 0.05, data: 0.02 };
const FACTOR = { asked: 10, aboutCode: 0.1, auxiliary: 0.2 };

const cuesOf = (words: string): ReadonlySet<string> => new Set(termsOf(words));

const SETTING_UP = "configure config install setup deploy release";
/** Words with which a query asks for a kind of file. */
const CUES: Record<Category, ReadonlySet<string>> = {
  prose: cuesOf(`${SETTING_UP} docs doc documentation readme guide tutorial manual changelog contribute license faq`),
  config: cuesOf(`${SETTING_UP} yaml yml toml json ini xml docker compose kubernetes helm ci workflow manifest env
    dependencies port`),
  shell: cuesOf(`${SETTING_UP} script shell bash makefile docker dockerfile ci env`),
  code: cuesOf("sql schema migration table graphql terraform"),
  markup: cuesOf("template html css style stylesheet"),
  data: cuesOf("csv tsv jsonl dataset"),
};
const ASKS_HOW_TO = /\bhow (?:to|(?:do|can|should|would) (?:i|we|you|one))\b/i;
/** Such files mention every subject, and explain none. */
const HISTORY_FILE =
  /(^|\/)(change(log|s)|history|news|release[-_]?notes|releases|whats[-_]?new|licen[cs]e|authors)(\b|_)/i;
const COPIED = /(^|\/)(_?vendor|third_party|(\w+_)?bench\w*)\//;

function categoryOf({ path }: FileRef): Category {
  const extension = extensionOf(path);
  if (/^(html?|css|scss|sass|less|twig|erb|ejs|hbs|jinja|cshtml|jsp)$/.test(extension)) return "markup";
  return /^([ct]sv|jsonl|ndjson|dat)$/.test(extension) ? "data" : syntaxOf(path);
}

export interface QuestionKind {
  /** The question, or a report's first line. */
  title: string;
  /** Whether it is a bug report or a name from the code, or comes with a cursor in code. */
  isAboutCode: boolean;
}

export function priorsFor({ title, isAboutCode }: QuestionKind): (passage: GraphObject) => number {
  const terms = new Set(termsOf(title));
  const isAsked = (category: Category): boolean =>
    [...CUES[category]].some((cue) => terms.has(cue)) || (category === "prose" && ASKS_HOW_TO.test(title));
  return (passage) => {
    const category = categoryOf(passage);
    const record = HISTORY_FILE.exec(passage.path)?.[2] ?? "";
    const isAuxiliary =
      isInTestFile(passage) || COPIED.test(passage.path) || !termsOf(record).every((term) => terms.has(term));
    // A report says "config" or "install" of the code that fails.
    const use = isAboutCode ? (category === "code" ? 1 : FACTOR.aboutCode) : isAsked(category) ? FACTOR.asked : 1;
    return USUAL[category] * use * (isAuxiliary ? FACTOR.auxiliary : 1);
  };
}

/** `docker-compose` of `deploy/docker-compose.yml`. */
export const stemOf = ({ path }: FileRef): string => baseName(path).replace(/(?<=.)\.\w+$/, "");
