import { fileId, type RepoRecord, type Snapshot } from "@vital/model";
import { knownUsesIn } from "./known-uses.ts";
import type { Mention } from "./mentions.ts";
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
  const knownAt = await knownUsesIn(hits, snapshot);
  return hits.map((hit) => {
    const imports = new Set<string>();
    const isKnown = (mention: Mention): boolean => {
      const { owner, uses: own, isDeclaration } = knownAt(hit, mention);
      if (owner?.kind !== "module") return own.length > 0 || isDeclaration;
      // What could not be parsed falls to the module, whose import of a name accounts only for its first mention.
      if (own.some(({ lines }) => lines?.includes(mention.line))) return true;
      return own.length > 0 && imports.size < imports.add(mention.word).size;
    };
    return { ...hit, mentions: hit.mentions.filter((mention) => !isKnown(mention)) };
  });
}
