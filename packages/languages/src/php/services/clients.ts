// Guzzle, Laravel's Http, Symfony's HttpClient, curl and PHP's streams.
import {
  type Datum,
  type Framework,
  type Handle,
  type Rule,
  type RuleCall,
  type Rules,
  resolvedAgainst,
} from "@vital/model";
import { at, methodOf, type Place, request, send, verbIn } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { UNSURE } from "./implied.ts";
import { clientNamed } from "./symfony-configuration.ts";

/** What a request gives is a response, and no client. */
const response = (call: RuleCall): Handle => ({ type: "response", id: call.id, path: "" });

const baseIn = (call: RuleCall): string | undefined => call.option("base_uri", "base_url")?.text;

function sendResolved(call: RuleCall, method: string, url: string, id?: string): Handle {
  const [client, name] = [call.self(), call.receiver?.name ?? ""];
  const details = { ...client.details, clients: clientNamed(name) };
  send(call, { ...client, path: "", details }, { id, method, path: resolvedAgainst(baseIn(call) ?? client.path, url) });
  return response(call);
}

const resolved =
  (url: Place, method?: Place): Rule =>
  (call) =>
    sendResolved(call, methodOf(at(call, method), verbIn(call.name)), at(call, url)?.text ?? "");

const byMethod = resolved(["uri", "url", 1], ["method", 0]);

/** It counts where it is made, in case it is sent by code that is not seen. */
const prepare: Rule = (call) => {
  const [method, path] = [methodOf(call.value("method", 0)), call.value("uri", 1)?.text ?? ""];
  call.request({ id: call.id, method, path });
  return { type: "Psr7\\Request", id: call.id, method, path };
};

const sendPrepared: Rule = (call) => {
  const { type, id, method = "", path = "" } = call.value(0)?.handle ?? {};
  return type === "Psr7\\Request" && call.self().path ? sendResolved(call, method, path, id) : response(call);
};

const guzzle: Framework = {
  imports: /^GuzzleHttp\\Client(Interface)?$/,
  exports: { Client: (call) => ({ type: "client", id: call.id, path: baseIn(call) ?? "" }) },
  types: {
    "client clientinterface": {
      [VERBS.replace(/\w+/g, "$& $&Async")]: resolved(["uri", 0]),
      "request requestAsync": byMethod,
      "send sendAsync sendRequest": sendPrepared,
    },
  },
};

const psr7: Framework = { imports: /^(GuzzleHttp|Nyholm)\\Psr7\\Request$/, exports: { Request: prepare } };

const symfony: Framework = {
  imports: /^Symfony\\(Contracts|Component)\\HttpClient\\HttpClient/,
  exports: {
    "HttpClient.create": (call) => ({ type: "httpclientinterface", id: call.id, path: baseIn(call) ?? "" }),
    "HttpClient.createForBaseUri": (call) => ({
      type: "httpclientinterface",
      id: call.id,
      path: call.value(0)?.text ?? "",
    }),
  },
  types: {
    httpclientinterface: {
      request: byMethod,
      withOptions: (call) => ({ ...call.self(), path: baseIn(call) ?? call.self().path }),
    },
  },
};

const PENDING = "pendingrequest";

const macroNamed = (name: string): string => `@laravel-macro:${name}`;

const finishing =
  (rule: Rule): Rule =>
  (call) => {
    rule(call);
    return response(call);
  };

const pending: Rules = {
  [VERBS]: finishing(request()),
  send: finishing(request({ method: ["method", 0], url: ["url", 1] })),
  baseUrl: (call) => ({ ...call.self(), type: PENDING, path: call.value(0)?.text ?? "" }),
  withOptions: (call) => ({ ...call.self(), type: PENDING, path: baseIn(call) ?? call.self().path }),
};

/** Any method may be a macro, which gives a client with its base URL. */
const start: Rule = (call) => {
  const url = call.name === "macro" ? call.value(1)?.result().handle?.path : undefined;
  if (url) call.wire({ is: "base", client: macroNamed(call.value(0)?.text ?? ""), url });
  return { type: PENDING, id: call.id, path: "", details: { clients: macroNamed(call.name) } };
};

const laravel: Framework = {
  imports: /^(Illuminate\\Support\\Facades\\)?Http$|^Illuminate\\Http\\Client\\(PendingRequest|Pool)$/,
  namedLike: { Http: /^Http$/ },
  types: { Http: { ...pending, "*": start }, [`${PENDING} pool`]: pending },
};

function curlMethod(call: RuleCall): string {
  const isSet = (name: string): boolean => !/^(false|0|)$/i.test(call.value(name)?.text ?? "");
  const stated = call.value("CURLOPT_CUSTOMREQUEST");
  if (stated) return methodOf(stated);
  if (isSet(UNSURE)) return "";
  if (isSet("CURLOPT_NOBODY")) return "HEAD";
  return isSet("CURLOPT_PUT") ? "PUT" : isSet("CURLOPT_POST") || isSet("CURLOPT_POSTFIELDS") ? "POST" : "GET";
}

const urlIn = (value: Datum | undefined): string => value?.text ?? "";

/** Most streams are files. */
const openStream: Rule = (call) => {
  const path = urlIn(call.value(0));
  const isUrl = /^https?:\/\//.test(path);
  if (!isUrl && !/^\$?\{\??[\w.]*(url|uri|endpoint|host|addr)/i.test(path)) return;
  const method = methodOf(call.value("context", 2)?.member("http")?.member("method"));
  call.request({ method, path, isTentative: isUrl ? undefined : true });
};

const builtIn: Framework = {
  isGlobal: true,
  exports: {
    curl_init: (call) => ({ type: "CurlHandle", id: call.id, path: urlIn(call.value(0)) }),
    curl_exec: (call) =>
      call.request({
        method: curlMethod(call),
        path: call.value("CURLOPT_URL")?.text ?? call.value(0)?.handle?.path ?? "",
      }),
    stream_context_create: (call) => call.value(0),
    file_get_contents: openStream,
    "wp_remote_get wp_remote_post wp_remote_head wp_remote_request": (call) =>
      call.request({ method: methodOf(call.option("method"), verbIn(call.name) || "GET"), path: urlIn(call.value(0)) }),
  },
};

export const clients: readonly Framework[] = [guzzle, psr7, symfony, laravel, builtIn];
