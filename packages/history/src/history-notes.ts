// Says what a history cannot know, and why.
import { distinct, groupBy } from "@vital/model";
import { toRanges } from "@vital/text";
import type { LineBlame } from "./blame.ts";
import type { Past } from "./walk-back.ts";

const RANGES_LISTED = 5;
const LACKING =
  'The clone is shallow or partial, and lacks what came before; "git fetch --unshallow" deepens a shallow one.';
const PARTIAL = "Index a partial one with --ref, and Vital fetches the rest.";

function linesText(lines: number[]): string {
  const ranges = toRanges(lines).map(([first, last]) => (first === last ? first : `${first}-${last}`));
  const more = ranges.length > RANGES_LISTED ? " and more" : "";
  return `${lines.length > 1 ? "lines" : "line"} ${ranges.slice(0, RANGES_LISTED).join(", ")}${more}`;
}

export function notesOn(cutoff: Past["cutoff"], blames: Map<number, LineBlame>): string[] {
  const byKind = groupBy(blames.keys(), (line) => blames.get(line)?.is);
  const since = cutoff ? [`It was there by commit ${cutoff.commit.slice(0, 10)}.`] : [];
  const unknown = [...(byKind.get("older") ?? []), ...(byKind.get("unknown") ?? [])].sort((a, b) => a - b);
  const oldest = distinct([...blames.values()].flatMap((own) => (own.is === "older" ? own.commit.slice(0, 10) : [])));
  const reach = oldest.length > 0 ? `, which may be older than commit ${oldest.join(" or ")}` : "";
  const lacking = [
    ...(cutoff?.cause === "clone" ? since : []),
    ...(unknown.length > 0 ? [`No commit is credited with ${linesText(unknown)}${reach}.`] : []),
  ];
  const secret = byKind.get("secret");
  return [
    ...(cutoff?.cause === "limit" ? [`${since[0]} Its file has more commits than are read.`] : []),
    ...(lacking.length > 0 ? [[...lacking, LACKING, ...(byKind.has("unknown") ? [PARTIAL] : [])].join(" ")] : []),
    ...(secret
      ? [
          `No commit is credited with ${linesText(secret)}: the file differs from its commit, and a redacted secret cannot be compared.`,
        ]
      : []),
  ];
}
