import { distinctFiles, fileId, type GraphObject, realmOf, type Snapshot } from "@vital/model";
import { someOf } from "@vital/text";

/** Why the edges that leave these objects may be missing, if they may. */
export async function notesOnOwnFiles(objects: GraphObject[], snapshot: Snapshot): Promise<string[]> {
  const files = distinctFiles(objects);
  const records = new Map((await snapshot.repoRecords()).map((record) => [record.name, record]));
  const unparsed = distinctFiles(
    (await snapshot.objects(objects.map(({ id }) => id))).filter((object) => realmOf(object) === "text"),
  );
  const broken = files.filter(({ repo, path }) => records.get(repo)?.halfParsed?.includes(path));
  return [
    ...(unparsed.length > 0
      ? [`Not parsed, so what it uses and what uses it are unknown: ${someOf(unparsed.map(fileId))}.`]
      : []),
    ...(broken.length > 0 ? [`Half-parsed, so some of its edges may be missing: ${someOf(broken.map(fileId))}.`] : []),
  ];
}
