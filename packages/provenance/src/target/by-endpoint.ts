import { distinct, groupBy } from "@vital/model";
import { someOf } from "@vital/text";
import type { Lookup } from "../lookup.ts";
import type { Match } from "../match.ts";
import { wholeOf } from "../objects-at.ts";

/** The handlers of a route, a URL, an RPC or a topic. */
export async function byEndpoint(target: string, lookup: Lookup): Promise<Match[]> {
  const byHandler = groupBy(await lookup.traffic.named(target), ({ handler }) => handler);
  const handlers = byHandler.size > 0 ? await lookup.snapshot.objects([...byHandler.keys()].sort()) : [];
  return handlers.map((handler) => ({
    spans: [wholeOf(handler)],
    confidence: "exact",
    isSubscriber: byHandler.get(handler.id)?.every(({ protocol }) => protocol === "topic"),
    reason: `it handles ${someOf(distinct(byHandler.get(handler.id)?.map(({ label }) => label) ?? []))}`,
  }));
}
