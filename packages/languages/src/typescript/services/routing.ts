// What the routers of several frameworks have in common.
import { type Datum, joinPaths, type Rule, type RuleCall, settingNamed } from "@vital/model";
import { methodOf, mountOn, oneOrMore, routeTitle, verbIn } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { routePath } from "./patterns.ts";
import { forwardFrom } from "./proxies.ts";

export const METHODS = `${VERBS} del all`;

/** A part of a path that a call elsewhere may set. It is a setting, and is empty until then. */
export const laterPart = (name: string, otherwise = ""): string => `/${settingNamed(settingName(name), otherwise)}`;

export const setPart = (call: RuleCall, name: string, value: string): void =>
  call.wire({ is: "setting", name: settingName(name), value: value.replace(/^\/|\/$/g, "") });

const settingName = (name: string): string => name.replace(/[^\w.]+/g, ".");

/** Whether an argument is a path, or a list of them, rather than middleware or a router. */
function isPath(value: Datum | undefined): boolean {
  const [first] = oneOrMore(value);
  if (first?.kind !== "unknown") return first?.kind === "text";
  return /(path|prefix|url|base|root|endpoint|version)$/i.test(first.name) || /^[A-Z_]+$/.test(first.name);
}

export function serveAll(call: RuleCall, methods: string[], paths: string[], target: Datum | undefined): void {
  const { id: router, path: prefix } = call.self();
  const handler = (target?.kind === "record" ? target.member("handler") : target)?.handler();
  for (const path of paths)
    for (const method of methods) call.serve({ router, method, path: joinPaths(prefix, path), handler });
}

export const pathsIn = (value: Datum | undefined): string[] => oneOrMore(value).map(routePath);

export const methodsIn = (value: Datum | undefined): string[] => oneOrMore(value).map((each) => methodOf(each, ""));

/** `router.get(path, …middleware, handler)`. Without a path, it goes on from the call before it in its chain. */
export function verbRoute(handlerAt = -1): Rule {
  const rule: Rule = (call) => {
    const [router, first, second] = [call.self(), call.value(0), call.value(1)];
    const earlier = router.details?.path;
    const hasPath = earlier === undefined || isPath(first);
    // With one string, such a method reads a setting.
    if (!first || (hasPath && !second)) return;
    // A route may have a name before its path.
    const paths = hasPath ? pathsIn(second?.kind === "text" && call.value(2) ? second : first) : earlier.split("\n");
    const target = call.value(handlerAt);
    const isMiddleware = !hasPath && call.name === "all" && !target?.handler();
    if (!isMiddleware) serveAll(call, [verbIn(call.name)], paths, target);
    return { ...router, details: { path: paths.join("\n") } };
  };
  rule.title = (written) => routeTitle(written, written.texts[1]?.startsWith("/") ? 1 : 0);
  return rule;
}

/** `router.route(path)`, whose methods then need no path. */
export const chainedRoute: Rule = (call) => ({
  ...call.self(),
  type: "Router",
  details: { path: pathsIn(call.value(0)).join("\n") },
});

/** `router.route({ method, path, handler })`, or a list of those. */
export const routesByOptions: Rule = (call) => {
  for (const options of oneOrMore(call.value(0)).filter(({ kind }) => kind === "record")) {
    const handler = options.member("handler") ?? options.member("options") ?? options.member("config");
    serveAll(
      call,
      methodsIn(options.member("method")),
      pathsIn(options.member("url") ?? options.member("path")),
      handler,
    );
  }
};

/** `router.use(prefix?, …middleware, router)`. */
export const use: Rule = (call) => {
  const [first, ...others] = call.values();
  const isPrefixed = others.length > 0 && (isPath(first) || first?.text.startsWith("{?"));
  const prefixes = isPrefixed ? pathsIn(first) : [""];
  for (const used of (isPrefixed ? others : call.values()).flatMap(oneOrMore)) {
    for (const prefix of prefixes) {
      if (used.handle?.type === "Proxy") forwardFrom(call, joinPaths(call.self().path, prefix), used.handle);
      else if (used.kind !== "function" && used.kind !== "text")
        mountOn(call.self(), prefix, (used.handle ?? used).id, call);
    }
  }
};
