import { PROFILES } from "@vital/languages/profiles";
import { distinct } from "@vital/model";
import { termsOf } from "@vital/text";
import { scopedMentionsIn } from "./scoped-names.ts";
import { isMeaningful } from "./words.ts";

const MOST_NAMES = 200;
const DOTTED_NAME = /[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*/gu;
const COMPOUND = /_|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|\./u;
/** A file's name with one of these is left to the locator. Where there are namespaces, it also names what it declares. */
const FILE_ENDINGS = PROFILES.flatMap((profile) =>
  profile.hasNamespaces || profile.hasAmbiguousExtension ? [] : profile.extensions,
);

export interface Mention {
  name: string;
  /** Written as code is: compound, quoted, called, capitalised in mid-sentence, or alone. */
  isCode: boolean;
}

/** The words of a text that could be the names of objects. `shop.Cart.add` also yields `Cart.add` and each part. */
export function mentionsIn(text: string): Mention[] {
  return [...dottedMentionsIn(text), ...scopedMentionsIn(text).slice(0, MOST_NAMES)];
}

function dottedMentionsIn(text: string): Mention[] {
  const mentions = new Map<string, boolean>();
  for (const { 0: written, index } of text.matchAll(DOTTED_NAME)) {
    if (FILE_ENDINGS.some((ending) => written.endsWith(ending))) continue;
    const [before, after] = [text.slice(Math.max(0, index - 2), index), text[index + written.length]];
    const isProper = /^\p{Lu}\p{Ll}/u.test(written) && /^[\p{L},:] $/u.test(before);
    const isQuoted = /[`.]$/.test(before) && after === "`";
    const parts = written.split(".");
    const isMarked = written === text || after === "(" || isQuoted || isProper || parts.length > 1;
    for (const name of distinct([written, parts.slice(-2).join("."), ...parts])) {
      mentions.set(name, mentions.get(name) || COMPOUND.test(name) || (isMarked && name === parts.at(-1)));
    }
  }
  return [...mentions]
    .map(([name, isCode]) => ({ name, isCode }))
    .filter(({ name, isCode }) => isCode || termsOf(name).some(isMeaningful))
    .sort((a, b) => Number(b.isCode) - Number(a.isCode))
    .slice(0, MOST_NAMES);
}
