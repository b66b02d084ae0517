import { type Snapshot, toCodeObject } from "@vital/model";
import { callSitesOf } from "./call-sites.ts";
import type { Step } from "./results.ts";
import type { Reached } from "./spread.ts";

/** What the edges alone say. */
export type Seen<Answer> = Omit<Answer, "unseen">;

/** Makes what a walk reached fit to show, with the code of each call. */
export async function toSteps(reached: Reached[], snapshot: Snapshot): Promise<Step[]> {
  const calls = reached.flatMap(({ edge }) => (edge.lines ? edge : []));
  const codeAt = await callSitesOf(calls, snapshot);
  return reached.map(({ object, depth, near, via, edge }) => {
    const { kind, confidence, lines } = edge;
    return {
      object: toCodeObject(object),
      depth,
      parent: near,
      kind,
      confidence,
      ...(via !== undefined && { via }),
      ...(lines && { lines, code: codeAt(edge, lines[0] as number) }),
    };
  });
}

export function cutNote(listed: number, all: number, what: string): string[] {
  return all > listed ? [`${listed} of ${all.toLocaleString("en-US")} ${what} are listed. Raise the limit.`] : [];
}
