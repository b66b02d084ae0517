// The requests that a change to the traffic stops from arriving.
import { groupBy } from "@vital/model";
import type { Endpoint } from "./endpoint.ts";
import type { Sent } from "./sent.ts";

export interface Broken {
  before: Sent;
  /** What the same object asks for instead, or still. Absent if it has stopped. */
  after?: Sent;
  endpoint: Endpoint;
}

/** A parameter's name is no part of an address. */
const shapeOf = (label: string): string => label.replace(/\{[^{}]*\}/g, "{}");

const askedBy = ({ request, label }: Sent): string => `${request.from}\0${shapeOf(label)}`;

/** The same whichever object handles it, so that a renamed handler breaks nothing. */
const addressOf = ({ place, protocol, label }: Endpoint): string => `${place.repo}\0${protocol}\0${shapeOf(label)}`;

export function brokenBetween(before: readonly Sent[], after: readonly Sent[]): Broken[] {
  const [earlier, later] = [new Set(before.map(askedBy)), groupBy(after, askedBy)];
  const added = after.filter((sent) => !earlier.has(askedBy(sent)));
  const newlyReached = new Set(added.flatMap(({ endpoints }) => endpoints.map(({ handler }) => handler)));
  const newlyUnserved = groupBy(
    added.filter(({ outcome }) => outcome === "unserved"),
    ({ request }) => request.from,
  );
  return before.flatMap((sent) => {
    const same = later.get(askedBy(sent));
    if (same) {
      const reached = new Set(same.flatMap(({ endpoints }) => endpoints.map(addressOf)));
      const lost = sent.endpoints.filter((endpoint) => !reached.has(addressOf(endpoint)));
      return lost.map((endpoint) => ({ before: sent, after: same[0], endpoint }));
    }
    const instead = newlyUnserved
      .get(sent.request.from)
      ?.find(({ request }) => request.protocol === sent.request.protocol);
    // A server does not miss a request that is no longer made, but a subscriber misses a message.
    if (!instead && (sent.request.protocol !== "topic" || sent.place.isTest)) return [];
    const left = sent.endpoints.filter(({ handler }) => !newlyReached.has(handler));
    return left.map((endpoint) => ({ before: sent, after: instead, endpoint }));
  });
}
