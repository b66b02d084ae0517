import { distinct, EDGE_KINDS, type Edge, type FileRef, groupBy, inBatches, NO_LIMIT } from "@vital/model";
import type { Staging } from "./generation.ts";
import { fileKeys, toKey } from "./keys.ts";
import { neighboursOf } from "./neighbours.ts";
import { typeOf } from "./relationships.ts";
import { CHOSEN_FILES, matchObject, visible, wholeId } from "./statements.ts";
import { renew } from "./succession.ts";

const SOURCES_A_STATEMENT = 3000;

const OBJECT_IDS = `${CHOSEN_FILES}
  MATCH (file)-[:HAS_REGION]->()-[:HAS_OBJECT]->(object) WHERE ${visible("object")}
  RETURN collect(${wholeId("object")})`;

const CREATE = `UNWIND $sources AS put
  ${matchObject("source", "put[0]")}
  WITH source, put[1] AS edges
  UNWIND edges AS edge
  ${matchObject("target", "edge[0]")}
  CREATE (source)-[:$(edge[1]) {guessed: edge[2]}]->(target)
  RETURN count(*) AS result`;

const bySource = (edges: Edge[]): Map<string, Edge[]> => groupBy(edges, ({ from }) => from);

const spelled = (edges: Edge[] = []): string =>
  JSON.stringify(edges.map(({ kind, confidence, to }) => `${kind} ${confidence} ${to}`).sort());

/** For objects of this generation that no edge leaves yet. */
export async function createEdges({ stage }: Staging, edges: Edge[]): Promise<void> {
  const sources = [...bySource(edges)].map(([from, leaving]) => [
    toKey(from),
    leaving.map(({ to, kind, confidence }) => [toKey(to), typeOf(kind), confidence === "guessed" || null]),
  ]);
  for (const batch of inBatches(sources, SOURCES_A_STATEMENT)) await stage(CREATE, { sources: batch });
}

/** Makes these the edges that leave the files. Only objects whose edges differ are touched. */
export async function replaceEdges(staging: Staging, files: FileRef[], edges: Edge[]): Promise<void> {
  if (files.length === 0) return;
  const [[ids = []] = []] = await staging.run<[string[]]>(OBJECT_IDS, { keys: fileKeys(files) });
  const before = bySource(await neighboursOf(staging, ids, { direction: "out", kinds: EDGE_KINDS, limit: NO_LIMIT }));
  const after = bySource(edges);
  const changed = distinct([...before.keys(), ...after.keys()]).filter(
    (id) => spelled(before.get(id)) !== spelled(after.get(id)),
  );
  await renew(staging, changed);
  await createEdges(
    staging,
    changed.flatMap((id) => after.get(id) ?? []),
  );
}
