// Annotated controllers, and the interfaces from which Feign, Spring, MicroProfile and Micronaut make clients.
import { declared, type Framework, joinPaths, parseId, type Rule, resultOf, settingNamed } from "@vital/model";
import { ignored, makes, textsIn, verbIn } from "../../formulas/rules.ts";
import { isVerb, VERBS } from "../../formulas/words.ts";
import { annotationOf, CONTROLLERS, onMethod, onType, RESOURCES } from "./annotated.ts";

/** Says where the client that is made of an interface sends its requests. */
const createsClient: Rule = (call) => {
  const client = (call.value(0) ?? call.typeArguments()[0])?.object?.id;
  const url = call.value(1)?.text ?? call.self().path;
  if (client && url) call.wire({ is: "base", client, url });
};

const withBase: Rule = (call) => ({ type: "ClientFactory", id: call.id, path: call.value(0)?.handle?.path ?? "" });

/** Spring Data REST serves a repository's entities, and its queries by name. */
const exportsRepository: Rule = (call) => {
  const { owner } = call;
  const entity = owner.name.replace(/Repo(sitory)?$/, "").replace(/^./, (first) => first.toLowerCase());
  const plural = entity.replace(/(?<![aeiou])y$/, "ie").replace(/(s|x|ch|sh)$/, "$1e");
  const base = joinPaths("/", settingNamed("spring.data.rest.base-path", ""), call.value("path")?.text ?? `${plural}s`);
  if (call.value("exported")?.text === "false") return;
  for (const method of ["GET", "POST"])
    call.serve({ router: "@app", method, path: base, handler: owner, isImplied: true });
  for (const method of ["GET", "PUT", "PATCH", "DELETE"])
    call.serve({ router: "@app", method, path: `${base}/{id}`, handler: owner, isImplied: true });
  for (const handler of owner.methods().filter(({ name }) => /^(find|count|exists)\w*By(?!Id$)/.test(name))) {
    const own = annotationOf(handler, /^RestResource$/);
    const path = joinPaths(base, "search", own?.value("path")?.text ?? handler.name);
    if (own?.value("exported")?.text !== "false") call.serve({ router: "@app", method: "GET", path, handler });
  }
};

export const springControllers: Framework = {
  libraries: [
    "org.springframework.web.bind.annotation",
    "org.springframework.web.service",
    "org.springframework.data.rest",
    "org.springframework.cloud.openfeign",
    "org.springframework.cloud.netflix.feign",
    "reactivefeign",
  ],
  exports: {
    "RequestMapping HttpExchange GetExchange PostExchange PutExchange PatchExchange DeleteExchange": onMethod,
    "RestController RepositoryRestController BasePathAwareController FeignClient ReactiveFeignClient": onType,
    RepositoryRestResource: exportsRepository,
    RestResource: ignored,
  },
  // A project may compose its own, such as `@AnonymousGetMapping`.
  patterns: [[/(?:Get|Post|Put|Patch|Delete)Mapping$/, onMethod]],
  imports: /^org\.springframework\.stereotype\.Controller$/,
  methods: { Controller: onType },
};

/** A prefix for only some controllers is left out. */
const prefixesAll: Rule = (call) => {
  const [prefix, test] = call.values();
  const isForAll =
    test?.name === "forAnyHandlerType" ||
    (test?.name === "forAnnotation" && test.items()[0]?.name === "RestController");
  if (prefix && isForAll) call.wire({ is: "mount", parent: "@app", prefix: prefix.text, child: CONTROLLERS });
};

export const pathPrefixes: Framework = {
  libraries: ["org.springframework.web.servlet.config", "org.springframework.web.reactive.config"],
  methods: { addPathPrefix: prefixesAll },
};

export const exchangeProxies: Framework = {
  libraries: ["org.springframework.web.service.invoker"],
  exports: { "HttpServiceProxyFactory.builder HttpServiceProxyFactory.builderFor": withBase },
  types: { ClientFactory: { "exchangeAdapter clientAdapter": withBase, createClient: createsClient } },
};

export const feign: Framework = {
  libraries: ["feign"],
  exports: { RequestLine: onMethod, "Feign.builder HystrixFeign.builder": makes("FeignBuilder") },
  types: { FeignBuilder: { target: createsClient } },
};

/** A method that has a path and no verb gives a sub-resource. */
const onPath: Rule = (call) => {
  const { owner } = call;
  if (!call.isDecorator) return;
  if (owner.kind !== "method") return onType(call);
  const parent = owner.parent()?.id;
  if (owner.decorators().some(({ name }) => isVerb(name))) return;
  const result = call.find(resultOf(declared(parseId(owner.id).key)));
  const child = (result.object ?? owner.datum().result().object)?.id;
  if (child) call.wire({ is: "mount", parent, prefix: call.value(0, "value")?.text ?? "", child });
};

const putsResources: Rule = (call) => {
  const prefix = call.value(0, "value")?.text.replace(/\/?\*$/, "") ?? "";
  call.wire({ is: "mount", parent: "@app", prefix, child: RESOURCES });
};

export const jaxRs: Framework = {
  libraries: ["javax.ws.rs", "jakarta.ws.rs", "org.eclipse.microprofile.rest.client", "io.dropwizard.jersey"],
  exports: {
    [VERBS.toUpperCase()]: onMethod,
    Path: onPath,
    RegisterRestClient: onType,
    ApplicationPath: putsResources,
    "RestClientBuilder.newBuilder QuarkusRestClientBuilder.newBuilder": makes("RestClientBuilder"),
  },
  methods: { setUrlPattern: (call) => (call.receiver?.name === "jersey" ? putsResources(call) : undefined) },
  types: {
    RestClientBuilder: {
      "baseUri baseUrl": (call) => ({ ...call.self(), path: call.value(0)?.text ?? "" }),
      build: createsClient,
    },
  },
};

/** A class that implements an annotated interface needs no annotation, and no import. */
export const implementations: Framework = {
  isGlobal: true,
  declarations: [
    [/\bclass \w*(?:Resource|Endpoint|Service|Controller|Api|API|Rest)\w*\b[^{]*(?:implements |:)/, onType],
  ],
};

export const micronaut: Framework = {
  libraries: ["io.micronaut.http.annotation", "io.micronaut.http.client.annotation"],
  exports: {
    "Get Post Put Patch Delete Head Options": onMethod,
    "Controller Client": (call) =>
      call.isDecorator && /^(class|interface)$/.test(call.owner.kind) ? onType(call) : undefined,
  },
};

export const servlets: Framework = {
  libraries: ["javax.servlet.annotation", "jakarta.servlet.annotation"],
  exports: {
    WebServlet(call): void {
      const handlers = call.owner
        .methods()
        .filter(({ name }) => /^(service|do(Get|Post|Put|Patch|Delete))$/.test(name));
      for (const path of textsIn(call.value(0, "value", "urlPatterns")))
        for (const handler of handlers) call.serve({ router: "@app", path, method: verbIn(handler.name), handler });
    },
  },
};
