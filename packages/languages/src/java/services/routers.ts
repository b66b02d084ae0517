// Routes that are declared by calls: Spring's functional routers and gateway, Javalin, Spark and Vert.x.
import { type Datum, type Framework, type Handle, joinPaths, type Rule, type RuleCall, type Rules } from "@vital/model";
import { application, group, makes, methodOf, mount, mountOn, verbIn } from "../../formulas/rules.ts";
import { isVerb, VERBS } from "../../formulas/words.ts";
import { finished } from "./beans.ts";

const MOST_CONDITIONS = 16;
const CAPITALS = VERBS.toUpperCase();

/** Names a handler's literal, in a file that imports the framework. */
export function withTitle(rule: Rule, isPathOptional = true): Rule {
  const copy: Rule = (call) => rule(call);
  copy.title = ({ name, receiver, texts, typeArgument, nearby, isImported }) => {
    // A third argument may be documentation.
    if (texts.length > 2 || /client|mvc|mock/i.test(receiver) || !isImported()) return undefined;
    const [text] = texts;
    const [near = "", nearText] = text === undefined ? (nearby() ?? []) : [];
    const method = /^(webSocket|sse)$/.test(name) ? "GET" : verbIn(name) || verbIn(near) || "ANY";
    if (typeArgument && text === undefined) return `${method} ${typeArgument}`;
    // A page's `head { }` is no route.
    if (text === undefined && (!isPathOptional || /^(head|options)$/.test(name))) return undefined;
    const path = text ?? (/^(route|path|nest)$/.test(near) || verbIn(near) ? nearText : "");
    return `${method} ${joinPaths("/", path ?? "")}`;
  };
  return copy;
}

/** The receiver, the block around the call, or else a new router of the application's. */
function routerOf(call: RuleCall): Handle {
  const own = call.receiver?.handle;
  if (own && own.type !== "RequestPredicate") return own;
  const outer = call.around();
  if (outer.type === "RouterFunction" && !call.receiver) return outer;
  call.wire({ is: "mount", parent: "@app", prefix: "", child: call.id });
  return { type: "RouterFunction", id: call.id, path: "" };
}

interface Condition {
  path: string;
  method?: string;
}

/** The requests that a path or a predicate lets through. */
function conditionsIn(value: Datum | undefined): Condition[] {
  if (value?.handle?.type !== "RequestPredicate") return [{ path: value?.kind === "text" ? value.text : "" }];
  const { held, details } = value.handle;
  if (!held) return [value.handle];
  const [left, right] = [conditionsIn(held[0]), conditionsIn(held[1])];
  if (details?.operator === "or") return [...left, ...right];
  const both = (a: Condition): Condition[] =>
    right.map((b) => ({ path: a.path || b.path, method: a.method ?? b.method }));
  return left.flatMap(both).slice(0, MOST_CONDITIONS);
}

const predicate = (path: string, method?: string): Handle => ({ type: "RequestPredicate", id: "", path, method });

function adds(call: RuleCall, router: Handle, condition: Datum | undefined): Handle {
  // springdoc's routes end with a function that documents them.
  const handler = (call.values().find(({ kind }) => kind === "function") ?? call.value(-1))?.handler();
  // A condition that cannot be read is not the root's.
  const isUnknown = condition?.kind === "unknown" && call.values().length > 1;
  for (const { path, method = verbIn(call.name) } of isUnknown ? [predicate(condition.text)] : conditionsIn(condition))
    call.serve({ router: router.id, path: joinPaths("/", router.path, path), method, handler });
  return { ...router, inner: undefined };
}

/** With a handler it is a route, and without one a predicate. */
const byVerb = withTitle((call) => {
  const [first, ...others] = call.values();
  const isRoute = others.length > 0 || first?.kind === "function" || call.receiver?.handle;
  return isRoute ? adds(call, routerOf(call), first) : predicate(first?.text ?? "", call.name);
});

