// The JDK's clients, OkHttp, Apache's, JAX-RS's, Retrofit and REST Assured.
import {
  type Datum,
  type Framework,
  type Handle,
  isOpen,
  joinPaths,
  type Rule,
  type RuleCall,
  type Rules,
  withoutHoles,
} from "@vital/model";
import { ignored, makes, methodOf, send, verbIn } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { annotationOf, prefixesOf } from "./annotated.ts";
import { beansFor, finished } from "./beans.ts";
import { originOf, URL_STEPS } from "./strings.ts";

const withUrl: Rule = (call) => ({ ...call.self(), path: call.value(0)?.text ?? "" });

const withMethod: Rule = (call) => ({ ...call.self(), method: verbIn(call.name) || methodOf(call.value(0)) });

/** A builder may pass through several functions, so its request is that of the one that builds it. */
const REQUEST_BUILDER: Rules = {
  "url uri": withUrl,
  [`${VERBS} ${VERBS.toUpperCase()} method`]: withMethod,
  build(call): Datum {
    const { path, method = "GET" } = call.self();
    if (path) call.request({ method, path });
    return finished(call);
  },
};

/** It is a GET until a later call says otherwise. */
function connects(call: RuleCall, connection: Handle): Handle {
  const { id, path, method = "GET" } = connection;
  if (path && !/^(file|jar|classpath):/.test(path)) call.request({ id, method, path });
  return connection;
}

const opens: Rule = (call) => connects(call, { type: "URLConnection", id: call.id, path: call.receiver?.text ?? "" });

export const connections: Framework = {
  libraries: ["java.net"],
  types: {
    text: { "openConnection openStream readText": opens },
    URLConnection: {
      "setRequestMethod requestMethod=": (call) => connects(call, { ...call.self(), method: methodOf(call.value(0)) }),
      "*": finished,
    },
  },
};

export const requestBuilders: Framework = {
  libraries: ["java.net.http", "okhttp3", "com.squareup.okhttp"],
  exports: { "Request.Builder HttpRequest.newBuilder": makes("RequestBuilder", 0) },
  types: { RequestBuilder: REQUEST_BUILDER },
};

const sendsAtOnce: Rule = (call) => {
  const url = call.value(0);
  if (url) call.request({ method: verbIn(call.name), path: url.text });
  return finished(call);
};

const each = (template: string, names: string): string => names.replace(/\w+/g, template);
const TITLES = "Get Post Put Patch Delete Head Options";

export const apache: Framework = {
  libraries: [
    "org.apache.http",
    "org.apache.hc",
    "org.apache.commons.httpclient",
    "kong.unirest",
    "com.mashape.unirest",
  ],
  exports: {
    [each("Http$& $&Method Request.$&", TITLES)]: sendsAtOnce,
    [each("Request.$& RequestBuilder.$& ClassicRequestBuilder.$& SimpleRequestBuilder.$& Unirest.$&", VERBS)]:
      sendsAtOnce,
  },
};

const targets: Rule = (call) => ({ type: "WebTarget", id: call.id, path: call.value(0)?.text ?? "" });

const targetsOwnApp: Rule = (call) => ({
  type: "WebTarget",
  id: call.id,
  path: call.value(0)?.text ?? "",
  details: { isToOwnApp: "yes" },
});

const invokes: Rule = (call) => {
  send(call, call.self(), { method: verbIn(call.name) || methodOf(call.value(0)), path: "" });
  return finished(call);
};

export const jaxRsClient: Framework = {
  libraries: ["javax.ws.rs.client", "jakarta.ws.rs.client", "org.glassfish.jersey", "io.dropwizard.testing"],
  exports: { "ClientBuilder.newClient ClientBuilder.newBuilder": makes("Client") },
  methods: {
    target: (call) =>
      call.receiver?.type === "Client" || /client/i.test(call.receiver?.name ?? "") ? targets(call) : undefined,
  },
  types: {
    Client: { target: targets },
    "ResourceExtension ResourceTestRule JerseyTest": { target: targetsOwnApp, "client getJerseyTest": ignored },
    WebTarget: {
      ...URL_STEPS,
      request: (call) => ({
        ...call.self(),
        type: "Invocation",
        details: { clients: call.receiver ? beansFor(call.receiver) : "", ...call.self().details },
      }),
    },
    Invocation: { [`${VERBS} method buildGet buildPost buildPut buildDelete`]: invokes },
  },
};

