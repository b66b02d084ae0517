// The endpoints that a person means by a text: a route as any framework writes it, a URL from a log, an RPC or a topic.
import { bestBy, compareText, distinct, type Protocol } from "@vital/model";
import { type Endpoint, type Place, preferring } from "./endpoint.ts";
import { formsOf, type Segment } from "./route-patterns.ts";
import type { EndpointTable } from "./table.ts";

export const METHODS = "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ANY";

const HTTP = new RegExp(
  `^(?:(${METHODS})\\s+)?((?:https?|wss?)://[^/\\s]*|localhost(?::\\d+)?(?=/)|[\\w.-]+:\\d+(?=/))?(/\\S*)?(?: HTTP/[\\d.]+)?$`,
  "i",
);
const RPC = /^\/?((?:\w+\.)*[A-Z]\w*)\/(\w+)$/;
const TOPIC = /^(?:topic[ :] *)?([^\s/]\S*)$/;
const RANKS = { literal: "3", mixed: "2", parameter: "1", rest: "0" } as const;
const NOWHERE: Place = { repo: "", path: "", project: "", isTest: false };

interface Asked {
  method: string;
  origin: string;
  path: string;
}

function askedBy(text: string): Asked | undefined {
  const [, method = "", origin = "", path = ""] = HTTP.exec(text) ?? [];
  if (!origin && !path) return undefined;
  const own = method.toUpperCase();
  return { method: own === "ANY" ? "" : own, origin, path: path.replace(/(\?(?![}/]|$)|#).*/s, "") };
}

/** Whether it has a method or a host, and so can be no file's path. */
export const isSurelyHttp = (text: string): boolean => askedBy(text) !== undefined && !text.startsWith("/");

/** With `isStrict`, a path must be the whole route's, but for what a base or a gateway is known or likely to add. */
export function endpointsNamed(text: string, table: EndpointTable, isStrict = false): Endpoint[] {
  const matched = (protocol: Protocol, method: string, path: string): Endpoint[] =>
    table.match({ protocol, method, path, from: "", line: 0 }, NOWHERE).endpoints;
  const labelled = (label: string): Endpoint[] =>
    table.endpoints.filter((endpoint) => endpoint.protocol !== "http" && endpoint.label === label);
  const asked = askedBy(text);
  // An RPC is logged as a path.
  const [rpc, topic] = [RPC.exec(asked?.path ?? text), asked ? undefined : TOPIC.exec(text)?.[1]];
  const found = firstFound([
    () => (rpc ? matched("grpc", rpc[2] ?? "", rpc[1] ?? "") : []),
    () => labelled(topic ?? text),
    () => (topic ? matched("topic", "", topic) : []),
    () => (asked ? routesFor(asked, table, isStrict, (method, url) => matched("http", method, url)) : []),
  ]);
  return [...preferring(found, ({ place }) => !place.isTest)];
}

function firstFound(searches: (() => readonly Endpoint[])[]): readonly Endpoint[] {
  for (const search of searches) {
    const found = search();
    if (found.length > 0) return found;
  }
  return [];
}

interface Route {
  endpoint: Endpoint;
  segments: Segment[];
}

function routesFor(
  { method, origin, path }: Asked,
  table: EndpointTable,
  isStrict: boolean,
  matched: (method: string, url: string) => Endpoint[],
): readonly Endpoint[] {
  const routes = table.endpoints
    .filter((endpoint) => endpoint.protocol === "http" && (!method || !endpoint.method || endpoint.method === method))
    .map((endpoint): Route => ({ endpoint, segments: formsOf(endpoint.path)[0] ?? [] }));
  const [asked = []] = formsOf(path);
  const methods = method ? [method] : distinct(routes.map(({ endpoint }) => endpoint.method || "GET"));
  const isClosed = ({ path: own }: Endpoint): boolean => !own.includes("{*");
  const asRequested = (url: string): Endpoint[] =>
    distinct(methods.flatMap((own) => matched(own, url))).filter(isClosed);
  const whole = (isOpen: boolean): readonly Endpoint[] => {
    const fitting = surest(
      routes.filter(({ endpoint, segments }) => isClosed(endpoint) !== isOpen && fitsWhole(segments, asked)),
    );
    const atHost = origin && fitting.length > 1 ? asRequested(url) : [];
    return preferring(fitting, (endpoint) => atHost.includes(endpoint));
  };
  const url = (origin.includes("//") || !origin ? origin : `http://${origin}`) + path;
  const mayBeFile = !method && !origin;
  return firstFound([
    () => whole(false),
    () => (origin ? asRequested(url) : []),
    () => asRequested(path),
    () => (isStrict ? [] : byEnd(routes, asked, (route) => route.length > asked.length)),
    () => whole(true),
    () =>
      isStrict || mayBeFile
        ? []
        : byEnd(routes, asked, ([first, ...rest]) => first?.is === "literal" && rest.length < asked.length),
  ]);
}

function fits(own: Segment, asked: Segment | undefined): boolean {
  if (own.is === "literal") return own.text.toLowerCase() === asked?.text.toLowerCase();
  return asked !== undefined && (own.is !== "mixed" || own.pattern.test(asked.text));
}

/** A route of parameters alone would fit any path, so only a pattern can name it. */
function fitsWhole(own: Segment[], asked: Segment[]): boolean {
  const rest = own.findIndex(({ is }) => is === "rest");
  const fixed = rest < 0 ? own : own.slice(0, rest);
  return (
    (rest >= 0 || own.length === asked.length) &&
    fixed.every((segment, index) => fits(segment, asked[index])) &&
    (fixed.some(({ is }) => is === "literal") || asked.every(({ is }) => is !== "literal"))
  );
}

/** Those that end as the path does, with the most words in common. */
function byEnd(routes: Route[], asked: Segment[], isWanted: (route: Segment[]) => boolean): Endpoint[] {
  const ends = routes.flatMap(({ endpoint, segments }): Route[] => {
    const end = segments.slice(-asked.length);
    const isFitting = asked.length > 0 && isWanted(segments) && fitsWhole(end, asked.slice(-end.length));
    return isFitting && end[0]?.is === "literal" ? [{ endpoint, segments: end }] : [];
  });
  return surest(bestBy(ends, ({ segments }) => segments.filter(({ is }) => is === "literal").length));
}

/** A literal beats a parameter, from the left. */
function surest(routes: Route[]): Endpoint[] {
  const rankOf = ({ segments }: Route): string => segments.map(({ is }) => RANKS[is]).join("");
  const best = routes.map(rankOf).sort(compareText).at(-1);
  return routes.filter((route) => rankOf(route) === best).map(({ endpoint }) => endpoint);
}
