// Finds the files that name an object but have no edges to it. Without them, an answer would seem complete.

import { syntaxOf } from "@vital/languages/profiles";
import {
  compareFiles,
  distinct,
  distinctBy,
  type FileRef,
  fileId,
  type GraphObject,
  groupBy,
  isPassage,
  type RepoRecord,
  type Snapshot,
} from "@vital/model";
import { someOf, termsOf } from "@vital/text";
import type { Unseen, UnseenFile } from "../results.ts";
import { inHalfParsed } from "./half-parsed.ts";
import { wordOf } from "./mentions.ts";
import { filesWithWords, type Hit, hitsIn, MOST_FILES_READ, type Named } from "./search.ts";
import { inSkipped, type SkippedText } from "./skipped.ts";
import { untypedUsesOf } from "./untyped-uses.ts";

const FILES_LISTED = 10;

export interface UnseenUsers {
  unseen: Unseen;
  cut: string[];
  notes: string[];
}

/**
 * The files that name any of the objects in `used`, and are not parsed, half-parsed or skipped. For a field among the
 * `targets`, also those that may use it through a value of unknown type.
 */
export async function unseenUsersOf(
  { targets, used }: Record<"targets" | "used", GraphObject[]>,
  records: RepoRecord[],
  snapshot: Snapshot,
  read: SkippedText,
): Promise<UnseenUsers> {
  const code = used.filter((object) => !isPassage(object) && wordOf(object) !== undefined);
  const named = groupBy(code, (object) => wordOf(object) as string);
  if (named.size === 0) return { unseen: { count: 0, files: [] }, cut: [], notes: [] };
  const [unparsed, halfParsedFiles] = [await inUnparsed(named, snapshot), await inHalfParsed(named, records, snapshot)];
  const { hits: skipped, unread } = inSkipped(named, records, read);
  const targetIds = new Set(targets.map(({ id }) => id));
  const fields = code.filter(({ id, kind, isAccessor }) => (kind === "field" || isAccessor) && targetIds.has(id));
  const searches = [unparsed, halfParsedFiles, await untypedUsesOf(fields, snapshot)];
  const found = [...searches.flatMap((search) => search.hits), ...skipped];
  const hits = distinctBy(
    found.filter(({ mentions }) => mentions.length > 0),
    fileId,
  );
  const ranked = hits
    .map((hit) => ({ hit, uncertainty: uncertaintyOf(hit) }))
    .sort((a, b) => a.uncertainty - b.uncertainty || compareFiles(a.hit, b.hit));
  return {
    unseen: { count: hits.length, files: ranked.slice(0, FILES_LISTED).map(({ hit }) => toUnseenFile(hit)) },
    cut: searches.some(({ isCut }) => isCut) ? ["More files without edges may name it than were searched."] : [],
    notes: unread.length > 0 ? [unreadNote(unread)] : [],
  };
}

/** A name of several words is seldom there by chance. */
const uncertaintyOf = ({ path, mentions }: Hit): number =>
  4 * Number(!mentions.some(({ word }) => termsOf(word).length > 1)) +
  2 * Number(!mentions.some(({ isCodeLike }) => isCodeLike)) +
  Number(syntaxOf(path) !== "code");

const toUnseenFile = ({ repo, path, reason, mentions }: Hit): UnseenFile => ({
  repo,
  path,
  reason,
  lines: distinct(mentions.map(({ line }) => line)),
});

const unreadNote = (files: FileRef[]): string =>
  `Skipped and not searched, so there may be more in: ${someOf(files.map(fileId))}. "vital status" says why.`;

async function inUnparsed(named: Named, snapshot: Snapshot): Promise<{ hits: Hit[]; isCut: boolean }> {
  const { files, isCut } = await filesWithWords(named, "text", snapshot);
  const isProse = ({ path }: FileRef): number => Number(syntaxOf(path) === "prose");
  const proseLast = files.toSorted((a, b) => isProse(a) - isProse(b));
  const hits = await hitsIn(proseLast, named, "not parsed", snapshot);
  return { hits, isCut: isCut || files.filter((file) => !isProse(file)).length > MOST_FILES_READ };
}
