// The usual kinds of rule, so that most frameworks are a table.
import {
  type Datum,
  type Handle,
  isDistinctive,
  isOpen,
  joinPaths,
  openHole,
  parameterId,
  type RequestDraft,
  type Rule,
  type RuleCall,
  settingNamed,
  underBase,
  type WrittenRoute,
} from "@vital/model";
import { CLIENT, ROUTER, STAND_IN } from "./words.ts";

/** Where to find an argument: positions, and names. The first that is given counts. */
export type Place = number | string | readonly (number | string)[];

const VERB_IN_NAME = /(?<![a-z])(get|post|put|patch|delete|head|options)(?![a-z])/;

export const at = (call: RuleCall, place: Place | undefined): Datum | undefined =>
  place === undefined ? undefined : call.value(...[place].flat());

/** The method in a name such as `MapGet`, `postForObject` or `HttpMethod.PUT`. Empty if there is none. */
export function verbIn(name: string): string {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return VERB_IN_NAME.exec(words === "del" ? "delete" : words)?.[0].toUpperCase() ?? "";
}

/** The method that a value names. It is left open if a caller gives it, and empty if it cannot be told. */
export function methodOf(value: Datum | undefined, otherwise = "GET"): string {
  if (!value) return otherwise;
  if (isOpen(value.text)) return openHole("method");
  return value.kind === "text" || value.name.length < 14 ? verbIn(value.text) : "";
}

/** A value, or each item if it is a list. */
export const oneOrMore = (value: Datum | undefined): Datum[] =>
  value?.kind === "list" ? value.items() : value ? [value] : [];

export const textsIn = (value: Datum | undefined): string[] => oneOrMore(value).map(({ text }) => text);

/** Fills a printf format. The pattern's first group is a value's place, counted from 1, as in `%2$s`. */
export function fillFormat(format: string, placeholder: RegExp, values: Datum[]): string {
  let next = 0;
  return format.replace(placeholder, (_, place?: string) => values[place ? Number(place) - 1 : next++]?.text ?? "{}");
}

/** Does nothing, so that no other rule reads the call. A decorator that has it can be read by other rules. */
export const ignored: Rule = () => undefined;

/** Gives one of its arguments, or else its receiver. */
export const passes =
  (place?: Place): Rule =>
  (call) =>
    place === undefined ? call.receiver : at(call, place);

/** Reads a setting, such as an environment variable. */
export const setting =
  (name: Place = 0, otherwise: Place = [1, "default"]): Rule =>
  (call) => {
    const [key, fallback] = [at(call, name), at(call, otherwise)];
    return key?.kind === "text"
      ? settingNamed(key.text, fallback?.kind === "text" ? fallback.text : undefined)
      : undefined;
  };

/** Makes a router, a client or a queue. `path` is where its prefix, base URL or name is given. */
export const makes =
  (type: string, path?: Place): Rule =>
  (call) => ({ type, id: call.id, path: at(call, path)?.text ?? "" });

/** Makes a router that is served as it is, unless it is mounted on another. */
export const application =
  (type: string, prefix?: Place): Rule =>
  (call) => {
    call.wire({ is: "mount", prefix: "", child: call.id });
    return { type, id: call.id, path: at(call, prefix)?.text ?? "" };
  };

/** Gives the receiver's router with a longer prefix. A function among the arguments gets that too. */
export const group =
  (prefix?: Place, type?: string): Rule =>
  (call) => {
    const [outer, written] = [call.self(), at(call, prefix)];
    const path = joinPaths(outer.path, written && written.kind !== "function" ? written.text : "");
    const inner: Handle = { ...outer, type: type ?? outer.type, path, inner: undefined };
    for (const value of call.values().filter(({ kind, name }) => kind === "function" && name))
      for (const index of [0, "this"] as const) mountOn(inner, "", parameterId(value.id, index), call);
    return { ...inner, inner };
  };

export function mountOn(parent: Handle, prefix: string, child: string, call: RuleCall, name?: string): void {
  if (child && child !== parent.id)
    call.wire({ is: "mount", parent: parent.id, prefix: joinPaths(parent.path, prefix), child, name });
}

/** Puts routers under the receiver. A function is taken to add routes to its first parameter. */
export const mount =
  (child: Place, prefix?: Place): Rule =>
  (call) => {
    for (const router of oneOrMore(at(call, child))) {
      const id = router.kind === "function" ? parameterId(router.id, 0) : (router.handle ?? router).id;
      for (const path of prefix === undefined || !at(call, prefix) ? [""] : textsIn(at(call, prefix)))
        mountOn(call.self(), path, id, call);
    }
  };

