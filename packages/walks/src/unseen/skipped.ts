import { type FileRef, type RepoRecord, withSlashes } from "@vital/model";
import { skippedSourceIn } from "../skipped.ts";
import { mentionsIn } from "./mentions.ts";
import { type Hit, mayUse, type Named } from "./search.ts";

const MOST_SKIPPED_CHARACTERS = 32_000_000;

/** The text of a file that was skipped, if it can be had. It has not been redacted, so none of it is ever shown. */
export type SkippedText = (repo: RepoRecord, path: string) => string | undefined;

export function inSkipped(named: Named, records: RepoRecord[], read: SkippedText): { hits: Hit[]; unread: FileRef[] } {
  const [hits, unread, isPossibleUser] = [[] as Hit[], [] as FileRef[], mayUse(named)];
  let room = MOST_SKIPPED_CHARACTERS;
  for (const record of records) {
    const repo = record.name;
    for (const { path, reason } of skippedSourceIn(record)) {
      if (!isPossibleUser(path) || isIndexedApart(record, path, records)) continue;
      const text = room > 0 ? read(record, path) : undefined;
      room -= text?.length ?? 0;
      if (text === undefined) unread.push({ repo, path });
      else if ([...named.keys()].some((word) => text.includes(word))) {
        hits.push({ repo, path, reason: `skipped, ${reason}`, mentions: mentionsIn(path, text, named) });
      }
    }
  }
  return { hits, unread };
}

const isIndexedApart = ({ source }: RepoRecord, path: string, records: RepoRecord[]): boolean =>
  records.some((other) => withSlashes(other.source) === withSlashes(`${source}/${path}`).replace(/\/$/, ""));
