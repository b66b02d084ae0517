// Finds names in text that no grammar has read.

import { profileOf, syntaxOf } from "@vital/languages/profiles";
import { distinct, type GraphObject, isCallable } from "@vital/model";
import { extensionOf, splitLines } from "@vital/text";
import { isStyleSheet } from "../skipped.ts";

const WORD = /[\p{L}\p{N}_$]+/gu;
const TEMPLATE_TAG = /\{[{%]|<%|[$#]\{/;
const MEMBER_ACCESS = /(?:(?<!\.)\.|->)$/;
const OPENS_AS_KEY = /^[\s{,-]*["']?$/;
const CLOSES_AS_KEY = /^["']?\s*[:=]/;

/** The word by which other code names an object. A constructor goes by its class, and `valid?` by `valid`. */
export function wordOf({ name, kind }: Pick<GraphObject, "name" | "kind">): string | undefined {
  const own = name.split(".").at(kind === "constructor" ? -2 : -1) ?? "";
  return kind === "module" || kind === "test" ? undefined : /^#?([\p{L}\p{N}_$]+)[?!=]?$/u.exec(own)?.[1];
}

/** With those that a contract's field has in generated code. */
export function wordsFor(object: GraphObject): string[] {
  const word = wordOf(object);
  return word === undefined ? [] : distinct([word, ...(profileOf(object.path)?.generatedNames?.(word) ?? [])]);
}

export interface Mention {
  line: number;
  word: string;
  /** Whether it is written as a call, a member or a tag is, and not as a word of a sentence may be. */
  isCodeLike: boolean;
  /** Whether it follows a dot or an arrow. */
  isMember: boolean;
}

/** `named` has the objects that each word may mean. */
export function mentionsIn(path: string, text: string, named: ReadonlyMap<string, GraphObject[]>): Mention[] {
  if (isStyleSheet(path)) return [];
  const syntax = syntaxOf(path);
  // A document speaks of code without using it, unless it is a template too.
  const isDocument = syntax === "prose" && extensionOf(path) !== "mdx";
  const mentions: Mention[] = [];
  for (const [index, line] of splitLines(text).entries()) {
    const isTemplate = TEMPLATE_TAG.test(line);
    if (isDocument && !isTemplate) continue;
    for (const { 0: word, index: start } of line.matchAll(WORD)) {
      const objects = named.get(word);
      if (!objects) continue;
      const end = start + word.length;
      const [before, after] = [line.slice(Math.max(0, start - 80), start), line.slice(end, end + 80)];
      // A setting may fill a field of its name, but calls nothing.
      const isKey = syntax === "config" && OPENS_AS_KEY.test(before) && CLOSES_AS_KEY.test(after);
      if (isKey && objects.every(isCallable)) continue;
      const isCodeLike = isTemplate || after.startsWith("(") || /[.:<]$/.test(before);
      mentions.push({ line: index + 1, word, isCodeLike, isMember: MEMBER_ACCESS.test(before) });
    }
  }
  return mentions;
}
