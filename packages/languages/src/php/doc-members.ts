// The members that only a class's doc comment declares.
import { type Expression, firstOf, member, selfOf, superOf, union } from "@vital/model";
import { gives } from "../facts/built-ins.ts";
import type { Site } from "../facts/file-draft.ts";
import type { Scope } from "../facts/scope.ts";
import { Variable } from "../facts/variable.ts";
import { FORWARDS } from "./built-ins.ts";
import { addMagicMember } from "./look-ups.ts";
import { KEY_OF, propertyKey } from "./names.ts";
import { type DocTags, lowerType } from "./types.ts";

/** `site` is the class's. */
export function addDocumentedMembers(doc: DocTags, site: Site, body: Scope): void {
  for (const { words, line } of doc.tags.filter(({ tag }) => tag.startsWith("property"))) {
    const position = words.findIndex((word, index) => index < 2 && /^\$[\p{L}\p{N}_]+$/u.test(word));
    const name = words[position];
    if (name) addProperty(name, position > 0 ? words[0] : undefined, line, site, body);
  }
  for (const words of doc.all("method")) addMethod(words, body);
  for (const [type] of doc.all("mixin")) body.owner.member(FORWARDS, firstOf).assign(() => lowerType(type, body));
}

/** It is a field, unless a method or a declaration stands for it already. */
function addProperty(name: string, type: string | undefined, line: number, site: Site, body: Scope): void {
  const key = propertyKey(name);
  const holds = (): Expression => lowerType(type, body);
  if (body.owner.members.has(key)) return addMagicMember(key, body, holds);
  const field = body.declare(key.slice(1), "field", site, new Variable());
  field.layout = { line, start: line, end: line, signature: [line, line], doc: null };
  field.value.declare(holds);
  // A base or a trait may have a relation or an accessor of that name, which says more.
  const inherited = (): Expression => member(superOf(body.owner.expression), key);
  addMagicMember(key, body, () => field.expression, inherited);
}

/** It gives a type, but a call still leads to the method that runs, if that is known. */
function addMethod(words: string[], body: Scope): void {
  const position = words.findIndex((word) => /^[\p{L}_][\p{L}\p{N}_]*\(/u.test(word));
  const name = words[position]?.split("(")[0];
  if (!name) return;
  const [key, type] = [KEY_OF.function(name), body.owner.expression];
  const runs = (): Expression => firstOf([member(superOf(type), key), member(member(selfOf(type), FORWARDS), key)]);
  body.owner.member(key).assign(() => union([runs(), gives(lowerType(words[position - 1], body))]));
}
