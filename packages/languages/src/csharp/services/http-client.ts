// HttpClient: its requests, the factory's typed and named clients, and the clients of test servers.
import { type Datum, type Framework, type Handle, parseId, type Rule, type RuleCall } from "@vital/model";
import { makes, methodOf, passes, send, testClient, verbIn } from "../../formulas/rules.ts";
import { versionOf } from "./versions.ts";

const BY_JSON =
  "GetFromJsonAsync GetFromJsonAsAsyncEnumerable DeleteFromJsonAsync PostAsJsonAsync PutAsJsonAsync PatchAsJsonAsync";
const BY_VERB = "GetAsync GetStringAsync GetStreamAsync GetByteArrayAsync PostAsync PutAsync PatchAsync DeleteAsync";

const clientNamed = (name: Datum | undefined): string => `@http ${name?.text ?? ""}`;

/** The class in which a call is written, which may be a typed client. The call's owner may be a caller of that. */
function classAround({ id }: RuleCall): string {
  const { key } = parseId(id);
  return id.slice(0, -key.length) + key.replace(/\(.*/s, "").replace(/\.[^.]*$/, "");
}

/** Sends through a client whose base URL may be set where its class is registered. */
export function sendBy(call: RuleCall, client: Handle | undefined, method: string, path: string, id?: string): void {
  const { details, ...handle } = client ?? { type: "", id: "", path: "" };
  const clients = details?.clients ?? classAround(call);
  send(call, { ...handle, details: { ...details, clients } }, { id, method, path });
}

const byVerb: Rule = (call) => {
  const url = call.value("requestUri", 0);
  if (url) sendBy(call, call.receiver && call.self(), verbIn(call.name), url.text);
  return url && { type: "HttpResponseMessage", id: call.id, path: "" };
};

/** A whole one counts where it is made, in case what sends it is not seen. */
const message: Rule = (call) => {
  const [method, url] = [call.value("Method", "method", 0), call.value("RequestUri", "requestUri", 1)];
  if (method && url) sendBy(call, undefined, methodOf(method), url.text, call.id);
  return { type: "HttpRequestMessage", id: call.id, path: url?.text ?? "", method: methodOf(method) };
};

const sendMessage: Rule = (call) => {
  const request = call.value("request", 0);
  if (!request) return;
  const { id, path = "", method } = request.handle ?? {};
  const [verb, url] = ["Method", "RequestUri"].map((name) => request.handle && request.member(name));
  const isMade = method !== undefined;
  const written = url?.text ?? (isMade ? path : request.text);
  sendBy(call, call.self(), verb ? methodOf(verb) : (method ?? ""), written, isMade ? id : undefined);
  return { type: "HttpResponseMessage", id: call.id, path: "" };
};

const setBase: Rule = (call) => {
  const [{ id }, url] = [call.self(), call.value(0)?.text];
  if (id && url) call.wire({ is: "base", client: id, url });
};

/** The function that configures a registered client is given that client. */
export function builderOf(id: string): Handle {
  return { type: "IHttpClientBuilder", id, path: "", inner: { type: "HttpClient", id, path: "" } };
}

const register: Rule = (call) => {
  const type = call.typeArguments().at(-1);
  return builderOf(type ? (type.object?.id ?? call.id) : clientNamed(call.value("name", 0)));
};

const fromFactory: Rule = (call) => ({
  type: "HttpClient",
  id: call.id,
  path: "",
  details: { clients: clientNamed(call.value(0)) },
});

/** It is a GET until its method is assigned. */
const opens: Rule = (call) => {
  const path = call.value(0)?.text ?? "";
  call.request({ id: call.id, method: "GET", path });
  return { type: "HttpWebRequest", id: call.id, path };
};

const transfers: Rule = (call) => {
  const stated = call.values().length > 2 ? call.value(1) : undefined;
  const method = call.name.startsWith("Upload") ? methodOf(stated, "POST") : "GET";
  call.request({ method, path: call.value(0)?.text ?? "" });
};

const TRANSFERS = "DownloadString DownloadData UploadString UploadData UploadValues".replace(/\w+/g, "$& $&TaskAsync");

/** What came before HttpClient. */
export const webRequests: Framework = {
  libraries: ["System.Net"],
  exports: { "WebRequest.Create WebRequest.CreateHttp HttpWebRequest.Create": opens, WebClient: makes("WebClient") },
  types: {
    HttpWebRequest: {
      "Method="(call): void {
        const { id, path } = call.self();
        if (path) call.request({ id, method: methodOf(call.value(0)), path });
      },
    },
    WebClient: { [TRANSFERS]: transfers },
  },
};

export const httpClient: Framework = {
  isGlobal: true,
  exports: {
    HttpClient: makes("HttpClient", "BaseAddress"),
    HttpRequestMessage: message,
    "HttpMethod HttpMethod.Parse": passes(0),
    "WebApplicationFactory TestServer": makes("TestServer"),
  },
  namedLike: { HttpClient: /^_?http_?client_?$/i },
  types: {
    HttpClient: { [`${BY_VERB} ${BY_JSON}`]: byVerb, "SendAsync Send": sendMessage, "BaseAddress=": setBase },
    IHttpClientFactory: { CreateClient: fromFactory },
    IHttpClientBuilder: {
      AddTypedClient: register,
      ConfigureHttpClient: (call) => builderOf(call.self().id),
      AddApiVersion(call): void {
        const version = versionOf(call.values());
        if (version) call.wire({ is: "base", client: call.self().id, url: "", version });
      },
    },
    "WebApplicationFactory TestServer": { "CreateClient CreateDefaultClient": testClient("HttpClient") },
  },
  methods: {
    [BY_JSON]: byVerb,
    "BaseAddress=": setBase,
    AddHttpClient: register,
    GetTestClient: testClient("HttpClient"),
    GetTestServer: makes("TestServer"),
  },
};
