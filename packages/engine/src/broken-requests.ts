// Compares the traffic on the two sides of a diff. A route can change without any object that it names changing.
import { type Broken, brokenBetween, TrafficReader } from "@vital/endpoints";
import {
  compareFiles,
  distinct,
  type FileRef,
  type FileTraffic,
  fileId,
  groupBy,
  type Resolution,
  type TrafficPart,
} from "@vital/model";
import type { Lookup } from "@vital/provenance";
import type { BrokenRequest } from "@vital/walks/results";

/** The files that are otherwise on one side than in the index. */
type SideTraffic = (FileRef & Pick<Resolution, "traffic">)[];

function readerWith(files: SideTraffic, lookup: Lookup): TrafficReader {
  if (files.length === 0) return lookup.traffic;
  const replaced = new Set(files.map(fileId));
  return new TrafficReader({
    repoRecords: () => lookup.records(),
    async traffic<Part extends TrafficPart>(part: Part): Promise<FileTraffic<Part>[]> {
      const kept = (await lookup.snapshot.traffic(part)).filter((file) => !replaced.has(fileId(file)));
      return [...kept, ...partOf(files, part)].sort(compareFiles);
    },
  });
}

const partOf = <Part extends TrafficPart>(files: SideTraffic, part: Part): FileTraffic<Part>[] =>
  files.flatMap(({ repo, path, traffic }) =>
    traffic?.[part].length
      ? { repo, path, project: traffic.project, isTest: traffic.isTest, items: traffic[part] }
      : [],
  );

async function differsFromIndex(files: SideTraffic, { snapshot }: Lookup): Promise<boolean> {
  const factsIn = (own: FileTraffic<TrafficPart>[]): string =>
    JSON.stringify(
      own.toSorted(compareFiles).map((file) => [fileId(file), file.items]),
      (key, value) => (key === "line" ? undefined : value),
    );
  for (const part of ["wiring", "requests"] as const)
    if (factsIn(partOf(files, part)) !== factsIn(await snapshot.traffic(part, files))) return true;
  return false;
}

export async function brokenRequests(
  before: SideTraffic,
  after: SideTraffic,
  lookup: Lookup,
): Promise<BrokenRequest[]> {
  if (!(await differsFromIndex([...before, ...after], lookup))) return [];
  const broken = brokenBetween(await readerWith(before, lookup).sent(), await readerWith(after, lookup).sent());
  broken.sort((a, b) => Number(a.before.place.isTest) - Number(b.before.place.isTest));
  const unindexed = new Set(before.map(fileId));
  /** As the index has it. */
  const lineOf = ({ before: was, after: is }: Broken): number | undefined =>
    (unindexed.has(fileId(was.place)) ? is : was)?.request.line;
  return [
    ...groupBy(broken, (one) => `${one.before.request.from}\0${one.endpoint.handler}\0${one.endpoint.label}`).values(),
  ].map((same) => {
    const { before: was, after: is, endpoint } = same[0] as Broken;
    return {
      from: was.request.from,
      to: endpoint.handler,
      protocol: endpoint.protocol,
      endpoint: endpoint.label,
      confidence: was.isCertain ? "resolved" : "guessed",
      lines: distinct(same.flatMap((one) => lineOf(one) ?? [])).sort((a, b) => a - b),
      changed: is?.label === was.label ? "endpoint" : "request",
    };
  });
}
