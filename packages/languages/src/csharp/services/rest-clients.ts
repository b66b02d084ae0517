// Refit and RestEase, RestSharp and Flurl.
import { type Framework, type Handle, joinPaths, type Rule, type RuleCall, underBase } from "@vital/model";
import { ignored, methodOf, send, textsIn, verbIn } from "../../formulas/rules.ts";
import { isVerb } from "../../formulas/words.ts";
import { builderOf, sendBy } from "./http-client.ts";

const declared: Rule = (call) => {
  const type = call.owner.parent();
  if (type?.kind !== "interface") return;
  const bases = ["[BaseAddress]", "[BasePath] [PathPrefix]"].map(
    (names) =>
      type
        .decorators()
        .find(({ name }) => names.includes(name))
        ?.value(0)?.text ?? "",
  );
  const path = underBase(joinPaths(...bases), call.value(0, "path")?.text ?? "");
  send(call, undefined, { method: verbIn(call.name), path: path.replace(/\{\*+/g, "{") });
};

/** It may be given a URL, or a client that has one. */
const implement: Rule = (call) => {
  const [client, given] = [call.typeArguments()[0]?.object?.id, call.value(0)];
  const url = given?.handle
    ? (given.member("BaseAddress")?.text ?? given.handle.path)
    : given?.kind === "text"
      ? given.text
      : "";
  if (client && url) call.wire({ is: "base", client, url });
  return call.name === "For" ? undefined : builderOf(client ?? call.id);
};

export const declaredClients: Framework = {
  isGlobal: true,
  exports: {
    "[Get] [Post] [Put] [Patch] [Delete] [Head] [Options]": declared,
    "[BaseAddress] [BasePath] [PathPrefix]": ignored,
    "RestService.For RestClient.For": implement,
  },
  methods: { "AddRefitClient AddRestEaseClient": implement },
};

const execute: Rule = (call) => {
  const request = call.value("request", "resource", 0);
  if (!request) return;
  const [resource, stated] = ["Resource", "Method"].map((name) => request.handle && request.member(name));
  const verb = verbIn(call.name) || methodOf(call.value("httpMethod") ?? stated, request.handle?.method ?? "");
  const path = resource?.text ?? (request.handle?.method === undefined ? request.text : request.handle.path);
  sendBy(call, call.self(), verb, path);
};

const EXECUTIONS = ["", "Get", "Post", "Put", "Patch", "Delete"]
  .flatMap((verb) => [`Execute${verb}`, ...(verb ? [verb, `${verb}Json`] : [])])
  .flatMap((name) => [name, `${name}Async`]);

export const restSharp: Framework = {
  libraries: ["RestSharp"],
  isGlobal: true,
  exports: {
    "RestClient RestClientOptions": (call) => ({
      type: "RestClient",
      id: call.id,
      path: call.value("BaseUrl", "baseUrl", 0)?.text ?? "",
    }),
    RestRequest(call): Handle {
      const [url, method] = isVerb(call.value(0)?.text ?? "") ? [1, 0] : [0, 1];
      const path = call.value("Resource", "resource", url)?.text ?? "";
      return { type: "RestRequest", id: call.id, path, method: methodOf(call.value("Method", "method", method)) };
    },
  },
  types: { "RestClient IRestClient": { [EXECUTIONS.join(" ")]: execute } },
};

/** Flurl's methods extend strings, its own URLs and its requests alike. */
function flurlOf(call: RuleCall, ...segments: string[]): Handle {
  const { handle, text = "" } = call.receiver ?? {};
  return { id: "", ...handle, type: "IFlurlRequest", path: joinPaths(handle?.path ?? text, ...segments) };
}

const appendSegments: Rule = (call) =>
  flurlOf(
    call,
    ...call
      .values()
      .slice(0, call.name === "AppendPathSegment" ? 1 : undefined)
      .flatMap(textsIn),
  );

const sendFlurl: Rule = (call) => {
  // Other libraries' methods of these names are given their URL.
  if (call.receiver?.handle?.type === "HttpClient")
    return sendBy(call, call.self(), verbIn(call.name), call.value(0)?.text ?? "");
  const { path, ...client } = flurlOf(call);
  sendBy(call, { ...client, path: "" }, verbIn(call.name) || methodOf(call.value(0)), path);
  return { type: "IFlurlResponse", id: call.id, path: "" };
};

const FLURL = {
  "AppendPathSegment AppendPathSegments": appendSegments,
  "SetQueryParam SetQueryParams AppendQueryParam WithOAuthBearerToken WithBasicAuth AllowAnyHttpStatus": (
    call: RuleCall,
  ) => flurlOf(call),
  "GetJsonAsync PostJsonAsync PutJsonAsync PatchJsonAsync PostUrlEncodedAsync PostMultipartAsync": sendFlurl,
};

const FLURL_VERBS = {
  "GetAsync GetStringAsync GetStreamAsync GetBytesAsync PostAsync PostStringAsync PutAsync PatchAsync DeleteAsync SendJsonAsync":
    sendFlurl,
};

export const flurl: Framework = {
  libraries: ["Flurl"],
  exports: { FlurlClient: (call) => ({ type: "FlurlClient", id: call.id, path: call.value(0)?.text ?? "" }) },
  types: {
    "FlurlClient IFlurlClient": { Request: appendSegments },
    IFlurlRequest: { ...FLURL, ...FLURL_VERBS, SendAsync: sendFlurl },
    text: { ...FLURL, ...FLURL_VERBS, "WithHeader WithHeaders WithTimeout": (call) => flurlOf(call) },
  },
  methods: FLURL,
};
