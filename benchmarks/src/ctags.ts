// What Universal Ctags takes for a project's functions and types, and which of them Vital lacks.
import { execFileSync } from "node:child_process";
import { type CodeObject, groupBy, isCallable, isType } from "@vital/model";
import { jsonLinesOf } from "./corpus.ts";

export interface Tag {
  name: string;
  path: string;
  line: number;
  kind: string;
  /** Holds the text of its line. */
  pattern: string;
}

const C_KINDS = ["function", "struct", "union", "enum", "typedef"];

/** For each language: its name in Ctags, and the kinds that are functions or types. */
const PARSERS: Record<string, [name: string, kinds: string[]]> = {
  rust: ["Rust", ["function", "method", "struct", "enum", "interface", "typedef"]],
  csharp: ["C#", ["method", "class", "struct", "enum", "interface", "typedef"]],
  c: ["C", C_KINDS],
  cpp: ["C++", [...C_KINDS, "class"]],
  ruby: ["Ruby", ["method", "singletonMethod", "class"]],
  php: ["PHP", ["function", "class", "interface", "trait"]],
  kotlin: ["Kotlin", ["method", "class", "interface", "object", "typealias"]],
};

/** The names that Ctags makes up for lambdas and unnamed types. */
const ANONYMOUS = /^(<lambda>|__anon|Anonymous(Function|Class))/;
/** Ctags also calls the variables of Kotlin's loops and lambdas methods. */
const KOTLIN_FUNCTION = /\bfun\b/;

export function tagsOf(language: string, paths: string[], cwd: string): Tag[] {
  const [parser, kinds = []] = PARSERS[language] ?? [];
  const options = [
    "--options=NONE",
    `--language-force=${parser}`,
    "--output-format=json",
    "--fields=NFnKP",
    "--pattern-length-limit=0",
    "--sort=no",
  ];
  const printed = execFileSync("ctags", ["--quiet", ...options, "-L", "-"], {
    cwd,
    input: paths.join("\n"),
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const isMistaken = ({ kind, pattern }: Tag): boolean =>
    language === "kotlin" && kind === "method" && !KOTLIN_FUNCTION.test(pattern);
  return jsonLinesOf<Tag>(printed).filter(
    (tag) => kinds.includes(tag.kind) && !ANONYMOUS.test(tag.name) && !isMistaken(tag),
  );
}

const bare = (name: string): string => `.${name.replace(/[\s`]/g, "")}`;

/** An object of that name spans the tag's line. */
export const hasItsName = ({ name, line }: Tag, object: CodeObject): boolean =>
  object.start <= line && line <= object.end && bare(object.name).endsWith(bare(name));

/** Or a function or type is named on that very line: Ctags calls every `TEST(suite, name) { … }` just `TEST`. */
export const isSameDeclaration = (tag: Tag, object: CodeObject): boolean =>
  hasItsName(tag, object) || (object.line === tag.line && (isCallable(object) || isType(object)));

export function missedAmong(tags: Tag[], objects: CodeObject[], matches: typeof hasItsName): Tag[] {
  const byPath = groupBy(objects, ({ path }) => path);
  return tags.filter((tag) => !byPath.get(tag.path)?.some((object) => matches(tag, object)));
}
