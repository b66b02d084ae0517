// Types, in code and in doc comments. Both are read from their text.

import { builtIn, type Expression, firstOf, instanceOf, typeVariable, UNKNOWN, union } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { arrayOf } from "./built-ins.ts";
import { KEYED } from "./frameworks/types.ts";
import { describedName, lowerName, lowerThis } from "./names.ts";

const SCALAR = /^(string|int|integer|float|bool|boolean|true|false)$/;
const VAGUE = /^(null|void|never|mixed|object|callable|resource|.*-.*)$/;
const ARRAY = /^(non-empty-)?(array|list|iterable)$|^\\?(traversable|iterator|generator)$/;
const NAMED = /^\??([\\$\p{L}_][\\\p{L}\p{N}_-]*)(?:<(.*)>)?$/su;
const LONGEST_TYPE = 300;

const templateKey = (name: string): string => `<template ${name}>`;

/** Cuts at separators that no bracket holds. */
function splitOutside(text: string, separators: RegExp): string[] {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    depth += Number("<({[".includes(character)) - Number(">)}]".includes(character));
    if (depth === 0 && separators.test(character)) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim());
}

/** An instance of a type. */
export function lowerType(written: string | undefined, scope: Scope): Expression {
  if (!written || written.length > LONGEST_TYPE) return UNKNOWN;
  const options = splitOutside(written, /[|&]/);
  if (options.length > 1) return union(options.map((option) => lowerType(option, scope)));
  if (written.endsWith("[]")) return arrayOf(lowerType(written.slice(0, -2), scope));
  if (/^\(.*\)$/s.test(written)) return lowerType(written.slice(1, -1), scope);
  const [, name = "null", inside] = NAMED.exec(written) ?? [];
  const [word, typeArguments] = [
    name.toLowerCase(),
    inside ? splitOutside(inside, /,/).map((part) => lowerType(part, scope)) : [],
  ];
  if (ARRAY.test(word)) return arrayOf(typeArguments[Math.min(1, typeArguments.length - 1)] ?? UNKNOWN);
  if (word === "class-string") return typeArguments[0] ?? UNKNOWN;
  if (SCALAR.test(word)) return builtIn(word);
  if (VAGUE.test(word)) return UNKNOWN;
  if (word === "static" || word === "$this") return lowerThis(scope);
  const template = scope.chain.map(({ variables }) => variables.get(templateKey(name))).find(Boolean);
  if (template) return template.value;
  const type = lowerName(name, "class", scope);
  return instanceOf(type, KEYED.has(describedName(type) ?? "") ? typeArguments.slice(-1) : typeArguments);
}

/** Whether it is a library's generic, or its base of all models, and so says less than a value of it would. */
export const isVague = (type: Expression): boolean =>
  type[0] === "instance" && type[2].length === 0 && describedName(type[1]) !== undefined;

/** The `@` lines of the comment above a node. */
export class DocTags {
  readonly tags: { tag: string; words: string[]; line: number }[];

  constructor(node: SyntaxNode, { file }: Scope) {
    const [top = 0] = file.lines.commentAbove(node) ?? [];
    const rows = top ? file.lines.textAbove(node).split("\n") : [];
    this.tags = rows.flatMap((row, index) =>
      [...row.matchAll(/@(?:psalm-|phpstan-)?([a-z-]+)[ \t]+(.{1,400})/g)].map(([, tag = "", rest = ""]) => ({
        tag,
        words: splitOutside(rest.replace(/\*\/.*/, ""), /\s/).filter(Boolean),
        line: top + index,
      })),
    );
  }

  all(tag: string): string[][] {
    return this.tags.filter((line) => line.tag === tag).map(({ words }) => words);
  }

  /** With a variable, only a line that names it, or names none. */
  typeOf(tag: string, variable?: string): string | undefined {
    const isAbout = ([, name]: string[]): boolean =>
      !variable || name?.replace(/^(&|\.{3})+/, "") === variable || (tag === "var" && !name?.startsWith("$"));
    return this.all(tag).findLast(isAbout)?.[0];
  }

  /** Gives the type variables, in order. */
  bindTemplates(scope: Scope): Lazy[] {
    return [...this.all("template"), ...this.all("template-covariant")].map(([name = "", word, bound]) => {
      const variable = scope.bind(templateKey(name));
      variable.assign(() => typeVariable(name, word === "of" ? lowerType(bound, scope) : UNKNOWN));
      return () => variable.value;
    });
  }
}

/** A doc comment may say what an array holds, or which subtype is meant. */
export function declaredType(
  inCode: SyntaxNode | undefined,
  inDoc: string | undefined,
  scope: Scope,
): Lazy | undefined {
  if (!inCode && !inDoc) return undefined;
  return () => firstOf([lowerType(inDoc, scope), lowerType(inCode?.text, scope)]);
}
