// Compares the files in an answer with the disk, and warns of those that have changed.
import { isFolderHere, textOnDisk } from "@vital/ingest/on-disk";
import { redacted } from "@vital/languages/profiles";
import { distinct, distinctFiles, type FileRef, type Freshness, fileId, type SourceFile } from "@vital/model";
import type { Lookup } from "@vital/provenance";
import { isRedacted, someOf } from "@vital/text";

const MOST_FILES_COMPARED = 200;

export const objectsIn = (entries: { object: FileRef | null }[]): FileRef[] =>
  entries.flatMap(({ object }) => object ?? []);

/** `loaded` are stored files that need not be read again. */
export async function freshnessOf(shown: FileRef[], lookup: Lookup, loaded: SourceFile[] = []): Promise<Freshness> {
  const stale = await changedAmong(distinctFiles(shown), lookup, loaded);
  return stale.length > 0
    ? { stale, notes: [`Stale: ${someOf(stale)} changed on disk after the last index. Run "vital index".`] }
    : {};
}

export async function withFreshness<T extends Freshness>(answer: T, shown: FileRef[], lookup: Lookup): Promise<T> {
  const { notes, ...rest } = await freshnessOf(shown, lookup);
  return { ...answer, ...rest, ...(notes && { notes: [...(answer.notes ?? []), ...notes] }) };
}

async function changedAmong(shown: FileRef[], lookup: Lookup, loaded: SourceFile[]): Promise<string[]> {
  const { snapshot } = lookup;
  const repos = await snapshot.repos();
  const names = distinct(shown.map(({ repo }) => repo));
  const local = repos.filter(({ name, source }) => names.includes(name) && isFolderHere(source));
  const folders = new Map(local.map(({ name, source }) => [name, source]));
  const compared = shown.filter(({ repo }) => folders.has(repo)).slice(0, MOST_FILES_COMPARED);
  const known = new Map(loaded.map((file) => [fileId(file), file]));
  const held = compared.flatMap((file) => known.get(fileId(file)) ?? []);
  const files = held.length === compared.length ? held : await snapshot.files(compared);
  const changed = files.filter((file) => !isAsStored(textOnDisk(folders.get(file.repo) as string, file.path), file));
  // A repo that was indexed at a revision is meant to differ from its folder.
  const pinned = changed.length > 0 ? (await lookup.records()).filter(({ ref }) => ref) : [];
  return changed.filter(({ repo }) => !pinned.some(({ name }) => name === repo)).map(fileId);
}

/** Files are stored without their secrets, so a change to a secret alone does not count. */
const isAsStored = (onDisk: string | undefined, { path, text }: SourceFile): boolean =>
  onDisk === text || (onDisk !== undefined && isRedacted(text) && redacted(onDisk, path) === text);
