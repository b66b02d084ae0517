// What the searches of each kind of file share.

import { familyOf, mayCall } from "@vital/languages/profiles";
import {
  distinct,
  distinctFiles,
  type FileRef,
  type GraphObject,
  inBatches,
  parseId,
  type Realm,
  type Snapshot,
  TEXT_MARK,
  termIn,
} from "@vital/model";
import { formerTermsOf, termsOf } from "@vital/text";
import { type Mention, mentionsIn } from "./mentions.ts";

export const MOST_FILES_READ = 300;
const MOST_CANDIDATES = 5000;
const TERMS_PER_SEARCH = 200;

export interface Hit extends FileRef {
  reason: string;
  mentions: Mention[];
}

/** The objects that each word may mean. */
export type Named = Map<string, GraphObject[]>;

/** The files that the search index finds for the words. A word too short to have a term may be in any text. */
export async function filesWithWords(
  named: Named,
  realm: Realm,
  snapshot: Snapshot,
): Promise<{ files: FileRef[]; isCut: boolean }> {
  const terms = distinct([...named.keys()].flatMap((word) => [termsOf(word).at(-1), formerTermsOf(word).at(-1)]));
  const searched = terms.map((term) => (term === undefined ? TEXT_MARK : termIn(realm, term)));
  const found: string[][] = [];
  for (const batch of inBatches(searched, TERMS_PER_SEARCH))
    found.push(await snapshot.candidates(batch, { limit: MOST_CANDIDATES }));
  return {
    files: distinctFiles(found.flat().map((id) => parseId(id))),
    isCut: found.some(({ length }) => length === MOST_CANDIDATES),
  };
}

/** Reads the first of these files, and gives those that name any of the objects. */
export async function hitsIn(files: FileRef[], named: Named, reason: string, snapshot: Snapshot): Promise<Hit[]> {
  return (await snapshot.files(files.slice(0, MOST_FILES_READ)))
    .map(({ repo, path, text }) => ({ repo, path, reason, mentions: mentionsIn(path, text, named) }))
    .filter(({ mentions }) => mentions.length > 0);
}

/** Whether a file is in a language that could name one of the objects. */
export function mayUse(named: Named): (path: string) => boolean {
  const declaringFiles = [...new Map([...named.values()].flat().map(({ path }) => [familyOf(path), path])).values()];
  return (path) => declaringFiles.some((file) => mayCall(path, file));
}
