// Ktor's server, its client, and its test hosts.
import {
  type CodeUnit,
  type Datum,
  type Framework,
  type Handle,
  joinPaths,
  type Rule,
  type RuleCall,
  type Rules,
} from "@vital/model";
import { ignored, methodOf, setting, testClient, textsIn, verbIn } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { annotationOf } from "../../java/services/annotated.ts";
import { finished } from "../../java/services/beans.ts";
import { keepsOwnCalls } from "../../java/services/kafka.ts";
import { withTitle } from "../../java/services/routers.ts";
import { sendTo } from "../../java/services/spring-clients.ts";
import { originOf } from "../../java/services/strings.ts";

const DEEPEST_RESOURCE = 8;
const HANDLER: Handle = { type: "handler", id: "", path: "" };

const annotationOn = (type: CodeUnit | undefined): ReturnType<typeof annotationOf> =>
  annotationOf(type, /^(Resource|Location)$/);

/** A resource lies under the one that it has as a property, which is most often the class around it. */
function pathOfResource(type: CodeUnit | undefined, depth = 0): string | undefined {
  const annotation = depth < DEEPEST_RESOURCE ? annotationOn(type) : undefined;
  if (!type || !annotation) return undefined;
  const parent = [...type.parameters().map(({ object }) => object), type.parent()].find(annotationOn);
  return joinPaths(pathOfResource(parent, depth + 1) ?? "", annotation.value(0, "path")?.text ?? "");
}

/** Undefined where such a call is no route: in a handler, or on something else. */
function routerOf(call: RuleCall): Handle | undefined {
  const router = call.receiver ? call.receiver.handle : call.around();
  return call.value(-1)?.kind === "function" && /^(Route|Routing|block|)$/.test(router?.type ?? "?")
    ? router
    : undefined;
}

/** The path that a call adds, which a string or a resource's class gives. */
function pathIn(call: RuleCall): string {
  const written = call.value("path", 0);
  const isGiven = written && written.kind !== "function" && call.name !== "method";
  return isGiven ? written.text : (pathOfResource(call.typeArguments()[0]?.object) ?? "");
}

const serves = withTitle((call) => {
  const router = routerOf(call);
  // A page has a `head { }` too.
  if (!router || (call.name === "head" && !router.type && call.values().length + call.typeArguments().length < 2))
    return finished(call);
  const method = /^(webSocket|sse)$/.test(call.name) ? "GET" : verbIn(call.name) || (router.method ?? "");
  const path = joinPaths("/", router.path, call.name === "handle" ? "" : pathIn(call));
  call.serve({ router: router.id, method, path, handler: call.value(-1)?.handler() });
  return { ...HANDLER, inner: HANDLER };
});

const nests: Rule = (call) => {
  const outer = routerOf(call);
  if (!outer) return finished(call);
  const given = call.values().length > Number(call.name === "route") + 1 ? call.value(-2) : call.value("method");
  const inner = {
    ...outer,
    type: "block",
    path: joinPaths(outer.path, pathIn(call)),
    method: methodOf(given, outer.method ?? ""),
  };
  return { ...inner, type: "Route", inner };
};

const routes: Rule = (call) => {
  const inner = { type: "block", id: "@app", path: "" };
  return call.name === "routing" || /^Routing(Root)?$/.test(call.value(0)?.name ?? "")
    ? { ...inner, type: "Route", inner }
    : undefined;
};

const ROUTES: Rules = { [`${VERBS} handle webSocket sse`]: serves, "route resource location method": nests };

export const ktorServer: Framework = {
  libraries: [
    "io.ktor.server.routing",
    "io.ktor.server.resources",
    "io.ktor.server.websocket",
    "io.ktor.server.locations",
    "io.ktor.routing",
    "io.ktor.locations",
    "io.ktor.resources",
  ],
  exports: { ...ROUTES, "routing install": routes, "Resource Location": ignored },
  methods: { routing: routes },
  routers: "Route Routing",
  isNested: true,
  types: { "Route Routing": ROUTES },
};