interface RouteForm {
  /** By default, the first argument. Without it, the route is the router's own path. */
  path?: Place;
  /** By default, the last argument, or what a decorator is on. */
  handler?: Place;
  /** By default, the method in the call's name, or else any. */
  methods?: Place;
  /** If `methods` is not given. */
  otherwise?: string;
}

/** Serves a path on the receiver's router. */
export function route({ path = [0, "path"], handler = -1, methods, otherwise }: RouteForm = {}): Rule {
  const rule: Rule = (call) => {
    const [router, written] = [call.self(), at(call, path)];
    const [target, given] = [call.isDecorator ? undefined : at(call, handler), at(call, methods)];
    // With one string, such a method reads a setting.
    if (!call.isDecorator && (!target || target.kind === "text")) return;
    const paths = !written || written.id === target?.id || written.kind === "function" ? [""] : textsIn(written);
    const verbs = given ? oneOrMore(given).map((verb) => methodOf(verb)) : [otherwise ?? verbIn(call.name)];
    for (const own of paths) {
      const served = {
        router: router.id,
        path: joinPaths(router.path, own),
        handler: target ? target.handler() : call.owner,
      };
      for (const method of verbs) call.serve({ ...served, method, id: call.id });
    }
  };
  rule.title = (written) =>
    routeTitle(written, typeof path === "number" ? path : 0, typeof methods === "number" ? methods : undefined);
  return rule;
}

export function routeTitle(
  { name, receiver, texts, nearby }: WrittenRoute,
  path = 0,
  method?: number,
): string | undefined {
  const isRouter = ROUTER.test(receiver);
  if (!isRouter && (CLIENT.test(receiver) || STAND_IN.test(receiver) || /^(\$|jQuery)$/.test(receiver)))
    return undefined;
  const [near, nearText] = texts.length <= path + 1 ? (nearby() ?? []) : [];
  const text = texts[path] ?? (/route|resource|path|scope|group/i.test(near ?? "") ? nearText : undefined);
  if (text === undefined || !(text.startsWith("/") || isRouter || isDistinctive(name))) return undefined;
  if (/^[A-Z]+ /.test(text)) return text;
  return `${verbIn(method === undefined ? name : (texts[method] ?? "")) || "ANY"} ${text.replace(/^\/?/, "/")}`;
}

/** Sends a request through a client, which may have a base URL. */
export function send(call: RuleCall, client: Handle | undefined, request: RequestDraft): void {
  const { id = "", path = "", details = {} } = client ?? {};
  const clients = [id, ...(details.clients?.split("\n") ?? []), call.owner.parent()?.id ?? ""].filter(Boolean);
  const isToOwnApp = details.isToOwnApp ? true : undefined;
  call.request({ clients, isToOwnApp, ...request, path: underBase(path, request.path) });
}

interface RequestForm extends Pick<RequestDraft, "isToOwnApp"> {
  url?: Place;
  /** By default, the method in the call's name, or else GET. */
  method?: Place;
  /** A name under which a base URL may be set for all of a project's requests. It starts with `@`. */
  shared?: string;
}

export const request =
  ({ url = [0, "url"], method, shared, isToOwnApp }: RequestForm = {}): Rule =>
  (call) => {
    const [client, path] = [call.receiver?.handle ?? (call.receiver && call.self()), at(call, url)];
    if (!path) return;
    const details = {
      ...client?.details,
      ...(shared && { clients: shared }),
      ...(isToOwnApp && { isToOwnApp: "yes" }),
    };
    const verb = methodOf(at(call, method), verbIn(call.name) || "GET");
    send(call, { type: "", id: "", path: "", ...client, details }, { method: verb, path: path.text });
  };

/** A client whose requests go straight to the application that it tests. */
export const testClient =
  (type: string): Rule =>
  (call) => ({ type, id: call.id, path: "", details: { isToOwnApp: "yes" } });

export const publish =
  (broker: string, topic: Place = [0, "topic"]): Rule =>
  (call) => {
    for (const path of textsIn(at(call, topic))) call.request({ protocol: "topic", broker, path });
  };

/** The handler is the function at `handler`, or else what the call stands in or decorates. */
export function subscribe(broker: string, topics: Place = [0, "topic", "topics"], handler?: Place): Rule {
  const rule: Rule = (call) => {
    const target = (call.isDecorator ? undefined : at(call, handler)?.handler()) ?? call.owner;
    for (const path of textsIn(at(call, topics))) call.serve({ protocol: "topic", broker, path, handler: target });
  };
  return rule;
}

/** Gives a subscription's function literal the name of its topic. */
export function titled(rule: Rule, topic = 0): Rule {
  const copy: Rule = (call) => rule(call);
  copy.title = ({ texts }) =>
    texts[topic] === undefined || texts.length <= topic + 1 ? undefined : `topic ${texts[topic]}`;
  return copy;
}
