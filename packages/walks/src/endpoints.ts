// Lists a workspace's endpoints with their callers, and the requests that reach none.
import { type Endpoint, isUndecided, type Sent, type TrafficReader } from "@vital/endpoints";
import {
  compareFiles,
  compareText,
  distinct,
  type GraphObject,
  getOrCreate,
  groupBy,
  type Protocol,
  parseId,
  type Snapshot,
  toCodeObject,
} from "@vital/model";
import { isTest } from "./impact.ts";
import { linesOf, toUnlinked, withoutRuntimes } from "./requests.ts";
import type { Caller, Endpoints, ListedEndpoint, UnlinkedRequest } from "./results.ts";
import { cutNote } from "./steps.ts";

export interface EndpointFilter {
  query?: string;
  repos?: string[];
  protocol?: Protocol;
  only?: "uncalled" | "unserved";
  /** For each list. */
  limit: number;
}

const SERVICES_HINT = 'To say which repo a host, a setting or a prefix means, set "services" in vital.config.json.';

interface Entry {
  endpoint: Endpoint;
  callers: Caller[];
  tests: Caller[];
  calledAs?: string;
}

const keyOf = ({ protocol, label, version, handler }: Endpoint): string =>
  [protocol, label, version, handler].join("\0");

export async function listEndpoints(
  filter: EndpointFilter,
  traffic: TrafficReader,
  snapshot: Snapshot,
): Promise<Endpoints> {
  const { query = "", repos, protocol, only, limit } = filter;
  const [table, sent] = [await traffic.table(), await traffic.sent()];
  const words = query.toLowerCase().split(/\s+/);
  const hasWords = (...texts: string[]): boolean =>
    words.every((word) => texts.some((text) => text.toLowerCase().includes(word)));
  const isWanted = (own: Protocol, id: string): boolean =>
    (protocol ?? own) === own && (repos?.includes(parseId(id).repo) ?? true);

  const named = new Set(query ? await traffic.named(query.trim()) : []);
  const matching = table.endpoints.filter(
    (endpoint) =>
      only !== "unserved" &&
      isWanted(endpoint.protocol, endpoint.handler) &&
      (named.has(endpoint) || hasWords(endpoint.label, endpoint.handler)),
  );
  const wanted = matching
    .filter(({ place }) => query || !place.isTest)
    .sort((a, b) => Number(named.has(b)) - Number(named.has(a)) || inReadingOrder(a, b));
  const entries = await withCallers(wanted, sent, snapshot);
  const called = only ? [] : entries.filter(({ callers }) => callers.some(({ isUnused }) => !isUnused));
  const idle = entries.filter(({ callers }) => callers.every(({ isUnused }) => isUnused));
  const unimplemented = only ? [] : idle.filter(({ endpoint }) => endpoint.isUnimplemented);
  const implemented = idle.filter(({ endpoint }) => !endpoint.isUnimplemented);
  // It is a browser that asks for a page.
  const uncalled = implemented.filter(({ endpoint }) => query || !endpoint.isPage);

  const unlinked = toUnlinked(withoutRuntimes(sent));
  const requests = unlinked.filter(
    (request) =>
      only !== "uncalled" && isWanted(request.protocol, request.from) && hasWords(request.address, request.from),
  );
  const withOutcome = (...outcomes: UnlinkedRequest["outcome"][]): UnlinkedRequest[] =>
    requests.filter(({ outcome }) => outcomes.includes(outcome));
  const unserved = withOutcome("unserved");
  const [outside, unknown] = only ? [[], []] : [withOutcome("outside"), withOutcome("unknown", "ambiguous")];
  const protocols = new Set(uncalled.map(({ endpoint }) => endpoint.protocol));
  const unlisted = {
    "Endpoints that tests declare": matching.length - wanted.length,
    "Pages without callers": implemented.length - uncalled.length,
  };
  const mayBeOurs = [...outside, ...unknown].some(({ outcome }) => outcome !== "unknown");
  return {
    called: await toListed(called, limit, snapshot),
    uncalled: await toListed(uncalled, limit, snapshot),
    unimplemented: await toListed(unimplemented, limit, snapshot),
    unserved: unserved.slice(0, limit),
    outside: outside.slice(0, limit),
    unknown: unknown.slice(0, limit),
    totals: {
      called: called.length,
      uncalled: uncalled.length,
      unimplemented: unimplemented.length,
      unserved: unserved.length,
      outside: outside.length,
      unknown: unknown.length,
      possibleCallers: unlinked.filter((request) => isUndecided(request) && protocols.has(request.protocol)).length,
    },
    cut: [
      ...cutNote(limit, called.length, "endpoints with callers"),
      ...cutNote(limit, uncalled.length, "endpoints without callers"),
      ...cutNote(limit, unimplemented.length, "RPCs that are not implemented"),
      ...cutNote(limit, unserved.length, "unserved requests"),
      ...cutNote(limit, outside.length, "requests to outside hosts"),
      ...cutNote(limit, unknown.length, "requests that could not be worked out"),
    ],
    notes: [
      ...Object.entries(unlisted).flatMap(([what, count]) =>
        count > 0 ? `${what} (${count}) are listed only for a query.` : [],
      ),
      ...(mayBeOurs ? [SERVICES_HINT] : []),
    ],
  };
}