export const ktorSettings: Framework = {
  isGlobal: true,
  isPure: true,
  namedLike: { ApplicationConfig: /^config$/ },
  types: {
    ApplicationConfig: { "property propertyOrNull": setting() },
    text: { getString: ({ receiver }) => receiver },
  },
};

const SHARED = "@ktor";
/** The name of an argument that is given to a call whose block changes the path of its URL. */
export const EXTENDS_URL = "<extendsUrl>";

const urlIn = (value: Datum | undefined): string | undefined =>
  !value || value.kind === "function" ? undefined : (pathOfResource(value.object) ?? value.text);

/** Its block may give the URL, or add to it. */
const requests: Rule = (call) => {
  const own = call.self();
  const method = methodOf(call.value("method"), verbIn(call.name) || (call.name.startsWith("submit") ? "POST" : "GET"));
  const url = urlIn(call.value("urlString", "url", "path", "resource", 0));
  const details = { clients: SHARED, ...own.details, url: url ?? "" };
  const request = { ...own, details, type: "HttpRequestBuilder", method };
  if (url !== undefined && !call.value(EXTENDS_URL)) sendTo(call, request, method, url);
  return { ...HANDLER, inner: request };
};

function setUrl(call: RuleCall, request: Handle, url: string): void {
  if (request.type !== "DefaultRequest") sendTo(call, request, request.method ?? "", url);
  else for (const client of [request.id, SHARED]) call.wire({ is: "base", client, url });
}

/** Without the path of the URL so far. */
const withPath = (url: string, ...parts: string[]): string => joinPaths(originOf(url) ?? "/", ...parts);

/** A block's `takeFrom` and its assignments are among the arguments. */
const setsUrl: Rule = (call) => {
  const [request, host, path] = [call.self(), call.value("host"), call.value("encodedPath")];
  const given = urlIn(call.value("takeFrom", 0)) ?? (host && `http://${host.text}`);
  const start = given ?? request.details?.url ?? "";
  const url = path ? withPath(start, path.text) : start;
  if ((given ?? path) !== undefined && !call.value(EXTENDS_URL)) setUrl(call, request, url);
  return { ...request, inner: { ...request, details: { ...request.details, url } } };
};

const setsPath: Rule = (call) => {
  const [request, parts] = [call.self(), call.values().flatMap(textsIn)];
  const url = request.details?.url ?? "";
  setUrl(call, request, call.name === "path" ? withPath(url, ...parts) : joinPaths(url || "/", ...parts));
};

const makesClient: Rule = (call) => {
  const client = { type: "HttpClient", id: call.id, path: "" };
  return { ...client, inner: { ...client, type: "HttpClientConfig" } };
};

const configuresDefaults: Rule = (call) =>
  call.name === "defaultRequest" || call.value(0)?.name === "DefaultRequest"
    ? { ...call.self(), inner: { ...call.self(), type: "DefaultRequest" } }
    : undefined;

export const ktorClient: Framework = {
  libraries: ["io.ktor.client", "io.ktor.server.testing"],
  exports: {
    HttpClient: makesClient,
    createClient: testClient("HttpClient"),
    handleRequest(call): void {
      const path = call.value("uri", 1)?.text;
      if (path) call.request({ method: methodOf(call.value("method", 0)), path, isToOwnApp: true });
    },
  },
  // A function that extends the builder of a request may give it its URL.
  keeps: keepsOwnCalls,
  namedLike: { HttpClient: /client$/i },
  types: {
    HttpClient: {
      [`${VERBS} request prepareGet preparePost preparePut prepareDelete prepareRequest submitForm submitFormWithBinaryData webSocket`]:
        requests,
    },
    HttpClientConfig: { "defaultRequest install": configuresDefaults },
    "HttpRequestBuilder DefaultRequest": {
      url: setsUrl,
      "path appendPathSegments appendEncodedPathSegments": setsPath,
    },
  },
};
