import { distinct, fileId, type GraphObject, groupBy, LINK_KINDS, NO_LIMIT, type Snapshot } from "@vital/model";
import { lineOwners } from "@vital/text";
import { type Mention, wordOf, wordsFor } from "./mentions.ts";
import type { Hit } from "./search.ts";

/** What the graph already says of a mention. */
export interface Known {
  /** The innermost object on its line. */
  owner: GraphObject | undefined;
  /** The owner's edges to objects of that name, and its unresolved calls of it. */
  uses: { lines?: number[] }[];
  isDeclaration: boolean;
}

export async function knownUsesIn(hits: Hit[], snapshot: Snapshot): Promise<(hit: Hit, mention: Mention) => Known> {
  const outlines = groupBy(await snapshot.outlines(hits), fileId);
  const owners = new Map([...outlines].map(([file, outline]) => [file, lineOwners(outline)]));
  const ownerOf = (hit: Hit, { line }: Mention): GraphObject | undefined => owners.get(fileId(hit))?.[line];
  const declarations = new Set(
    [...outlines].flatMap(([file, outline]) => outline.map((object) => `${file}:${object.line} ${wordOf(object)}`)),
  );
  const ids = distinct(hits.flatMap((hit) => hit.mentions.flatMap((mention) => ownerOf(hit, mention)?.id ?? [])));
  const edges = await snapshot.neighbours(ids, { direction: "out", kinds: LINK_KINDS, limit: NO_LIMIT });
  const words = new Map(
    (await snapshot.objects(distinct(edges.map(({ to }) => to)))).map((used) => [used.id, wordsFor(used)]),
  );
  const uses = [
    ...edges.flatMap(({ from, to, lines }) => words.get(to)?.map((word) => ({ from, word, lines })) ?? []),
    ...(await snapshot.unresolvedFrom(ids, NO_LIMIT)).map(({ from, name, lines }) => ({ from, word: name, lines })),
  ];
  const known = groupBy(uses, ({ from, word }) => `${from} ${word}`);
  return (hit, mention) => {
    const owner = ownerOf(hit, mention);
    return {
      owner,
      uses: known.get(`${owner?.id} ${mention.word}`) ?? [],
      isDeclaration: declarations.has(`${fileId(hit)}:${mention.line} ${mention.word}`),
    };
  };
}
