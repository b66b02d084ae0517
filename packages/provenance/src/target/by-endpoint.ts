import { type Endpoint, endpointsNamed } from "@vital/endpoints";
import { distinct, groupBy } from "@vital/model";
import { someOf } from "@vital/text";
import type { Lookup } from "../lookup.ts";
import type { Match } from "../match.ts";
import { wholeOf } from "../objects-at.ts";

/** The handlers of a route, a URL, an RPC or a topic. */
export async function byEndpoint(target: string, lookup: Lookup): Promise<Match[]> {
  const byHandler = groupBy(await endpointsMeant(target, lookup), ({ handler }) => handler);
  const handlers = byHandler.size > 0 ? await lookup.snapshot.objects([...byHandler.keys()].sort()) : [];
  return handlers.map((handler) => ({
    spans: [wholeOf(handler)],
    confidence: "exact",
    reason: `it handles ${someOf(distinct(byHandler.get(handler.id)?.map(({ label }) => label) ?? []))}`,
  }));
}

async function endpointsMeant(target: string, { traffic }: Lookup): Promise<Endpoint[]> {
  const table = await traffic.table();
  const named = endpointsNamed(target, table);
  if (named.length > 0 || !table.endpoints.some(({ protocol }) => protocol === "topic")) return named;
  // A publisher's routing key need not be the name of the queue that it arrives in.
  return (await traffic.sent()).flatMap(({ request, label, endpoints }) =>
    request.protocol === "topic" && label === target ? endpoints : [],
  );
}
