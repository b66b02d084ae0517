// The requests that have no edge, as results.
import type { Sent } from "@vital/endpoints";
import { compareText, distinct, groupBy } from "@vital/model";
import type { UnlinkedRequest } from "./results.ts";

export const linesOf = (sent: Sent[]): number[] =>
  distinct(sent.map(({ request }) => request.line)).sort((a, b) => a - b);

/** One for each object and address. Those of tests come last. */
export function toUnlinked(sent: Sent[]): UnlinkedRequest[] {
  const groups = groupBy(sent, ({ request, outcome, label }) => JSON.stringify([request.from, outcome, label]));
  return [...groups.values()]
    .flatMap((same): UnlinkedRequest[] => {
      const { request, place, outcome, label } = same[0] as Sent;
      if (outcome === "served") return [];
      const { from, protocol } = request;
      return [{ from, lines: linesOf(same), protocol, address: label, outcome, isTest: place.isTest }];
    })
    .sort((a, b) => Number(a.isTest) - Number(b.isTest) || compareText(a.from, b.from));
}
