import { distinct, type Edge, type GraphObject, type Snapshot } from "@vital/model";
import { codeLinesOf } from "@vital/text";

/** Reads the files of these edges' callers, and gives a way to quote a line of one's call. */
export async function callSitesOf(edges: Edge[], snapshot: Snapshot): Promise<(edge: Edge, line: number) => string> {
  const callers = await snapshot.objects(distinct(edges.map(({ from }) => from)));
  const codeAt = await codeLinesOf(callers, snapshot);
  const byId = new Map(callers.map((caller) => [caller.id, caller]));
  return ({ from }, line) => codeAt(byId.get(from) as GraphObject, line);
}