const byPredicate = withTitle((call) => {
  const router = routerOf(call);
  return call.values().length < 2 ? router : adds(call, router, call.value(0));
}, false);

/** What it nests is a router, a function that gives one, or a block. */
function nests(call: RuleCall, router: Handle, condition: Datum | undefined): Handle {
  const [{ path = "" } = {}, nested] = [conditionsIn(condition)[0], call.value(-1)];
  const child = nested?.kind === "function" && nested.name ? nested.result() : nested;
  if (child?.handle) mountOn(router, path, child.handle.id, call);
  return { ...router, inner: { ...router, path: joinPaths(router.path, path), inner: undefined } };
}

const nestsOrTests: Rule = (call) => {
  if (call.values().length > 1) return nests(call, routerOf(call), call.value(0));
  return call.name === "nest" ? nests(call, call.around(), call.receiver) : predicate(call.value(0)?.text ?? "");
};

const combines: Rule = (call) => ({
  ...predicate(""),
  held: [call.receiver ?? [], call.values()].flat(),
  details: { operator: call.name },
});

const FUNCTIONAL: Rules = { [CAPITALS]: byVerb, "route andRoute": byPredicate, "path nest andNest": nestsOrTests };

export const functionalRouters: Framework = {
  libraries: [
    "org.springframework.web.reactive.function.server",
    "org.springframework.web.servlet.function",
    "org.springdoc.webflux.core.fn",
  ],
  exports: {
    ...FUNCTIONAL,
    "accept contentType": () => predicate(""),
    method: (call) => predicate("", methodOf(call.value(0))),
    "router coRouter": (call) => nests(call, routerOf(call), undefined),
  },
  methods: { nest: nestsOrTests },
  types: {
    RouterFunction: { ...FUNCTIONAL, "and andOther add": mount(0) },
    RequestPredicate: { "*": combines, nest: nestsOrTests },
  },
};

