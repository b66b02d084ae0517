// From words to the classes that they name. Each reading is tried, and the one that the project declares is meant.
import { distinct, type Expression, firstOf, imported, instanceOf, member, UNSEEN } from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { isConstant, lowerConstant } from "../constants.ts";
import { wordOf } from "../syntax.ts";

const SINGULARS: [plural: RegExp, singular: string][] = [
  [/people$/, "person"],
  [/children$/, "child"],
  [/men$/, "man"],
  [/mice$/, "mouse"],
  [/(?<=[ti])a$/, "um"],
  [/(?<=criteri)a$/, "on"],
  [/i$/, "us"],
  [/ices$/, "ex"],
  [/ices$/, "ix"],
  [/zzes$/, "z"],
  [/ies$/, "y"],
  [/s$/, ""],
  [/es$/, ""],
  [/ses$/, "sis"],
  [/ves$/, "f"],
  [/ves$/, "fe"],
];

/** The word itself comes last, for one such as `series`. */
export const singularsOf = (plural: string): string[] =>
  distinct([
    ...SINGULARS.flatMap(([ending, singular]) => (ending.test(plural) ? plural.replace(ending, singular) : [])),
    plural,
  ]);

/** The likeliest of them, for where no declaration can settle it. */
export function singularOf(plural: string): string {
  if (/(ss|status|is|news|series|species)$/.test(plural)) return plural;
  if (/(ss|x|ch|sh|status|alias|bus)es$/.test(plural)) return plural.slice(0, -2);
  if (/(movie|cookie)s$/.test(plural)) return plural.slice(0, -1);
  return /ices$|i$/.test(plural) ? plural.replace(/s$/, "") : (singularsOf(plural)[0] ?? plural);
}

export const pluralsOf = (word: string): string[] =>
  distinct([`${word}s`, `${word}es`, word.replace(/y$/, "ies"), word.replace(/person$/, "people"), word]);

const camelized = (word: string): string => word.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());

/**
 * An instance of the class that one of the names means: `line_item`, `admin/user` or `Admin::User`. It is looked for
 * in each module of `from`, a qualified name, from the innermost outwards.
 */
export function instanceNamed(names: string[], from = ""): Expression {
  const modules = from ? from.split("::") : [];
  const outers = [...modules.map((_, index) => modules.slice(0, modules.length - index)), []];
  const options = names.flatMap((name) => {
    const path = name.split(/::|\//).filter(Boolean).map(camelized);
    const key = path.pop()?.toLowerCase() ?? "";
    return (name.startsWith("::") ? [[]] : outers).map((outer) =>
      member(imported([...outer, ...path].join("::")), key),
    );
  });
  return instanceOf(firstOf([...options, UNSEEN]));
}

/** For an option that takes a class, its name as a string, or `Class.name`. */
export function instanceGiven(node: SyntaxNode | undefined, scope: Scope, from?: string): Expression {
  const constant = /^(name|to_s)$/.test(node?.field("method")?.text ?? "") ? node?.field("receiver") : node;
  if (isConstant(constant)) return instanceOf(lowerConstant(constant, scope));
  const name = wordOf(node)?.text;
  return instanceNamed(name ? [name] : [], from);
}
