import {
  distinct,
  fileId,
  type GraphObject,
  groupBy,
  LINK_KINDS,
  NO_LIMIT,
  type RepoRecord,
  type Snapshot,
} from "@vital/model";
import { lineOwners } from "@vital/text";
import { type Mention, wordOf } from "./mentions.ts";
import { filesWithWords, type Hit, hitsIn, MOST_FILES_READ, mayUse, type Named } from "./search.ts";

export async function inHalfParsed(
  named: Named,
  records: RepoRecord[],
  snapshot: Snapshot,
): Promise<{ hits: Hit[]; isCut: boolean }> {
  const isPossibleUser = mayUse(named);
  const halfParsedFiles = records.flatMap(({ name: repo, halfParsed = [] }) =>
    halfParsed.filter(isPossibleUser).map((path) => ({ repo, path })),
  );
  const withWords =
    halfParsedFiles.length > MOST_FILES_READ ? await filesWithWords(named, "code", snapshot) : undefined;
  const withWordsIds = new Set(withWords?.files.map(fileId));
  const files = withWords ? halfParsedFiles.filter((file) => withWordsIds.has(fileId(file))) : halfParsedFiles;
  const hits = await withoutKnownUses(await hitsIn(files, named, "half-parsed", snapshot), snapshot);
  return { hits, isCut: withWords?.isCut || files.length > MOST_FILES_READ };
}

/** Most of a half-parsed file has its edges. What is left is a name in an object that neither has nor uses it. */
async function withoutKnownUses(hits: Hit[], snapshot: Snapshot): Promise<Hit[]> {
  if (hits.length === 0) return [];
  const outlines = groupBy(await snapshot.outlines(hits), fileId);
  const owners = new Map([...outlines].map(([file, outline]) => [file, lineOwners(outline)]));
  const ownerOf = (hit: Hit, { line }: Mention): GraphObject | undefined => owners.get(fileId(hit))?.[line];
  const ids = distinct(hits.flatMap((hit) => hit.mentions.flatMap((mention) => ownerOf(hit, mention)?.id ?? [])));
  const edges = await snapshot.neighbours(ids, { direction: "out", kinds: LINK_KINDS, limit: NO_LIMIT });
  const words = new Map(
    (await snapshot.objects(distinct(edges.map(({ to }) => to)))).map((used) => [used.id, wordOf(used)]),
  );
  const uses = [
    ...edges.map(({ from, to, lines }) => ({ from, word: words.get(to), lines })),
    ...(await snapshot.unresolvedFrom(ids, NO_LIMIT)).map(({ from, name, lines }) => ({ from, word: name, lines })),
  ];
  const known = groupBy(uses, ({ from, word }) => `${from} ${word}`);
  return hits.map((hit) => {
    const imports = new Set<string>();
    const isKnown = (mention: Mention): boolean => {
      const owner = ownerOf(hit, mention);
      const own = known.get(`${owner?.id} ${mention.word}`) ?? [];
      if (owner?.kind !== "module")
        return own.length > 0 || (owner?.line === mention.line && wordOf(owner) === mention.word);
      // What could not be parsed falls to the module, whose import of a name accounts only for its first mention.
      if (own.some(({ lines }) => lines?.includes(mention.line))) return true;
      return own.length > 0 && imports.size < imports.add(mention.word).size;
    };
    return { ...hit, mentions: hit.mentions.filter((mention) => !isKnown(mention)) };
  });
}
