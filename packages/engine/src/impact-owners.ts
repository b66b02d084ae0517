// Sums up who owns a change, and who owns what depends on it.
import { compareText, distinct, distinctFiles, type FileRef, fileId, type GraphObject, groupBy } from "@vital/model";
import { type ChangedFiles, codeOwnersOf, type Lookup } from "@vital/provenance";
import type { Owned } from "@vital/provenance/results";
import { someOf } from "@vital/text";
import { isTest } from "@vital/walks";
import type { Impact, Ownership, Share } from "@vital/walks/results";

const EXAMPLES = 5;

type OwnedFile = FileRef & Owned & { objects: GraphObject[] };

function shareOf(files: OwnedFile[]): Share {
  const objects = files.flatMap((file) => file.objects);
  const tests = objects.filter(isTest).length;
  return {
    files: files.length,
    objects: objects.length - tests,
    tests,
    repos: distinct(files.map(({ repo }) => repo)).sort(),
  };
}

function ownershipOf(
  { files, unplaced }: ChangedFiles,
  objects: GraphObject[],
  ownersOf: (file: FileRef) => Owned,
): Ownership {
  const inFile = groupBy(objects, fileId);
  const all = files.map((file): OwnedFile => ({ ...file, ...ownersOf(file), objects: inFile.get(fileId(file)) ?? [] }));
  const pairs = all.flatMap((file) => file.owners.map((name) => ({ name, file })));
  // Forges ignore the case of a name.
  const owners = [...groupBy(pairs, ({ name }) => name.toLowerCase()).values()]
    .map((own) => ({ name: own[0]?.name ?? "", ...shareOf(own.map(({ file }) => file)) }))
    .sort((a, b) => b.objects - a.objects || b.files - a.files || compareText(a.name, b.name));
  const unowned = all.filter(({ owners, ownersUnknown }) => owners.length === 0 && !ownersUnknown);
  const unknown = all.filter(({ ownersUnknown }) => ownersUnknown);
  const reasons = [
    ...[...groupBy(unknown, ({ ownersUnknown }) => ownersUnknown)].map(
      ([reason, own]) => `in ${someOf(shareOf(own).repos)}, ${reason}`,
    ),
    ...(unplaced.length > 0 ? [`the diff does not say which repo has ${someOf(unplaced)}`] : []),
  ];
  return {
    owners,
    ...(unowned.length > 0 && { unowned: { ...shareOf(unowned), examples: unowned.slice(0, EXAMPLES).map(fileId) } }),
    ...(reasons.length > 0 && { unknown: { ...shareOf(unknown), files: unknown.length + unplaced.length, reasons } }),
  };
}

export const filesOf = (objects: GraphObject[]): FileRef[] =>
  distinctFiles(objects).map(({ repo, path }) => ({ repo, path }));

export async function ownersOfImpact(
  changed: ChangedFiles,
  { targets, reached }: Record<"targets" | "reached", GraphObject[]>,
  lookup: Lookup,
): Promise<Pick<Impact, "owners">> {
  const dependents = { files: filesOf(reached), unplaced: [] };
  const files = [...changed.files, ...dependents.files];
  const repos = new Set(files.map(({ repo }) => repo));
  const involved = (await lookup.records()).filter(({ name }) => changed.unplaced.length > 0 || repos.has(name));
  if (involved.every(({ codeOwners }) => codeOwners === null)) return {};
  const ownersOf = await codeOwnersOf(files, lookup);
  return {
    owners: {
      changed: ownershipOf(changed, targets, ownersOf),
      dependents: ownershipOf(dependents, reached, ownersOf),
    },
  };
}
