import { distinct, EDGE_KINDS, type Edge, groupBy, inBatches, NO_LIMIT } from "@vital/model";
import type { Staging } from "./generation.ts";
import { toKey } from "./keys.ts";
import { neighboursOf } from "./neighbours.ts";
import { replaceWithCopies } from "./replace-objects.ts";
import { matchObject, typeOf } from "./statements.ts";

const SOURCES_PER_STATEMENT = 3000;

const CREATE = `UNWIND $sources AS put
  ${matchObject("source", "put[0]")}
  WITH source, put[1] AS edges
  UNWIND edges AS edge
  ${matchObject("target", "edge[0]")}
  CREATE (source)-[:$(edge[1]) {guessed: edge[2], lines: edge[3], isSuper: edge[4], writes: edge[5], endpoint: edge[6]}]->(target)
  RETURN count(*) AS result`;

const bySource = (edges: Edge[]): Map<string, Edge[]> => groupBy(edges, ({ from }) => from);

/** As `CREATE` takes it. */
function toValues({ to, kind, confidence, lines, isSuper, writes, endpoint }: Edge): unknown[] {
  const details = [lines, isSuper, writes, endpoint].map((detail) => detail ?? null);
  return [toKey(to), typeOf(kind), confidence === "guessed" || null, ...details];
}

const serialised = (edges: Edge[] = []): string => JSON.stringify(edges.map((edge) => toValues(edge).join(" ")).sort());

/** For objects of this generation that have no outgoing edges yet. */
export async function createEdges({ stage }: Staging, edges: Edge[]): Promise<void> {
  const sources = [...bySource(edges)].map(([from, outgoing]) => [toKey(from), outgoing.map(toValues)]);
  for (const batch of inBatches(sources, SOURCES_PER_STATEMENT)) await stage(CREATE, { sources: batch });
}

/** Makes these the edges that leave the objects. Only those whose edges differ are touched. */
export async function replaceEdges(staging: Staging, ids: string[], edges: Edge[]): Promise<void> {
  const before = bySource(await neighboursOf(staging, ids, { direction: "out", kinds: EDGE_KINDS, limit: NO_LIMIT }));
  const after = bySource(edges);
  const changed = distinct([...before.keys(), ...after.keys()]).filter(
    (id) => serialised(before.get(id)) !== serialised(after.get(id)),
  );
  await replaceWithCopies(staging, changed);
  const outgoing = changed.flatMap((id) => after.get(id) ?? []);
  await createEdges(staging, outgoing);
}
