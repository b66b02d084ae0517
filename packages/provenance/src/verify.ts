// Checks what a saved context showed against the current index.
import { type CodeObject, distinct, fileId, type GraphObject, groupBy, hashText, toCodeObject } from "@vital/model";
import { textOf } from "@vital/text";
import type { Lookup } from "./lookup.ts";
import { currentObjects } from "./moved-ids.ts";
import type { Verification, VerifiedItem } from "./results.ts";

const MOST_WITH_NAME = 50;

export interface SavedItem {
  object: Pick<CodeObject, "id" | "name" | "start"> & { kind: string };
  hash: string;
}

/** A window of an indexed file is of the same kind, but is never named after its hash. */
const isUnindexed = ({ kind, name }: SavedItem["object"]): boolean =>
  kind === "text" && /^text-[\da-f]{12}$/.test(name);

export async function verify(saved: SavedItem[], lookup: Lookup): Promise<Verification> {
  const indexed = saved.filter(({ object }) => !isUnindexed(object));
  const current = await currentObjects(distinct(indexed.map(({ object }) => object.id)), lookup);
  const hashes = await hashesOf([...current.values()], lookup);
  const isIntact = ({ object, hash }: SavedItem): boolean => hashes.get(current.get(object.id)?.id ?? "") === hash;
  const differing = indexed.filter((item) => !isIntact(item));
  const foundByText = await findByText(differing, current, lookup);

  const items = saved.map((item): VerifiedItem => {
    const { id, start } = item.object;
    const now = foundByText.get(item) ?? current.get(id);
    if (!now) return { id, status: isUnindexed(item.object) ? "unindexed" : "gone", object: null };
    const isInPlace = now.id === id && now.start === start;
    const status = !isIntact(item) && !foundByText.has(item) ? "changed" : isInPlace ? "current" : "moved";
    return { id, status, object: toCodeObject(now) };
  });
  return { current: items.every(({ status }) => status === "current" || status === "unindexed"), items };
}

async function hashesOf(objects: GraphObject[], lookup: Lookup): Promise<Map<string, string>> {
  const files = await lookup.textsById(objects);
  const hashOf = (object: GraphObject): string => hashText(textOf(object, files.get(fileId(object))?.text.lines ?? []));
  return new Map(objects.map((object) => [object.id, hashOf(object)]));
}

/** The same text under another id, with no move on record: two objects of one name swapped places, or a repo was renamed. */
async function findByText(
  items: SavedItem[],
  current: ReadonlyMap<string, GraphObject>,
  lookup: Lookup,
): Promise<Map<SavedItem, GraphObject>> {
  const names = items.flatMap(({ object }) => (object.kind === "module" ? [] : object.name));
  const bounds = { limit: MOST_WITH_NAME };
  const sameName = [...(await lookup.named(names, bounds, "code")), ...(await lookup.named(names, bounds, "text"))];
  const hashes = await hashesOf(sameName, lookup);
  const byText = groupBy(sameName, ({ id, name }) => `${hashes.get(id)} ${name}`);
  const found = new Map<SavedItem, GraphObject>();
  for (const item of items) {
    const [withId, alike] = [current.get(item.object.id), byText.get(`${item.hash} ${item.object.name}`)];
    // While the id exists, a copy in another file says nothing about what became of this one.
    const moved = alike?.find((other) => !withId || fileId(other) === fileId(withId));
    if (moved) found.set(item, moved);
  }
  return found;
}
