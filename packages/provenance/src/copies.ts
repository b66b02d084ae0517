import { redacted } from "@vital/languages/profiles";
import { type CodeObject, compareText, distinct, toCodeObject } from "@vital/model";
import { splitLines, squeezed, textOf } from "@vital/text";
import type { Lookup } from "./lookup.ts";

const MOST_TERMS = 16;
const MOST_HOLDERS = 200;

async function textOfObject(object: CodeObject, lookup: Lookup): Promise<string> {
  const [file] = await lookup.texts([object]);
  return textOf(object, file?.text.lines ?? []);
}

/** Old versions are read without their secrets, so history takes today's so too, even where the store has them. */
export async function redactedTextOf(object: CodeObject, lookup: Lookup): Promise<string> {
  const record = (await lookup.records()).find(({ name }) => name === object.repo);
  if (record?.redact !== false) return textOfObject(object, lookup);
  const [file] = await lookup.texts([object]);
  return textOf(object, splitLines(redacted(`${file?.text.lines.join("\n") ?? ""}\n`, object.path)));
}

/** The other objects, in any repo, that have an object's text, whitespace aside. */
export async function copiesOf(id: string, lookup: Lookup): Promise<CodeObject[]> {
  const { snapshot } = lookup;
  const [object] = await snapshot.objects([id]);
  if (!object?.terms) return [];
  const terms = distinct(object.terms.split(" "));
  const counts = await snapshot.termCounts(terms);
  const rarest = terms.sort((a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0)).slice(0, MOST_TERMS);
  const holders = await snapshot.objects(await snapshot.holdersOfAll(rarest, { limit: MOST_HOLDERS }));
  const alike = holders.filter(
    (other) => other.id !== id && other.kind === object.kind && other.terms === object.terms,
  );
  await lookup.texts(alike);
  const own = squeezed(await textOfObject(object, lookup));
  const copies: CodeObject[] = [];
  for (const other of alike) if (squeezed(await textOfObject(other, lookup)) === own) copies.push(toCodeObject(other));
  return copies.sort((a, b) => compareText(a.id, b.id));
}
