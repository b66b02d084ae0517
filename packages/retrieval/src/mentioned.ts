import type { Mention } from "./query/mentions.ts";
import { highest, type ScoreMap } from "./score-map.ts";

/** A name that this many objects have means none of them. */
export const MOST_OF_ONE_NAME = 20;

/** Shares each mention among the objects of its name. `counts` says which of those take a share. */
export function mentionedBy(
  mentions: Mention[],
  idsByName: ReadonlyMap<string, string[]>,
  counts: (id: string) => boolean = () => true,
): ScoreMap {
  return highest(
    mentions.flatMap(({ name }) => {
      const ids = idsByName.get(name) ?? [];
      const share = ids.length < MOST_OF_ONE_NAME ? 1 / Math.sqrt(ids.filter(counts).length || 1) : 0;
      return ids.map((id) => [id, share] as const);
    }),
  );
}