/** Micronaut's requests are made apart from the client that sends them. */
export const micronautClient: Framework = {
  libraries: ["io.micronaut.http"],
  exports: { [each("HttpRequest.$&", VERBS.toUpperCase())]: sendsAtOnce },
};

const RETROFIT = "@retrofit";

/** A path that starts with `/` takes only the host of the base URL, which is kept under this name. */
const atRoot = (client: string): string => `${client} /`;

function setsBase(call: RuleCall, client: string | undefined, url: string): void {
  if (!client || !url || (isOpen(url) && !withoutHoles(url))) return;
  call.wire({ is: "base", client, url });
  call.wire({ is: "base", client: atRoot(client), url: originOf(url) ?? url });
}

const declaresRequest: Rule = (call) => {
  const path = call.value(0, "value", "path")?.text ?? "{url}";
  const clients = [call.owner.parent()?.id ?? "", RETROFIT];
  const method = methodOf(call.value("method"), call.name);
  if (call.isDecorator) call.request({ method, path, clients: path.startsWith("/") ? clients.map(atRoot) : clients });
};

export const retrofit: Framework = {
  libraries: ["retrofit2", "retrofit", "de.jensklingenberg.ktorfit"],
  exports: { [`${VERBS.toUpperCase()} HTTP`]: declaresRequest, "Retrofit.Builder Ktorfit.Builder": makes("Retrofit") },
  types: {
    Retrofit: {
      baseUrl(call): ReturnType<Rule> {
        setsBase(call, RETROFIT, call.value(0)?.text ?? "");
        return withUrl(call);
      },
      create(call): Datum {
        const api = call.value(0) ?? call.typeArguments()[0];
        setsBase(call, api?.object?.id, call.self().path);
        return finished(call);
      },
    },
  },
};

/** Quarkus puts a test's paths under those of the resource that it names. */
function testedPathOf({ owner }: RuleCall): string {
  const annotation = annotationOf(owner, /^TestHTTPEndpoint$/) ?? annotationOf(owner.parent(), /^TestHTTPEndpoint$/);
  const resource = annotation?.value(0, "value")?.object;
  return (resource && prefixesOf(resource)[0]) ?? "";
}

const assures: Rule = (call) => {
  const { receiver, name } = call;
  if (receiver && !receiver.handle && !receiver.name.startsWith("RestAssured")) return undefined;
  const [method, url] = name === "request" ? [methodOf(call.value(0)), call.value(1)] : [verbIn(name), call.value(0)];
  if (url?.handle?.type === "stub") return undefined;
  const path = joinPaths(receiver?.handle?.path || testedPathOf(call), url?.text ?? "") || "/";
  // A test of a whole system names each service's host.
  const isToOwnApp = /^\w+:\/\/(?!localhost)/.test(path) ? undefined : true;
  call.request({ method, path, clients: ["@assured"], isToOwnApp });
  return finished(call);
};

export const restAssured: Framework = {
  libraries: ["io.restassured", "com.jayway.restassured"],
  exports: {
    "given when with": (call) =>
      call.values().length === 0 || call.name === "given" ? makes("RequestSpecification")(call) : undefined,
    [`${VERBS} request`]: assures,
    "RestAssured.basePath=": (call) => call.wire({ is: "base", client: "@assured", url: call.value(0)?.text ?? "" }),
  },
  types: { "RequestSpecification MockMvcRequestSpecification": { [`${VERBS} request`]: assures, basePath: withUrl } },
};

export const quarkusTests: Framework = {
  libraries: ["io.quarkus.test.common.http"],
  exports: { TestHTTPEndpoint: ignored },
};

const stub: Rule = () => ({ type: "stub", id: "", path: "" });

/** These describe what a fake server answers. */
export const stubs: Framework = {
  libraries: ["com.github.tomakehurst.wiremock", "org.mockserver", "org.springframework.test.web.client"],
  exports: {
    [`${VERBS} request requestTo urlEqualTo urlPathEqualTo urlMatching urlPathMatching urlPathTemplate`]: stub,
  },
  types: { stub: { "*": stub } },
};
