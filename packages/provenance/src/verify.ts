// Checks what a saved context showed against today's index.
import {
  type CodeObject,
  distinct,
  fileId,
  type GraphObject,
  groupBy,
  hashText,
  type Realm,
  toCodeObject,
} from "@vital/model";
import { textOf } from "@vital/text";
import { followIds } from "./lineage.ts";
import type { Lookup } from "./lookup.ts";
import type { Verification, VerifiedItem } from "./results.ts";

const MOST_NAMESAKES = 50;

export interface SavedItem {
  object: Pick<CodeObject, "id" | "name" | "start"> & { kind: string };
  hash: string;
}

/** A window of an indexed file is of the same kind, but is never named after its hash. */
const isUnindexed = ({ kind, name }: SavedItem["object"]): boolean =>
  kind === "text" && /^text-[\da-f]{12}$/.test(name);

export async function verify(saved: SavedItem[], lookup: Lookup): Promise<Verification> {
  const indexed = saved.filter(({ object }) => !isUnindexed(object));
  const today = await followIds(distinct(indexed.map(({ object }) => object.id)), lookup);
  const hashes = await hashesOf([...today.values()], lookup);
  const isIntact = ({ object, hash }: SavedItem): boolean => hashes.get(today.get(object.id)?.id ?? "") === hash;
  const strays = await findStrays(
    indexed.filter((item) => !isIntact(item)),
    today,
    lookup,
  );

  const items = saved.map((item): VerifiedItem => {
    const { id, start } = item.object;
    const now = strays.get(item) ?? today.get(id);
    if (!now) return { id, status: isUnindexed(item.object) ? "unindexed" : "gone", object: null };
    const isInPlace = now.id === id && now.start === start;
    const status = !isIntact(item) && !strays.has(item) ? "changed" : isInPlace ? "current" : "moved";
    return { id, status, object: toCodeObject(now) };
  });
  return { current: items.every(({ status }) => status === "current" || status === "unindexed"), items };
}

async function hashesOf(objects: GraphObject[], lookup: Lookup): Promise<Map<string, string>> {
  const lines = new Map((await lookup.texts(objects)).map((file) => [fileId(file), file.text.lines]));
  return new Map(objects.map((object) => [object.id, hashText(textOf(object, lines.get(fileId(object)) ?? []))]));
}

/** The same text under another id, where no move is on record: namesakes that swapped, or a repo with a new name. */
async function findStrays(
  items: SavedItem[],
  today: ReadonlyMap<string, GraphObject>,
  lookup: Lookup,
): Promise<Map<SavedItem, GraphObject>> {
  const names = distinct(items.flatMap(({ object }) => (object.kind === "module" ? [] : object.name)));
  const idsIn = async (realm: Realm): Promise<string[]> =>
    [...(await lookup.snapshot.named(names, { limit: MOST_NAMESAKES }, realm)).values()].flat();
  const namesakes = await lookup.snapshot.objects(
    distinct([...(await idsIn("code")), ...(await idsIn("text"))]).sort(),
  );
  const hashes = await hashesOf(namesakes, lookup);
  const byText = groupBy(namesakes, ({ id, name }) => `${hashes.get(id)} ${name}`);
  return new Map(
    items.flatMap((item) => {
      const holder = today.get(item.object.id);
      // While the id lives on, a copy in another file says nothing about what became of this one.
      const stray = byText
        .get(`${item.hash} ${item.object.name}`)
        ?.find((other) => !holder || fileId(other) === fileId(holder));
      return stray ? [[item, stray] as const] : [];
    }),
  );
}
