// What became of each request, as a reader should be told it.
import { type Address, type FileTraffic, isOpen, type Request } from "@vital/model";
import type { Match, Place } from "./endpoint.ts";
import { holeFitter } from "./may-reach.ts";
import type { EndpointTable } from "./table.ts";
import { isInProcess } from "./topics.ts";

export interface Sent extends Match {
  request: Request;
  place: Place;
}

const addressOf = ({ method, path }: Pick<Address, "method" | "path">): string => `${method} ${path}`;

/** Leaves out a guess that nothing bears out, and a request that its wrapper, or a wrapper's caller, answers for. */
export function sentBy(files: readonly FileTraffic<"requests">[], table: EndpointTable): Sent[] {
  const all = files
    .flatMap((file) => {
      const { items, ...place } = file;
      return table.matchFile(file).map((match, index): Sent => ({ ...match, request: items[index] as Request, place }));
    })
    .filter(({ request }) => !isInProcess(request))
    .filter(({ outcome, endpoints, request }) => (outcome === "served" ? endpoints.length > 0 : !request.isTentative));
  const settled = new Set(all.flatMap(({ request }) => request.inner?.map(addressOf) ?? []));
  const isSettled = ({ request }: Sent): boolean => isOpen(addressOf(request)) && settled.has(addressOf(request));
  const couldFit = holeFitter(table.endpoints);
  return all
    .filter((sent) => sent.outcome === "served" || !isSettled(sent))
    .map((sent) =>
      sent.outcome === "unserved" && couldFit(sent.request, sent) ? { ...sent, outcome: "ambiguous" } : sent,
    );
}

export const isUndecided = ({ outcome }: Pick<Sent, "outcome">): boolean =>
  outcome === "unknown" || outcome === "ambiguous";
