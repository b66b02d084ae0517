import { distinct, EDGE_KINDS, type Edge, groupBy, inBatches, NO_LIMIT } from "@vital/model";
import type { Staging } from "./generation.ts";
import { toKey } from "./keys.ts";
import { neighboursOf } from "./neighbours.ts";
import { typeOf } from "./relationships.ts";
import { matchObject } from "./statements.ts";
import { renew } from "./succession.ts";

const SOURCES_A_STATEMENT = 3000;

const CREATE = `UNWIND $sources AS put
  ${matchObject("source", "put[0]")}
  WITH source, put[1] AS edges
  UNWIND edges AS edge
  ${matchObject("target", "edge[0]")}
  CREATE (source)-[:$(edge[1]) {guessed: edge[2], lines: edge[3], isSuper: edge[4]}]->(target)
  RETURN count(*) AS result`;

const bySource = (edges: Edge[]): Map<string, Edge[]> => groupBy(edges, ({ from }) => from);

const spelled = (edges: Edge[] = []): string =>
  JSON.stringify(
    edges
      .map(({ kind, confidence, lines, isSuper, to }) => `${kind} ${confidence} ${lines ?? []} ${isSuper} ${to}`)
      .sort(),
  );

/** For objects of this generation that no edge leaves yet. */
export async function createEdges({ stage }: Staging, edges: Edge[]): Promise<void> {
  const sources = [...bySource(edges)].map(([from, leaving]) => [
    toKey(from),
    leaving.map(({ to, kind, confidence, lines = null, isSuper = null }) => [
      toKey(to),
      typeOf(kind),
      confidence === "guessed" || null,
      lines,
      isSuper,
    ]),
  ]);
  for (const batch of inBatches(sources, SOURCES_A_STATEMENT)) await stage(CREATE, { sources: batch });
}

/** Makes these the edges that leave the objects. Only those whose edges differ are touched. */
export async function replaceEdges(staging: Staging, ids: string[], edges: Edge[]): Promise<void> {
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
