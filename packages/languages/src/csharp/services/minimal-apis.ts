// ASP.NET's minimal APIs, with Carter's modules and FastEndpoints' classes.
import { type Framework, type Handle, joinPaths, parameterId, type Rule, type RuleCall } from "@vital/model";
import { ignored, methodOf, oneOrMore, routeTitle, textsIn, verbIn } from "../../formulas/rules.ts";
import { versionOf } from "./versions.ts";

const ROUTERS = "IEndpointRouteBuilder WebApplication RouteGroupBuilder IVersionedEndpointRouteBuilder";
const APPLICATION: Handle = { type: "WebApplication", id: "@app", path: "" };
const FAST_ENDPOINTS = "@endpoints";
/** Likely to be one of the project's extensions, which is followed to where it adds routes. */
const EXTENSION =
  /^Map(?!From|To[A-Z]|(?:Get|Post|Put|Patch|Delete|Methods|Group|(?:Controller)?Route|Async)$)[A-Z]|^(?:Add|Register)\w*(?:Endpoints?|Routes)$|^Use(?!Fast)\w+Endpoints$/;

/** Several versions, with spaces between, say nothing. */
function serve(call: RuleCall, route: Handle): Handle {
  const { id, path, method = "", held: [target] = [], details: { router, versions } = {} } = route;
  const version = versions?.includes(" ") ? undefined : versions;
  for (const each of method.split(" "))
    call.serve({ id, router, path, method: each, version, handler: target?.handler() });
  return route;
}

/** A project's own overload may take the handler first, and give the group back. */
const map: Rule = (call) => {
  const [router, target] = [call.self(), call.value("handler", "requestDelegate", -1)];
  const isReversed = call.value(0)?.kind === "function";
  const [pattern, handler] = isReversed
    ? [call.value(1, "pattern"), call.value(0)]
    : [call.value("pattern", 0), target];
  if (!handler || handler === pattern || handler.kind === "text") return;
  const verbs = call.name === "MapMethods" ? oneOrMore(call.value("httpMethods", 1)) : undefined;
  const route = serve(call, {
    type: "RouteHandlerBuilder",
    id: call.id,
    path: joinPaths(router.path, pattern?.text ?? ""),
    method: verbs?.map((verb) => methodOf(verb)).join(" ") ?? verbIn(call.name),
    held: [handler],
    details: { ...router.details, router: router.id },
  });
  return isReversed ? router : route;
};
map.title = (written) =>
  written.name === "Map" && !written.texts[0]?.startsWith("/") ? undefined : routeTitle(written);

const mapGroup: Rule = (call) => {
  const router = call.self();
  return { ...router, type: "RouteGroupBuilder", path: joinPaths(router.path, call.value(0, "prefix")?.text ?? "") };
};

function withVersion(call: RuleCall, isAdded: boolean): Handle {
  const handle = call.self();
  const versions = [isAdded && handle.details?.versions, versionOf(call.values()) ?? "{}"].filter(Boolean).join(" ");
  return { ...handle, details: { ...handle.details, versions } };
}

const serveVersion: Rule = (call) => {
  const route = withVersion(call, call.name === "HasApiVersion");
  return route.held ? serve(call, route) : undefined;
};

/** `.WithTopic(pubsub, topic)` is Dapr's. */
const serveTopic: Rule = (call) => {
  const [handler, path] = [call.self().held?.[0]?.handler(), call.value(1, "name")?.text];
  if (handler && path) call.serve({ protocol: "topic", path, handler });
};

/** Carter gives a module's prefix to its base's constructor. */
const mountModule: Rule = (call) => {
  const type = call.name === "base" ? (call.owner.kind === "class" ? call.owner : call.owner.parent()) : undefined;
  const isModule = type?.ancestors().some(({ name }) => name === "CarterModule");
  const routes = isModule ? type?.methods().find(({ name }) => name === "AddRoutes") : undefined;
  const prefix = routes && call.value(0)?.text;
  if (routes && prefix) call.wire({ is: "mount", parent: "@app", prefix, child: parameterId(routes.id, 0) });
};

const serveEndpoint: Rule = (call) => {
  const type = call.owner.name === "Configure" ? call.owner.parent() : undefined;
  if (!type?.ancestors().some(({ name }) => /^Endpoint(WithoutRequest|WithMapping)?$/.test(name))) return;
  const handler = type.methods().find(({ name }) => name === "HandleAsync" || name === "ExecuteAsync") ?? type;
  for (const path of call.values().flatMap(textsIn))
    call.serve({ router: FAST_ENDPOINTS, method: verbIn(call.name), path: path.replaceAll("{@", "{"), handler });
};

const MAPS = { "MapGet MapPost MapPut MapPatch MapDelete MapMethods": map, MapGroup: mapGroup };

export const minimalApis: Framework = {
  isGlobal: true,
  libraries: ["Microsoft.AspNetCore.Builder", "Microsoft.AspNetCore.Routing", "Carter"],
  // The SDK imports these into every file.
  paths: /(Program|Startup|Endpoints?|Routes?|Apis?|Module|Extensions)\.cs$/,
  routers: ROUTERS,
  exports: {
    "WebApplication.CreateBuilder WebApplication.CreateSlimBuilder": () => ({
      ...APPLICATION,
      type: "WebApplicationBuilder",
    }),
    "WebApplication.Create": () => APPLICATION,
    "Get Post Put Patch Delete Routes": serveEndpoint,
  },
  types: {
    WebApplicationBuilder: { Build: () => APPLICATION },
    [ROUTERS]: {
      ...MAPS,
      Map: map,
      HasApiVersion: (call) => withVersion(call, true),
      MapToApiVersion: (call) => withVersion(call, false),
    },
    RouteHandlerBuilder: { "HasApiVersion MapToApiVersion": serveVersion, WithTopic: serveTopic },
  },
  methods: {
    ...MAPS,
    UseEndpoints: () => ({ ...APPLICATION, inner: APPLICATION }),
    "RoutePrefix="(call): void {
      const prefix = call.receiver?.name === "Endpoints" ? call.value(0)?.text : undefined;
      if (prefix) call.wire({ is: "mount", parent: "@app", prefix, child: FAST_ENDPOINTS });
    },
  },
  patterns: [[EXTENSION, ignored]],
  otherwise: mountModule,
};
