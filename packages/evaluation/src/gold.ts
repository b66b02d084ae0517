// Takes a task's gold set, the objects that it needs, from Vital's own graph.
import { compareText, distinct, type EdgeKind, fileId, type GraphObject, NO_LIMIT, type Snapshot } from "@vital/model";
import type { GoldObject } from "./task.ts";

export const contains = (outer: GraphObject, inner: GraphObject): boolean =>
  fileId(outer) === fileId(inner) && outer.start <= inner.start && inner.end <= outer.end;

const USES: EdgeKind[] = ["calls", "references", "extends", "implements"];

/** What some objects use. As in the compilers' labels, making an instance uses the class. */
export async function usedBy(parts: GraphObject[], code: string, snapshot: Snapshot): Promise<GraphObject[]> {
  const ids = parts.map(({ id }) => id);
  const edges = await snapshot.neighbours(ids, { direction: "out", kinds: USES, limit: NO_LIMIT });
  const used = await snapshot.objects(edges.filter(({ confidence }) => confidence === "resolved").map(({ to }) => to));
  const named = used.map(({ id, kind }) =>
    kind === "constructor" && !code.includes(".__init__(") ? id.replace(/\.[^.(]+(\(.*)?$/, "") : id,
  );
  return snapshot.objects(distinct(named).sort(compareText));
}

/** A doc comment above an object is not needed of it. */
export function toGoldObject({ repo, path, line, signature: [start], end }: GraphObject): GoldObject {
  return { repo, path, line, start, end };
}
