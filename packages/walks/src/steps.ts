import { distinct, type GraphObject, type Snapshot, toCodeObject } from "@vital/model";
import { codeLinesOf } from "@vital/text";
import type { Reached } from "./breadth-first.ts";
import type { Step } from "./results.ts";

/** An answer before the files without edges are searched. */
export type FromEdges<Answer> = Omit<Answer, "unseen">;

/** What a walk reached, as results, with the code of each call. */
export async function toSteps(reached: Reached[], snapshot: Snapshot): Promise<Step[]> {
  const callers = await snapshot.objects(distinct(reached.flatMap(({ edge }) => (edge.lines ? edge.from : []))));
  const callersById = new Map(callers.map((caller) => [caller.id, caller]));
  const codeAt = await codeLinesOf(callers, snapshot);
  return reached.map(({ object, depth, near, via, edge, isSubscriber }) => {
    const { kind, confidence, lines, writes, endpoint } = edge;
    return {
      object: toCodeObject(object),
      depth,
      parent: near,
      kind,
      confidence,
      ...(via !== undefined && { via }),
      ...(lines && { lines, code: codeAt(callersById.get(edge.from) as GraphObject, (writes ?? lines)[0] as number) }),
      ...(writes && { writes }),
      ...(endpoint && { endpoint }),
      ...(isSubscriber && { isSubscriber }),
    };
  });
}

export function cutNote(listed: number, all: number, what: string): string[] {
  return all > listed ? [`${listed} of ${all.toLocaleString("en-US")} ${what} are listed. Raise the limit.`] : [];
}
