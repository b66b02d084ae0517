// axum, actix-web and Rocket. A router is a value that each call gives back, so a chain keeps the id of its start.
import {
  type Datum,
  type Framework,
  type Handle,
  joinPaths,
  parameterId,
  type Rule,
  type RuleCall,
  type WrittenRoute,
} from "@vital/model";
import { application, ignored, makes, methodOf, mountOn, oneOrMore, routeTitle, verbIn } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";

function serve(router: Handle, path: string, method: string, target: Datum | undefined, call: RuleCall): void {
  const handler = target?.handler();
  // What a test serves by its own handlers is a stand-in for some server.
  if (target && !(handler ?? call.owner).isTest)
    call.serve({ router: router.id, path: joinPaths(router.path, path), method, handler });
}

/** Serves what a chain such as `get(list).post(add)` holds. */
function serveAll(router: Handle, path: string, methods: Datum | undefined, call: RuleCall): void {
  const { method = "", held = [] } = methods?.handle ?? {};
  for (const [index, verbs] of method.split(",").entries())
    for (const verb of verbs.split(" ")) serve(router, path, verb, held[index], call);
}

/** A closure is named after the nearest path. */
function titled(rule: Rule): Rule {
  rule.title = (written) => (written.texts.length === 1 ? routeTitle({ ...written, texts: [] }) : undefined);
  return rule;
}

const handles = (methodIn: (call: RuleCall) => string): Rule =>
  titled((call) => {
    const earlier = call.receiver?.handle?.type === "MethodRouter" ? call.receiver.handle : undefined;
    const target = call.value(-1);
    if (!target) return undefined;
    const method = earlier?.held ? `${earlier.method},${methodIn(call)}` : methodIn(call);
    return { type: "MethodRouter", id: "", path: "", method, held: [...(earlier?.held ?? []), target] };
  });

const methodRouters = {
  [`${VERBS} any`.replace(/\w+/g, "$& $&_service")]: handles((call) => verbIn(call.name)),
  on: handles((call) => methodOf(call.value(0))),
};

/** A test may put a handler anywhere. */
function mountAll(prefix: string, children: Datum | undefined, call: RuleCall): void {
  if (call.owner.isTest) return;
  for (const child of oneOrMore(children)) mountOn(call.self(), prefix, (child.handle ?? child).id, call);
}

const nests: Rule = (call) => {
  const [prefix, child] = call.values().length > 1 ? call.values() : [undefined, call.value(0)];
  if (child?.handle?.type === "MethodRouter") serveAll(call.self(), `${prefix?.text ?? ""}/{*}`, child, call);
  else if (child) mountAll(prefix?.text ?? "", child, call);
};

/** utoipa's `routes!` takes each handler's path from the attribute that documents it. */
const documented: Rule = (call) => {
  for (const target of oneOrMore(call.value(0))) {
    const attribute = target.object?.decorators().find(({ name }) => name === "#path");
    const path = attribute?.value("path");
    if (path) serve(call.self(), path.text, verbIn(attribute?.value(0)?.name ?? ""), target, call);
  }
};

export const axum: Framework = {
  libraries: ["axum", "axum_extra", "utoipa_axum", "aide"],
  routers: "Router OpenApiRouter ApiRouter",
  exports: {
    "Router.new Router.default OpenApiRouter.new OpenApiRouter.default OpenApiRouter.with_openapi ApiRouter.new":
      application("Router"),
    ...methodRouters,
  },
  // A handler may have middleware of its own.
  methods: { "layer with_state": ({ receiver }) => (receiver?.kind === "function" ? receiver : undefined) },
  types: {
    "Router OpenApiRouter ApiRouter": {
      "route api_route route_with_tsr": (call) => serveAll(call.self(), call.value(0)?.text ?? "", call.value(1), call),
      "nest nest_service nest_api_service merge": nests,
      routes: documented,
      "layer route_layer with_state fallback fallback_service route_service": ignored,
    },
    MethodRouter: methodRouters,
  },
};

/** A handler with an attribute is a router of its own, which `service` or `mount` puts somewhere. */
const byAttribute: Rule = (call) => {
  const { owner } = call;
  const path = call.value("uri", "path") ?? call.values().find(({ kind }) => kind === "text");
  const named = call.named().filter(([name]) => name === "method");
  const given = named.length > 0 ? named.map(([, verb]) => verb) : [call.value(0)];
  const methods = call.name === "#route" ? given.map((verb) => methodOf(verb)) : [verbIn(call.name)];
  if (path?.kind !== "text" || path.text.includes("://") || owner.isTest) return;
  for (const method of methods)
    call.serve({ router: owner.id, path: path.text.replace(/\?.*/s, ""), method, handler: owner });
};

export const attributes: Framework = {
  isGlobal: true,
  exports: { [`${VERBS} route`.replace(/\w+/g, "#$&")]: byAttribute, "#path": ignored },
};

const routeFor = (method: string): Handle => ({ type: "Route", id: "", path: "", method });

const configures: Rule = (call) => {
  const [router, target] = [call.self(), call.value(0)];
  if (target?.kind === "function" && target.name) mountOn(router, "", parameterId(target.id, 0), call);
  return { ...router, inner: { ...router, type: "ServiceConfig", inner: undefined } };
};

/** A resource may have several paths. */
const onResource =
  (serveAt: (router: Handle, path: string, call: RuleCall) => void): Rule =>
  (call) => {
    const resource = call.self();
    for (const path of resource.path.split("\n")) serveAt({ ...resource, path: "" }, path, call);
  };

export const actix: Framework = {
  libraries: ["actix_web", "ntex", "paperclip"],
  routers: "App Scope ServiceConfig",
  exports: {
    "App.new": application("App"),
    "scope Scope.new": makes("Scope", 0),
    "resource Resource.new": (call) => ({
      type: "Resource",
      id: call.id,
      path: oneOrMore(call.value(0))
        .map(({ text }) => text)
        .join("\n"),
    }),
    [`${VERBS} route Route.new`]: (call) => routeFor(verbIn(call.name)),
    method: (call) => routeFor(methodOf(call.value(0))),
    to: (call) => ({ ...routeFor(""), held: call.values() }),
  },
  types: {
    "App Scope ServiceConfig": {
      route: (call) => serveAll(call.self(), call.value(0)?.text ?? "", call.value(1), call),
      service: (call) => mountAll("", call.value(0), call),
      configure: configures,
      "wrap wrap_fn app_data guard default_service": ignored,
    },
    Resource: {
      route: onResource((router, path, call) => serveAll(router, path, call.value(0), call)),
      [`${VERBS} to`]: onResource((router, path, call) => serve(router, path, verbIn(call.name), call.value(0), call)),
    },
    Route: {
      method: (call) => ({ ...call.self(), method: methodOf(call.value(0)) }),
      to: Object.assign((call: RuleCall) => ({ ...call.self(), held: call.values() }), {
        title({ previous, nearby }: WrittenRoute): string | undefined {
          const [name = "", text] = nearby() ?? [];
          return /^(route|resource)$/.test(name) && text !== undefined
            ? `${verbIn(previous) || "ANY"} ${text || "/"}`
            : undefined;
        },
      }),
    },
  },
};

export const rocket: Framework = {
  libraries: ["rocket"],
  routers: "Rocket",
  exports: { "build ignite custom": application("Rocket") },
  methods: { mount: (call) => mountAll(call.value(0)?.text ?? "", call.value(1), call) },
};
