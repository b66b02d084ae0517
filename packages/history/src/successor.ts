import { FileHistory } from "./file-history.ts";
import { stepAway } from "./follow-forward.ts";
import { type HistoryRepo, withReader } from "./open-reader.ts";
import { toIndexId, toRootId } from "./root-ids.ts";

/** The id that an object was given by the commit that took this one away. It never fetches: the id may be a typo. */
export function successorInHistory(repo: HistoryRepo, old: string): Promise<string | undefined> {
  return withReader(repo, { fetches: false }, async ({ reader }) => {
    const { id, path } = toRootId(repo, old);
    const step = reader && (await stepAway(id, await FileHistory.read(path, reader.head, reader), reader));
    return step?.next && toIndexId(repo, step.next.version);
  });
}