const inReadingOrder = (a: Endpoint, b: Endpoint): number =>
  Number(a.place.isTest) - Number(b.place.isTest) ||
  compareFiles(parseId(a.handler), parseId(b.handler)) ||
  compareText(a.protocol, b.protocol) ||
  compareText(a.path, b.path) ||
  compareText(a.label, b.label) ||
  compareText(a.handler, b.handler);

async function withCallers(endpoints: Endpoint[], sent: Sent[], snapshot: Snapshot): Promise<Entry[]> {
  const alike = groupBy(endpoints, keyOf);
  const arriving = new Map<string, Sent[]>();
  for (const one of sent)
    for (const key of one.endpoints.map(keyOf)) if (alike.has(key)) getOrCreate(arriving, key, () => []).push(one);
  const senders = await snapshot.objects(distinct([...arriving.values()].flat().map(({ request }) => request.from)));
  const tests = new Set(senders.filter(isTest).map(({ id }) => id));
  // A generated client has a function for every endpoint, whether or not anything needs it.
  const generated = senders.filter(({ role, kind }) => role === "generated" && kind !== "module").map(({ id }) => id);
  const uses = await snapshot.useCounts(generated, 1);
  const requested = sent.flatMap(({ place, endpoints: own }) => (place.isTest ? [] : own));
  const labels = new Map(requested.map(({ handler, label }) => [handler, label]));
  return [...alike].map(([key, [endpoint]]) => {
    const all = [...groupBy(arriving.get(key) ?? [], ({ request }) => request.from)].map(
      ([from, own]): Caller => ({
        from,
        lines: linesOf(own),
        confidence: own.some(({ isCertain }) => isCertain) ? "resolved" : "guessed",
        ...(uses.get(from) === 0 && { isUnused: true }),
      }),
    );
    const isOfTest = ({ from }: Caller): boolean => tests.has(from);
    const { handler, label } = endpoint as Endpoint;
    const other = all.every(isOfTest) ? labels.get(handler) : undefined;
    return {
      endpoint: endpoint as Endpoint,
      calledAs: other === label ? undefined : other,
      callers: all.filter((caller) => !isOfTest(caller)),
      tests: all.filter(isOfTest),
    };
  });
}

async function toListed(all: Entry[], limit: number, snapshot: Snapshot): Promise<ListedEndpoint[]> {
  const entries = all.slice(0, limit);
  const objects = await snapshot.objects(distinct(entries.map(({ endpoint }) => endpoint.handler)));
  const handlers = new Map(objects.map((object): [string, GraphObject] => [object.id, object]));
  return entries.flatMap(({ endpoint, callers, tests, calledAs }) => {
    const { protocol, label, broker, version, place } = endpoint;
    const handler = handlers.get(endpoint.handler);
    if (!handler) return [];
    return {
      protocol,
      name: label,
      ...(broker && { broker }),
      ...(version && { version }),
      handler: toCodeObject(handler),
      declared: { repo: place.repo, path: place.path, line: endpoint.line ?? handler.line },
      callers: callers.slice(0, limit),
      tests: tests.slice(0, limit),
      ...(calledAs && { calledAs }),
      totals: { callers: callers.length, tests: tests.length },
    };
  });
}
