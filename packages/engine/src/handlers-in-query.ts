import { mentionsIn } from "@vital/endpoints";
import { distinctBy } from "@vital/model";
import type { Lookup } from "@vital/provenance";
import type { NamedHandler } from "@vital/retrieval";

/** A text that fits more handlers than this points at none. */
const MOST_HANDLERS = 6;

/** The handlers of the endpoints that a query names, in the order in which it names them. */
export async function handlersInQuery(query: string, { traffic }: Lookup): Promise<NamedHandler[]> {
  const named: NamedHandler[] = [];
  for (const mention of mentionsIn(query)) {
    // A link in a report is mostly to some other site, whose paths may end as ours do.
    const isLink = /^\w+:\/\//.test(mention) && mention !== query;
    const endpoints = (await traffic.named(mention, isLink)).filter(({ place }) => !place.isTest);
    const own = distinctBy(endpoints, ({ handler }) => handler);
    if (own.length <= MOST_HANDLERS) named.push(...own.map(({ handler, label }) => ({ id: handler, endpoint: label })));
  }
  return distinctBy(named, ({ id }) => id);
}
