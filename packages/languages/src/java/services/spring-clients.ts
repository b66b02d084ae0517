// RestTemplate, WebClient and RestClient, and the clients of Spring's tests.
import type { Framework, Handle, Rule, RuleCall, Rules } from "@vital/model";
import { makes, methodOf, passes, send, testClient, verbIn } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { beansFor, finished } from "./beans.ts";
import { URL_STEPS } from "./strings.ts";

const OF_TESTS = /Test|MockMvc/;

/** The receiver, with what decides where its requests go. */
function clientOf(call: RuleCall): Handle {
  const client = call.self();
  const isToOwnApp = OF_TESTS.test(client.type) ? "yes" : "";
  const clients = call.receiver && !client.path && !isToOwnApp ? beansFor(call.receiver) : "";
  return { ...client, details: { isToOwnApp, clients, ...client.details } };
}

/** A URL that starts with something unknown is taken to have its own host. */
export function sendTo(call: RuleCall, client: Handle, method: string, path: string): void {
  const isWhole = /^(\$\{|\{[^?][^/]*\}\/|\{\?[^/]*(url|host)[^/]*\}\/)/i.test(path) && !client.path;
  send(call, client, { method, path, ...(isWhole && { clients: [] }) });
}

const withBase: Rule = (call) => ({ ...call.self(), path: call.value(0)?.text ?? "" });

const TEMPLATE: Rules = {
  "getForObject getForEntity postForObject postForEntity postForLocation patchForObject put delete headForHeaders optionsForAllow exchange execute":
    (call) => {
      const [url, verb] = [call.value(0, "url"), verbIn(call.name)];
      // A `RequestEntity` was sent where it was given its URL.
      if (url && url.type !== "RequestEntity")
        sendTo(call, clientOf(call), verb || methodOf(call.value(1, "method"), ""), url.text);
      return finished(call);
    },
  setUriTemplateHandler(call): void {
    const { id } = call.self();
    if (id) call.wire({ is: "base", client: id, url: call.value(0)?.text ?? "" });
  },
};

const makesEntity: Rule = (call) => {
  const [method, url] =
    call.name === "RequestEntity"
      ? [call.value(-2), call.value(-1)]
      : call.name === "method"
        ? call.values()
        : [undefined, call.value(0)];
  if (url) call.request({ method: methodOf(method, verbIn(call.name)), path: url.text });
  return { type: "RequestEntity", id: call.id, path: "" };
};

const starts: Rule = (call) => ({
  ...clientOf(call),
  type: "RequestSpec",
  method: methodOf(call.value(0), verbIn(call.name)),
});

const sends: Rule = (call) => {
  const request = call.self();
  const url = call.name === "uri" ? call.value(0) : undefined;
  if (url?.kind === "function" && !url.name)
    return { type: "response", id: "", path: "", inner: { ...request, type: "RequestUri" } };
  sendTo(call, request, request.method ?? "", url?.text ?? (request.path ? "" : "/"));
  return finished(call);
};

const sendsToOwnApp: Rule = (call) => {
  const [first, second] = call.values();
  const url = call.value("urlTemplate") ?? (call.name === "request" ? second : first);
  if (!url) return undefined;
  const method = call.name === "request" ? methodOf(first) : verbIn(call.name) || "POST";
  call.request({ method, path: url.text, isToOwnApp: true });
  return finished(call);
};

const instancesOf: Rule = (call) => ({ type: "ServiceInstance", id: "", path: call.value(0)?.text ?? "" });

/** An instance that a registry gives is known by the name of its service. */
export const discovery: Framework = {
  libraries: ["org.springframework.cloud.client", "com.netflix.discovery", "com.netflix.appinfo"],
  isPure: true,
  types: {
    "DiscoveryClient LoadBalancerClient EurekaClient": {
      "getInstances choose getNextServerFromEureka getApplication": instancesOf,
    },
    ServiceInstance: {
      "getUri getHomePageUrl": (call) => `http://${call.self().path}`,
      "getHost getHostName getIPAddr getServiceId": (call) => call.self().path,
      getPort: () => "{port}",
    },
  },
};

export const springClients: Framework = {
  libraries: [
    // The library of a nested type, such as `WebClient.Builder`, is taken to be its outer one.
    "WebClient",
    "RestClient",
    "org.springframework.web.client",
    "org.springframework.web.reactive.function.client",
    "org.springframework.boot.web.client",
    "org.springframework.boot.restclient",
    "org.springframework.boot.test.web.client",
    "org.springframework.boot.resttestclient",
    "org.springframework.test.web.reactive.server",
    "org.springframework.test.web.servlet.assertj",
    "org.springframework.test.web.servlet.client",
  ],
  exports: {
    "RestTemplate OAuth2RestTemplate": makes("RestTemplate"),
    TestRestTemplate: testClient("TestRestTemplate"),
    RestTemplateBuilder: makes("RestTemplateBuilder"),
    "WebClient.create": makes("WebClient", 0),
    "RestClient.create": (call) => ({
      type: "RestClient",
      id: call.id,
      path: call.value(0)?.handle?.path ?? call.value(0)?.text ?? "",
    }),
    "WebClient.builder": makes("WebClient"),
    "RestClient.builder": makes("RestClient"),
    "WebTestClient.bindToServer WebTestClient.bindToController WebTestClient.bindToRouterFunction WebTestClient.bindToApplicationContext":
      testClient("WebTestClient"),
    "WebClientAdapter.create WebClientAdapter.forClient RestClientAdapter.create RestTemplateAdapter.create": passes(0),
    [`${VERBS} method`.replace(/\w+/g, "RequestEntity.$&")]: makesEntity,
  },
  imports: /^org\.springframework\.http\.RequestEntity$/,
  methods: { RequestEntity: makesEntity, DefaultUriBuilderFactory: passes(0) },
  types: {
    "RestTemplate RestOperations TestRestTemplate OAuth2RestTemplate AsyncRestTemplate": TEMPLATE,
    RestTemplateBuilder: {
      "rootUri uriTemplateHandler": withBase,
      build: (call) => ({ ...call.self(), id: call.id, type: "RestTemplate" }),
    },
    "WebClient RestClient Builder WebTestClient RestTestClient MockMvcTester": {
      "baseUrl uriBuilderFactory": withBase,
      [`${VERBS} method`]: starts,
    },
    RequestSpec: { "uri retrieve exchange exchangeToMono exchangeToFlux awaitExchange": sends },
    RequestUri: {
      ...URL_STEPS,
      build(call): void {
        const request = call.self();
        send(call, request, { method: request.method, path: "" });
      },
    },
    response: { "*": finished },
  },
};

const performs: Rule = (call) => {
  const { receiver } = call;
  const isOwn = !receiver || /RequestBuilders$|MockMvc/i.test(receiver.name + receiver.type);
  return isOwn && !call.value(0)?.handle ? sendsToOwnApp(call) : undefined;
};

const MOCK_MVC: Rules = { [`${VERBS} request multipart fileUpload`]: performs };

export const mockMvc: Framework = {
  libraries: ["org.springframework.test.web.servlet", "org.springframework.restdocs.mockmvc"],
  exports: MOCK_MVC,
  namedLike: { MockMvc: /^(mock)?mvc$/i },
  types: { MockMvc: { ...MOCK_MVC, perform: finished } },
};
