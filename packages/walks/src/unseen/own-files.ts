import { distinctFiles, fileId, type GraphObject, type RepoRecord, realmOf, type Snapshot } from "@vital/model";
import { someOf } from "@vital/text";

const earlierReleaseNote = (repos: string[]): string =>
  `An earlier release indexed ${someOf(repos)}, and kept no list of what it skipped, and no marks on inline tests or ` +
  'calls through super. So users and tests may be missing, and overrides wrongly listed. Run "vital index".';

/** Why a walk from these objects may be incomplete: their files were not fully parsed, or the index is old. */
export async function notesOnOwnFiles(
  objects: GraphObject[],
  records: RepoRecord[],
  snapshot: Snapshot,
): Promise<string[]> {
  const stored = await snapshot.objects(objects.map(({ id }) => id));
  const unparsed = distinctFiles(stored.filter((object) => realmOf(object) === "text")).map(fileId);
  const isHalfParsed = ({ repo, path }: GraphObject): boolean =>
    records.some(({ name, halfParsed }) => name === repo && halfParsed?.includes(path));
  const halfParsed = distinctFiles(objects.filter(isHalfParsed)).map(fileId);
  const outdated = records.filter(({ skipped }) => !skipped).map(({ name }) => name);
  return [
    ...(unparsed.length > 0 ? [`Not parsed, so what it uses and what uses it are unknown: ${someOf(unparsed)}.`] : []),
    ...(halfParsed.length > 0 ? [`Half-parsed, so some of its edges may be missing: ${someOf(halfParsed)}.`] : []),
    ...(outdated.length > 0 ? [earlierReleaseNote(outdated)] : []),
  ];
}
