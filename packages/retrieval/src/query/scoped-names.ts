// Names that are written with `::`, `->`, `#` or `\`, or that end with `?` or `!`.

import { hasNamespaces } from "@vital/languages/profiles";
import { distinct, parseId, type Realm, type SearchBounds, type Snapshot } from "@vital/model";

/** Starts such a name among a query's mentions. The same marks are arrows, links and punctuation in other languages. */
const SCOPED = "::";
const PART = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const NAME = new RegExp(
  String.raw`(?<![\p{L}\p{N}_])${PART}(?:(?:::[~$]?|\??->|[#\\.])${PART})*(?:[?!](?![=\p{L}]))?`,
  "gu",
);

/** `shop::Cart::add` yields `Cart.add` and `add`. What stands before an arrow is a variable. */
export function scopedMentionsIn(text: string): { name: string; isCode: true }[] {
  const names = [...text.matchAll(NAME)].flatMap(({ 0: written, index }) => {
    const parts = written.replace(/^.*->/, "").split(/::\$?|[#\\.]/);
    const last = parts.at(-1) ?? "";
    const ends = [parts.slice(-2).join("."), last];
    const isScoped = /::|->|[#\\]/.test(written);
    if (!/[?!]$/.test(last)) return isScoped ? ends : [];
    const after = text.slice(index + written.length, index + written.length + 2);
    const endsSentence = !/^(?:[`(,]| \p{Ll})/u.test(after);
    const isCode = parts.length > 1 || isScoped || last.includes("_") || /^[`(]/.test(after) || written === text;
    return [...(isCode ? ends : []), ...(isScoped && endsSentence ? ends.map((name) => name.slice(0, -1)) : [])];
  });
  return distinct(names).map((name) => ({ name: SCOPED + name, isCode: true }));
}

/** As the store's `named`, but a scoped name finds only objects of the languages that write it so. */
export async function namedAsWritten(
  names: string[],
  bounds: SearchBounds,
  snapshot: Snapshot,
  realm?: Realm,
): Promise<Map<string, string[]>> {
  const plain = (name: string): string => (name.startsWith(SCOPED) ? name.slice(SCOPED.length) : name);
  const found = await snapshot.named(distinct(names.map(plain)), bounds, realm);
  return new Map(
    names.map((name) => {
      const ids = found.get(plain(name)) ?? [];
      if (name === plain(name)) return [name, ids];
      // If the list was cut, what is left after filtering would make a common name look rare.
      return [name, ids.length < bounds.limit ? ids.filter((id) => hasNamespaces(parseId(id).path)) : []];
    }),
  );
}
