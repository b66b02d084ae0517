// HTTP clients, and the SDKs that are generated on them.
import { type Framework, type Handle, joinPaths, type Rule, type RuleCall, type Rules } from "@vital/model";
import { at, makes, methodOf, type Place, request, send, verbIn } from "../../formulas/rules.ts";
import { isRooted, VERBS } from "../../formulas/words.ts";

/** It has no rules. Without it, a request would give its client, and `….json().get("id")` would be another. */
export const RESPONSE: Handle = { type: "response", id: "", path: "" };

const responding =
  (rule: Rule): Rule =>
  (call) =>
    rule(call) ?? RESPONSE;

const byName = responding(request());
const byMethod = responding(request({ method: [0, "method"], url: [1, "url"] }));

const setsBase: Rule = (call) => call.wire({ is: "base", client: call.self().id, url: call.value(0)?.text ?? "" });

const CLIENT: Rules = { [`${VERBS} ws_connect`]: byName, "request stream build_request": byMethod };

export const requests: Framework = {
  libraries: [
    "requests",
    "requests_toolbelt",
    "requests_cache",
    "requests_oauthlib",
    "requests_futures",
    "niquests",
    "curl_cffi",
    "grequests",
    "treq",
  ],
  exports: {
    [VERBS]: byName,
    "request Request": byMethod,
    "Session session AsyncSession CachedSession OAuth1Session OAuth2Session FuturesSession": makes("Session"),
    BaseUrlSession: makes("Session", [0, "base_url"]),
  },
  types: { "Session AsyncSession": CLIENT },
};

/** With an application or its transport, a client sends nothing over the network. */
function makeHttpx(call: RuleCall): Handle {
  const transport = call.value("transport");
  const isOwn = call.value("app")?.id !== undefined && !call.value("app")?.text.startsWith("{?");
  const details = isOwn || transport?.handle?.type === "ASGITransport" ? { isToOwnApp: "yes" } : undefined;
  return { type: "Client", id: call.id, path: call.value("base_url")?.text ?? "", details };
}

export const httpx: Framework = {
  libraries: ["httpx"],
  exports: {
    [VERBS]: byName,
    "request stream Request": byMethod,
    "Client AsyncClient": makeHttpx,
    "ASGITransport WSGITransport": makes("ASGITransport"),
  },
  types: { "Client AsyncClient": { ...CLIENT, "base_url=": setsBase } },
};

export const aiohttpClient: Framework = {
  libraries: ["aiohttp", "aiohttp_retry"],
  exports: { request: byMethod, "ClientSession RetryClient": makes("ClientSession", [0, "base_url"]) },
  types: { "ClientSession RetryClient": CLIENT },
};

/** A request with a body is a POST. One that is opened is revised by that call, which may give the body. */
const opens: Rule = (call) => {
  const url = call.value(0, "url", "fullurl");
  const made = url?.handle?.type === "Request" ? url.handle : undefined;
  const given = call.value(5, "method");
  const method = given ? methodOf(given) : made?.method || (call.value(1, "data") ? "POST" : "");
  const own = { type: "Request", id: made?.id ?? call.id, path: url?.text ?? "", method };
  if (url) send(call, undefined, { id: own.id, method: given ? method : method || "GET", path: own.path });
  return call.name === "Request" ? own : RESPONSE;
};

const connects =
  (host: Place): Rule =>
  (call) => {
    const [name = "", port] = [at(call, host)?.text, call.value(1, "port")?.text];
    return { type: "HTTPConnection", id: call.id, path: `http://${name}${port ? `:${port}` : ""}` };
  };

export const urllib: Framework = {
  libraries: ["urllib.request", "urllib2", "urllib", "six.moves.urllib", "http.client", "http", "httplib"],
  exports: { "urlopen Request": opens, "HTTPConnection HTTPSConnection": connects([0, "host"]) },
  types: { "HTTPConnection HTTPSConnection": { "request putrequest": byMethod, getresponse: () => RESPONSE } },
};

export const urllib3: Framework = {
  libraries: ["urllib3"],
  exports: {
    request: byMethod,
    "PoolManager ProxyManager": makes("PoolManager"),
    "HTTPConnectionPool HTTPSConnectionPool": connects([0, "host"]),
  },
  types: { "PoolManager ProxyManager": { "request urlopen": byMethod } },
};

export const tornadoClient: Framework = {
  libraries: ["tornado"],
  exports: { "AsyncHTTPClient HTTPClient": makes("AsyncHTTPClient"), HTTPRequest: request({ method: [1, "method"] }) },
  types: {
    "AsyncHTTPClient HTTPClient": {
      fetch: responding((call) => (call.value(0)?.kind === "text" ? request({ method: "method" })(call) : undefined)),
    },
  },
};

/** A user's requests through `self.client` are known by their shape, and go to its class's `host`. */
export const locust: Framework = {
  libraries: ["locust"],
  declarations: [
    [
      /^\s*host\b/,
      ({ owner, wire }): void => {
        const [user, host] = [owner.parent(), owner.datum()];
        if (user && host.kind === "text") wire({ is: "base", client: user.id, url: host.text });
      },
    ],
  ],
};

export const uplink: Framework = {
  libraries: ["uplink"],
  exports: {
    "get post put patch delete head"(call): void {
      const path = joinPaths("{base_url}", call.value(0, "uri")?.text ?? "");
      if (call.isDecorator) send(call, undefined, { method: verbIn(call.name), path });
    },
  },
};

/** The client of openapi-generator is a part of each SDK, and hides its requests under several layers. */
export const generatedSdks: Framework = {
  patterns: [
    [
      /^(call_api|param_serialize)$/,
      (call): void => {
        const isNew = call.name === "param_serialize";
        const [path, method] = [call.value("resource_path", isNew ? 1 : 0), call.value("method", isNew ? 0 : 1)];
        if (path && method && isRooted(path.text) && methodOf(method))
          send(call, undefined, { method: methodOf(method), path: joinPaths("{host}", path.text) });
      },
    ],
  ],
};
