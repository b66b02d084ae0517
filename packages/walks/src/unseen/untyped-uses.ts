// A call on a value of unknown type is recorded as unresolved. A field's uses are too many for that, so they are searched.
import { type GraphObject, getOrCreate, type Snapshot } from "@vital/model";
import { knownUsesIn } from "./known-uses.ts";
import { wordsFor } from "./mentions.ts";
import { filesWithWords, type Hit, hitsIn, MOST_FILES_READ, mayUse, type Named } from "./search.ts";

/** The lines that name a member like one of these fields, and have no edge to anything of that name. */
export async function untypedUsesOf(
  fields: GraphObject[],
  snapshot: Snapshot,
): Promise<{ hits: Hit[]; isCut: boolean }> {
  const named: Named = new Map();
  for (const field of fields) for (const word of wordsFor(field)) getOrCreate(named, word, () => []).push(field);
  if (named.size === 0) return { hits: [], isCut: false };
  const isPossibleUser = mayUse(named);
  const { files: found, isCut } = await filesWithWords(named, "code", snapshot);
  const files = found.filter(({ path }) => isPossibleUser(path));
  const hits = (await hitsIn(files, named, "unknown receiver", snapshot)).map((hit) => ({
    ...hit,
    mentions: hit.mentions.filter(({ isMember }) => isMember),
  }));
  const knownAt = await knownUsesIn(hits, snapshot);
  return {
    hits: hits.map((hit) => ({
      ...hit,
      mentions: hit.mentions.filter((mention) => {
        const { uses, isDeclaration } = knownAt(hit, mention);
        return !isDeclaration && !uses.some(({ lines }) => lines?.includes(mention.line) ?? true);
      }),
    })),
    isCut: isCut || files.length > MOST_FILES_READ,
  };
}
