// The requests that have no edge, as results.
import { isUndecided, mayReach, type Sent, type TrafficReader } from "@vital/endpoints";
import { roleOf } from "@vital/languages/profiles";
import {
  compareFiles,
  distinct,
  type GraphObject,
  getOrCreate,
  groupBy,
  NO_LIMIT,
  parseId,
  remembering,
} from "@vital/model";
import type { UnlinkedRequest, Walked } from "./results.ts";

const LEAST_LISTED = 5;

export const linesOf = (sent: Sent[]): number[] =>
  distinct(sent.map(({ request }) => request.line)).sort((a, b) => a - b);

/** A generated client's runtime asks for whatever its functions hand it, so it adds nothing once those are known. */
export function withoutRuntimes(sent: Sent[]): Sent[] {
  const isGenerated = remembering(NO_LIMIT, (path: string) => roleOf(path) === "generated");
  const known = sent.filter(({ outcome, place }) => outcome !== "unknown" && isGenerated(place.path));
  const repos = new Set(known.map(({ place }) => place.repo));
  return sent.filter(
    ({ outcome, place }) => outcome !== "unknown" || !repos.has(place.repo) || !isGenerated(place.path),
  );
}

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
    .sort(
      (a, b) =>
        Number(a.isTest) - Number(b.isTest) ||
        compareFiles(parseId(a.from), parseId(b.from)) ||
        (a.lines[0] ?? 0) - (b.lines[0] ?? 0),
    );
}

/** Empty if there are none. */
export function unlinkedField(sent: Sent[], limit = LEAST_LISTED): Pick<Walked, "unlinked"> {
  const all = toUnlinked(sent);
  return all.length > 0 ? { unlinked: { count: all.length, requests: all.slice(0, limit) } } : {};
}

/** The requests of these objects that have no edge. */
export const unlinkedFrom = async (
  objects: GraphObject[],
  limit: number,
  traffic: TrafficReader,
): Promise<Pick<Walked, "unlinked">> => unlinkedField(await traffic.sentFrom(objects), limit);

/** The requests that could not be worked out, and may be for an endpoint that one of these objects handles. */
export async function unlinkedTo(objects: { id: string }[], traffic: TrafficReader): Promise<Pick<Walked, "unlinked">> {
  const endpoints = await traffic.servedBy(objects);
  if (endpoints.length === 0) return {};
  const known = new Map<string, boolean>();
  const fits = (sent: Sent): boolean => {
    const { request, place, label } = sent;
    const repo = request.isToOwnApp && place.repo;
    return getOrCreate(known, [request.protocol, request.broker, repo, label].join("\0"), () =>
      endpoints.some((endpoint) => (!repo || endpoint.place.repo === repo) && mayReach(request, sent, endpoint)),
    );
  };
  return unlinkedField(withoutRuntimes(await traffic.sent()).filter((sent) => isUndecided(sent) && fits(sent)));
}