const withoutWildcard = (pattern: string): string => pattern.replace(/^\^|\/?[*{(?$].*/gs, "");

/** Keeps what a filter makes of each of the route's prefixes. */
const filtering =
  (change: (path: string, first: string, second: string) => string): Rule =>
  (call) => {
    const [spec, [first = "", second = ""]] = [call.self(), call.values().map(({ text }) => text)];
    const targets = spec.details?.targets?.split("\n").map((path) => change(path, first, second));
    return { ...spec, details: { targets: targets?.join("\n") ?? "" } };
  };

export const gateway: Framework = {
  libraries: ["org.springframework.cloud.gateway"],
  types: {
    RouteLocatorBuilder: { route: (call) => ({ ...call.self(), inner: { type: "RouteSpec", id: "", path: "" } }) },
    RouteSpec: {
      path(call): Handle {
        const path = call
          .values()
          .map(({ text }) => withoutWildcard(text))
          .join("\n");
        return { ...call.self(), path, details: { targets: path } };
      },
      stripPrefix: filtering((path, count) => path.split("/").filter(Boolean).slice(Number(count)).join("/")),
      prefixPath: filtering((path, prefix) => joinPaths(prefix, path)),
      setPath: filtering((_, path) => withoutWildcard(path)),
      rewritePath: filtering((path, from, to) =>
        joinPaths(withoutWildcard(to), path.slice(withoutWildcard(from).length)),
      ),
      uri(call): void {
        const [{ path, details }, url] = [call.self(), call.value(0)?.text ?? ""];
        const targets = details?.targets?.split("\n") ?? [];
        for (const [index, prefix] of path ? path.split("\n").entries() : [])
          call.wire({ is: "forward", prefix, url: joinPaths(url, targets[index] ?? "") });
      },
      // As `filters` does, which gives its function the route so far.
      "*": (call) => {
        const result = call.receiver && call.value(0)?.result(call.receiver);
        return result?.handle ? result : undefined;
      },
    },
  },
};

/** Its handler follows its path, if it has one, and roles may follow that. */
const servesBlock = withTitle((call) => {
  const [first, second] = call.values();
  const [path, target] =
    first?.kind === "text" || (second && first?.kind !== "function") ? [first?.text ?? "", second] : ["", first];
  const router = call.receiver?.handle ?? call.around();
  if (
    !target ||
    (!target.handler() && !path) ||
    (call.receiver && !call.receiver.handle && !/^(ApiBuilder|Spark)$/.test(call.receiver.name))
  )
    return;
  const handler = target.kind === "instance" ? target.member("handle")?.handler() : target.handler();
  call.serve({ router: router.id, method: verbIn(call.name), path: joinPaths("/", router.path, path), handler });
});

const opensBlock: Rule = (call) => {
  const outer = call.receiver?.handle ?? call.around();
  const inner = {
    ...outer,
    type: "Javalin",
    path: joinPaths(outer.path, call.name === "path" ? (call.value(0)?.text ?? "") : ""),
  };
  return call.value(-1)?.kind === "function" ? { ...outer, type: "Javalin", inner } : undefined;
};

const CRUD = { getAll: "GET", create: "POST", getOne: "GET", update: "PATCH", delete: "DELETE" };

const servesCrud: Rule = (call) => {
  const [router, item] = [call.around(), call.value(0)?.text ?? ""];
  for (const [name, method] of Object.entries(CRUD)) {
    const path = joinPaths(router.path, /^(getAll|create)$/.test(name) ? item.replace(/\/?[^/]*$/, "") : item);
    call.serve({ router: router.id, method, path, handler: call.value(1)?.member(name)?.handler() });
  }
};

export const javalin: Framework = {
  libraries: ["io.javalin", "spark"],
  exports: { "Javalin.create": application("Javalin"), [VERBS]: servesBlock, path: opensBlock, crud: servesCrud },
  routers: "Javalin",
  isNested: true,
  types: { "Javalin JavalinDefaultRouting JavalinDefaultRoutingApi": { [VERBS]: servesBlock, routes: opensBlock } },
};

/** Takes a method, a path, both or neither. */
const startsRoute: Rule = (call) => {
  const [router, values] = [call.self(), call.values()];
  const isPath = ({ text }: Datum): boolean => !isVerb(text);
  const method =
    verbIn(call.name) ||
    methodOf(
      values.find((value) => !isPath(value)),
      "",
    );
  const path = values.find(isPath)?.text ?? "";
  return { ...router, type: "Route", path: joinPaths(router.path, path), method, details: { route: call.id } };
};

/** The last handler of a route answers. One for any method under a wildcard only prepares. */
const handles = withTitle((call) => {
  const { id: router, path, method = "", details } = call.self();
  const target = call.value(0);
  const handler = target?.kind === "instance" ? target.member("handle")?.handler() : target?.handler();
  if (handler && path && (method || !path.endsWith("*")))
    call.serve({ id: details?.route, router, path, method, handler });
});

const sendsOnVertx: Rule = (call) => {
  const url = call.value(-1)?.text ?? "";
  const host = call.values().length > 1 && !call.name.startsWith("request") ? `http://${call.value(-2)?.text}` : "";
  call.request({ method: verbIn(call.name) || methodOf(call.value(0)), path: joinPaths(host, url) });
  return finished(call);
};

export const vertx: Framework = {
  libraries: ["io.vertx"],
  exports: { "Router.router": application("Router"), "WebClient.create": makes("WebClient") },
  routers: "Router",
  types: {
    Router: { [`${VERBS} route`]: startsRoute, mountSubRouter: mount(1, 0) },
    Route: {
      "handler blockingHandler respond coHandler": handles,
      path: group(0),
      method: (call) => ({ ...call.self(), method: methodOf(call.value(0)) }),
      subRouter(call): void {
        const outer = call.self();
        mountOn({ ...outer, path: withoutWildcard(outer.path) }, "", call.value(0)?.handle?.id ?? "", call);
      },
    },
    WebClient: { [`${VERBS} request`.replace(/\w+/g, "$& $&Abs")]: sendsOnVertx },
  },
};
