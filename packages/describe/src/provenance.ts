import type { Provenance, Shown } from "@vital/engine";
import { groupBy, parseId } from "@vital/engine/transport";
import { describeBlame, describeHistory, describeHistoryInBrief } from "./history.ts";
import { ownersText } from "./owners.ts";
import { describeSince } from "./since.ts";
import { counted, indented, linesText } from "./words.ts";

type Match = Provenance["matches"][number];
type Origin = Pick<
  Shown,
  "region" | "commit" | "dirty" | "cells" | "role" | "url" | "ref" | "owners" | "ownersUnknown"
>;

const MOST_WITH_ORIGIN = 3;

const field = (name: string, value: string): string => `${`${name}:`.padEnd(7)} ${value}`;

const cellsText = ([first, last]: [number, number]): string =>
  first === last ? `cell ${first}` : `cells ${first}-${last}`;

const refText = ({ ref, commit }: Origin): string => (ref && !commit?.startsWith(ref) ? ` (${ref})` : "");

export function describeProvenance({ input, parts, matches }: Provenance): string[] {
  const isOnePart = parts.length === 1 && (input === "target" || input === "snippet");
  const byPart = groupBy(matches, ({ part }) => part);
  const told = new Set<string>();
  /** Frames often repeat an object, and one commit may have removed many. */
  const isNew = (subject: string): boolean => told.size < told.add(subject).size;
  return parts.flatMap(({ text, places, note, gone }, index) => {
    if (gone?.removedBy && !isOnePart && !isNew(gone.removedBy.hash))
      return [`${text}: gone; it was ${gone.id}, removed by ${gone.removedBy.hash.slice(0, 10)} too`];
    const absence = gone ? "gone" : "not found";
    if (places === 0 && !isOnePart) return [`${text}: ${absence}; ${note}`];
    const own = byPart.get(index) ?? [];
    const lines = [
      ...(places === 0 ? [`${absence}: ${note}`] : note ? [`note: ${note}`] : []),
      ...(places > 1 ? [`${counted(places, "place")} match equally:`] : []),
      ...own.flatMap((match) =>
        isOnePart ? inFull(match, input) : inBrief(match, places > MOST_WITH_ORIGIN, isNew(match.object.id)),
      ),
    ];
    return isOnePart ? lines : [text, ...indented(lines)];
  });
}

export function describeOrigin(origin: Origin): string[] {
  const { region, commit, dirty, cells, role, url } = origin;
  const owners = ownersText(origin);
  return [
    ...(cells ? [field("place", `${cellsText(cells)}; lines count in the cells' source, not in the file`)] : []),
    field("region", region),
    field("commit", `${commit ?? "none"}${refText(origin)}${dirty ? " (the file differs from it)" : ""}`),
    ...(role ? [field("file", role)] : []),
    ...(url ? [field("link", url)] : []),
    ...(owners ? [field("owners", owners)] : []),
  ];
}

function inFull(match: Match, input: Provenance["input"]): string[] {
  const { object, lines, confidence, reason, history } = match;
  return [
    object.id,
    ...indented([
      `${object.kind}, lines ${object.start}-${object.end}`,
      ...(input === "target" && confidence === "exact"
        ? []
        : [field("match", `${confidence}, at ${linesText(lines)}: ${reason}`)]),
      ...describeOrigin(match),
      ...describeSince(match),
      ...(history ? describeHistory(history) : []),
    ]),
  ];
}

/** For a frame or a hunk, of which there are many. */
function inBrief(match: Match, isOneOfMany: boolean, isFirst: boolean): string[] {
  const { object, region, commit, dirty, cells, url, lines, confidence, reason, history } = match;
  const regionName = parseId(region).key;
  const state = commit
    ? `commit ${commit.slice(0, 10)}${refText(match)}${dirty ? ", from which the file differs" : ""}`
    : "no commit";
  const owners = ownersText(match);
  return [
    `${object.id}, ${linesText(lines)}${cells ? `, in ${cellsText(cells)}` : ""} (${confidence}${confidence === "exact" ? "" : `: ${reason}`})`,
    ...indented([
      ...(history ? describeBlame(history) : []),
      ...(isOneOfMany
        ? []
        : [`region ${regionName}; ${state}${owners ? `; owners ${owners}` : ""}${url ? `; ${url}` : ""}`]),
      ...describeSince(match, { isBrief: true }).slice(0, isFirst ? undefined : 1),
      ...(history ? describeHistoryInBrief(history) : []),
    ]),
  ];
}
