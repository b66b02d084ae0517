// What Go's routers have in common. Any of them is an `http.Handler`, and so may be mounted on any other.
import { type CodeUnit, type Datum, type Handle, joinPaths, type Rule, type RuleCall } from "@vital/model";
import { methodOf, mountOn, oneOrMore, routeTitle, verbIn } from "../../formulas/rules.ts";

/** The types of the handles that `http.StripPrefix` and a reverse proxy give. */
export const [STRIPPED, PROXY] = ["<stripped>", "ReverseProxy"];

/** Ends the route of a handler that serves all that is below a path. */
export const REST = "{*}";

const ROUTER_TYPE = /^(ServeMux|Mux|Router|Engine|Echo|App)$/;
const WRAPPED = /^(handler|next|inner)$/i;
const MOST_WRAPPERS = 4;
/** `GET example.com/users`. Each part before the path may be left out. */
const PATTERN = /^(?:(\S+)\s+)?(?:[\w.-]+\.[a-z]+(?=\/))?(.*)$/s;

/** A value whose type has the method runs that, and not the function that made it. */
export function handlerOf(value: Datum | undefined, method = "ServeHTTP"): CodeUnit | undefined {
  if (value?.handle?.type === STRIPPED) return handlerOf(value.handle.held?.[0], method);
  // A library's middleware may be a struct.
  const inside = value?.kind === "record" ? value.entries().find(([name]) => WRAPPED.test(name))?.[1] : undefined;
  if (inside) return handlerOf(inside, method);
  const found = value?.handler();
  const isOwn = value?.kind === "instance" && (!found || found === value.object || /^new/i.test(found.name));
  const type = isOwn ? value.object : found?.kind === "class" ? found : undefined;
  const own = type?.kind === "interface" ? undefined : type?.datum().member(method);
  return own?.kind === "function" ? own.object : found;
}

/** The router or the proxy inside any middleware, and the prefix that is taken off on the way to it. */
function unwrapped(value: Datum | undefined, depth = 0): [inner: Handle, stripped: string] | undefined {
  if (!value || depth > MOST_WRAPPERS) return undefined;
  const { handle } = value;
  if (handle?.type === STRIPPED) {
    const [inside] = handle.held ?? [];
    // One that is not known may be a router that a caller gives.
    const unknown = inside?.kind === "unknown" && !inside.handler() ? { type: "", id: inside.id, path: "" } : undefined;
    const [inner = unknown, rest = ""] = unwrapped(inside, depth + 1) ?? [];
    return inner && [inner, joinPaths(handle.path, rest)];
  }
  if (handle && (handle.type === PROXY || ROUTER_TYPE.test(handle.type))) return [handle, ""];
  const wrapped = value.kind === "unknown" ? value.items() : [];
  return wrapped.map((each) => unwrapped(each, depth + 1)).find(Boolean);
}

interface Served {
  /** With the router's own path. */
  path: string;
  methods: readonly string[];
  target: Datum | undefined;
  /** Whether a router that is the target sees only what follows the path. */
  isMounted?: boolean;
  id?: string;
  name?: string;
}

/** Serves a path by a handler, by another router, or by a proxy. */
export function serveOn(router: Handle, { path, methods, target, isMounted, ...others }: Served, call: RuleCall): void {
  const [inner, stripped = ""] = unwrapped(target) ?? [];
  const isSubtree = /(\*\}?|\.\.\.\}|\*\w+)$/.test(path);
  const start = isSubtree ? path.slice(0, path.lastIndexOf("/") + 1) : path;
  const [parent, handler] = [{ ...router, path: "" }, handlerOf(target)];
  if (inner?.type === PROXY)
    call.wire({ is: "forward", prefix: start, url: joinPaths(inner.path, start.slice(stripped.length)) });
  else if (inner) mountOn(parent, isMounted ? start : stripped, inner.id, call);
  else if (!handler && isSubtree) mountOn(parent, isMounted ? start : "", target?.id ?? "", call);
  // What a test serves by its own handlers is a stand-in for some server.
  else if (!(handler ?? call.owner).isTest)
    for (const method of methods) call.serve({ router: router.id || undefined, path, method, handler, ...others });
}

/** The methods that some values name, or else any. */
export function methodsIn(values: Datum[]): string[] {
  const methods = values.flatMap(oneOrMore).map((value) => methodOf(value));
  return methods.length > 0 ? methods : [""];
}

interface Form {
  /** The places of the arguments. By default, the path is first, the handler is last, and the name has the method. */
  method?: number;
  path?: number;
  handler?: number;
  /** Whether a path that ends in a slash stands for all below it. */
  hasSubtrees?: boolean;
}

export function serves({
  method,
  path = method === undefined ? 0 : method + 1,
  handler = -1,
  hasSubtrees,
}: Form = {}): Rule {
  const rule: Rule = (call) => {
    const [router, written, target] = [call.receiver?.handle, call.value(path), call.value(handler)];
    if (!written || !target || call.values().length <= path + 1) return;
    const [, verb, own = ""] = PATTERN.exec(written.text) ?? [];
    const given = method === undefined ? undefined : call.value(method);
    const methods = given ? methodsIn([given]) : [verb?.startsWith("{?") ? verb : verbIn(verb ?? call.name)];
    const isSubtree = hasSubtrees && own.endsWith("/") && (own !== "/" || !handlerOf(target));
    const whole = joinPaths(router?.path ?? "", isSubtree ? own + REST : own);
    serveOn(router ?? { type: "", id: "", path: "" }, { path: whole, methods, target }, call);
  };
  rule.title = (written) =>
    /^[A-Z]+ +\//.test(written.texts[path] ?? "") ? written.texts[path] : routeTitle(written, path, method);
  return rule;
}

/** Gives a group of the receiver's routes. What follows its prefix is middleware. */
export const under =
  (type: string): Rule =>
  (call) => ({ ...call.self(), type, path: joinPaths(call.self().path, call.value(0)?.text ?? "") });

/** Puts a router, or any other handler, at a prefix. */
export const mounts: Rule = (call) => {
  const [router, prefix, target] = [call.self(), call.value(0), call.value(1)];
  const path = joinPaths(router.path, prefix?.text ?? "", `/${REST}`);
  if (target) serveOn(router, { path, methods: [""], target, isMounted: true }, call);
};
