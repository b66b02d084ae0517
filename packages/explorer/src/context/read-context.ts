// Takes a context's text apart again, so that the page shows just what a model would read.
import type { Context, ContextItem } from "@vital/engine";
import type { Passage } from "../parts/code.tsx";

export interface Entry {
  item: ContextItem;
  passages: Passage[];
  /** Its lines that an earlier item has shown already. */
  repeated: Set<number>;
  lineCount: number;
}

export const isOutline = ({ object, includes }: ContextItem): boolean =>
  object.kind === "module" && includes !== undefined;

/** Outlines come last: each has the rank of its best member, of which it shows little. */
export const bestFirst = (entries: Entry[]): Entry[] =>
  entries.toSorted(
    ({ item: a }, { item: b }) => Number(isOutline(a)) - Number(isOutline(b)) || Number(a.rank) - Number(b.rank),
  );

export function readContext({ text, items }: Context): Entry[] {
  const rows = text.split("\n");
  const shown = new Set<string>();
  return items.map((item) => {
    const file = `${item.object.repo}/${item.object.path}`;
    const [heading = "", fence = ""] = rows.splice(0, 2);
    const body = rows.splice(0, rows.indexOf(fence) + 1);
    const ranges = /:([\d,-]+)/.exec(heading.slice(`## ${file}`.length))?.[1]?.split(",") ?? [];
    const lines: number[] = [];
    const passages = ranges.map((range) => {
      const [first = 1, last = first] = range.split("-").map(Number);
      for (let line = first; line <= last; line++) lines.push(line);
      // The row after each is the mark of a gap, or the fence.
      const own = body.splice(0, last - first + 2).slice(0, -1);
      return { first, text: own.join("\n") };
    });
    const repeated = new Set(lines.filter((line) => shown.has(`${file}:${line}`)));
    for (const line of lines) shown.add(`${file}:${line}`);
    return { item, passages, repeated, lineCount: lines.length };
  });
}
