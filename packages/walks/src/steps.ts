import { codeLinesOf, distinct, type Snapshot, type Step, toCodeObject } from "@vital/model";
import type { Reached } from "./spread.ts";

/** Makes what a walk reached fit to show, with the code of each call. */
export async function toSteps(reached: Reached[], snapshot: Snapshot): Promise<Step[]> {
  const callers = await snapshot.objects(distinct(reached.flatMap(({ edge }) => (edge.lines ? edge.from : []))));
  const codeAt = await codeLinesOf(callers, snapshot);
  const byId = new Map(callers.map((caller) => [caller.id, caller]));
  return reached.map(({ object, depth, near, via, edge: { from, kind, confidence, lines } }) => {
    const caller = byId.get(from);
    return {
      object: toCodeObject(object),
      depth,
      parent: near,
      kind,
      confidence,
      ...(via !== undefined && { via }),
      ...(caller && lines && { lines, code: codeAt(caller, lines[0] ?? caller.line) }),
    };
  });
}

export function cutNote(listed: number, all: number, what: string): string[] {
  return all > listed ? [`${listed} of ${all.toLocaleString("en-US")} ${what} are listed. Raise the limit.`] : [];
}
