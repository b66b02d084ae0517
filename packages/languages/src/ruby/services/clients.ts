// Net::HTTP, open-uri, Faraday, HTTParty, RestClient, http.rb, Excon and Typhoeus.
import {
  type Datum,
  type Framework,
  type Handle,
  joinPaths,
  type Rule,
  type RuleCall,
  type Rules,
  resolvedAgainst,
} from "@vital/model";
import { at, methodOf, type Place, send, verbIn } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { urlOf } from "./strings.ts";

const under = (owner: string, names: string): string => names.replace(/\S+/g, (name) => `${owner}.${name}`);

const urlAt = (call: RuleCall, place: Place): string => {
  const value = at(call, place);
  return value && value.kind !== "function" && value.kind !== "record" ? urlOf(value) : "";
};

const client =
  (type: string, url: Place = [0, "url"]): Rule =>
  (call) => ({ type, id: call.id, path: urlAt(call, url) || (call.option("url")?.text ?? "") });

/** What it gives is a response, and no client. */
const response = (call: RuleCall): Handle => ({ type: "response", id: call.id, path: "" });

function request(url: Place = [0, "url"], method?: Place): Rule {
  return (call) => {
    const verb = methodOf(at(call, method), verbIn(call.name) || "GET");
    send(call, call.receiver?.handle, { method: verb, path: urlAt(call, url) });
    return response(call);
  };
}

const byVerb = request();

/** `send(:get, path)` */
const DYNAMIC: Rules = { "send public_send": request(1, 0) };

const connect: Rule = (call) => {
  const [host = "{host}", port] = [urlAt(call, 0), urlAt(call, 1)];
  // An unknown port of a known host says nothing.
  const inner = { type: "Net::HTTP", id: call.id, path: `http://${host}${/^\d+$/.test(port) ? `:${port}` : ""}` };
  return { ...inner, inner };
};

/** It counts where it is made, in case it is sent by code that is not seen. */
const prepare: Rule = (call) => {
  const [method, path] = [verbIn(call.name.slice("Net::HTTP::".length)), urlAt(call, 0)];
  call.request({ id: call.id, method, path });
  return { type: "Net::HTTPRequest", id: call.id, method, path };
};

/** A whole URL may be given in the place of its path, and then has its own host. */
function sendOn(call: RuleCall, draft: { method?: string; path: string; id?: string }): Handle {
  send(call, /^\$?\{/.test(draft.path) ? undefined : call.self(), draft);
  return response(call);
}

const sendPrepared: Rule = (call) => {
  const { type, id, method, path = "" } = call.value(0)?.handle ?? {};
  return type === "Net::HTTPRequest" && path.startsWith("/") ? sendOn(call, { id, method, path }) : response(call);
};

const fetchFromHost: Rule = (call) => {
  const [first, second] = [urlAt(call, 0), urlAt(call, 1)];
  const path = second.startsWith("/") ? `http://${first}${second}` : first;
  call.request({ method: "GET", path });
};

const netHttp: Framework = {
  libraries: ["Net::HTTP", "net/http"],
  exports: {
    [under("Net::HTTP", "get get_response get_print")]: fetchFromHost,
    [under("Net::HTTP", "post post_form put")]: byVerb,
    "Net::HTTP Net::HTTP.start": connect,
    ["Get Post Put Patch Delete Head Options".replace(/\w+/g, "Net::HTTP::$&")]: prepare,
  },
  types: {
    "Net::HTTP": {
      [`${VERBS} request_get request_post request_put request_head`]: (call) =>
        sendOn(call, { method: verbIn(call.name), path: urlAt(call, 0) }),
      send_request: (call) => sendOn(call, { method: methodOf(call.value(0)), path: urlAt(call, 1) }),
      request: sendPrepared,
      start: (call) => ({ ...call.self(), inner: call.self() }),
    },
  },
};

function sendByFaraday(call: RuleCall, { id, path: base }: Handle, method: string, path: string): void {
  send(call, { type: "", id, path: "" }, { method, path: resolvedAgainst(base, path) });
}

/** Its block may give the URL. */
function faradayRequest(url: Place, method?: Place): Rule {
  return (call) => {
    const connection = call.receiver?.handle ?? { type: "", id: "", path: "" };
    const verb = methodOf(at(call, method), verbIn(call.name));
    const path = urlAt(call, url);
    if (path || call.value(-1)?.kind !== "function") sendByFaraday(call, connection, verb, path);
    const inner = { ...connection, type: "Faraday::Request", method: verb };
    return { ...response(call), inner };
  };
}

const faradayRules: Rules = { [VERBS]: faradayRequest(0), "run_request send public_send": faradayRequest(1, 0) };

const faraday: Framework = {
  libraries: ["Faraday", "faraday"],
  exports: {
    "Faraday Faraday::Connection": client("Faraday::Connection"),
    [under("Faraday", VERBS)]: faradayRequest(0),
  },
  namedLike: { "Faraday::Connection": /(^|_)(conn|connection|faraday)$/ },
  types: {
    "Faraday::Connection": faradayRules,
    "Faraday::Request": {
      url: (call) => sendByFaraday(call, call.self(), call.self().method ?? "", urlAt(call, 0)),
    },
  },
};

function partyOf(type: Datum | undefined): Handle | undefined {
  if (type?.kind !== "class" || !type.object?.ancestors().some(({ name }) => name === "HTTParty")) return undefined;
  const base = type.member("base_uri");
  // It adds the scheme itself.
  const path = base?.kind === "text" ? base.text.replace(/^(?=[\w.-]+(:\d|\/|$))/, "http://") : "{base_uri}";
  return { type: "HTTParty::ClassMethods", id: type.id, path: base ? path : "" };
}

const partyRequest: Rule = (call) => {
  const party = call.receiver?.handle ?? partyOf(call.owner.parent()?.datum());
  const path = call.option("base_uri")?.text ?? party?.path ?? "";
  if (party) send(call, { ...party, path }, { method: verbIn(call.name), path: urlAt(call, 0) });
  return response(call);
};

const httparty: Framework = {
  libraries: ["HTTParty", "httparty"],
  exports: {
    [under("HTTParty", VERBS)]: byVerb,
    [VERBS]: partyRequest,
    [under("HTTParty", "send public_send")]: request(1, 0),
  },
  recognise: partyOf,
  types: { "HTTParty::ClassMethods": { [VERBS]: partyRequest, ...DYNAMIC } },
};

const restClient: Framework = {
  libraries: ["RestClient", "rest-client", "rest_client"],
  exports: {
    [under("RestClient", VERBS)]: byVerb,
    "RestClient::Request RestClient::Request.execute": (call) =>
      call.request({ method: methodOf(call.option("method")), path: call.option("url")?.text ?? "" }),
    "RestClient::Resource": client("RestClient::Resource"),
  },
  types: {
    "RestClient::Resource": {
      ".": (call) => ({ ...call.self(), path: joinPaths(call.self().path, call.name) }),
      [VERBS]: request("path"),
    },
  },
};

const CHAINED = "headers auth basic_auth accept timeout follow via use cookies encoding nodelay retriable plugin with";

const chainable: Framework = {
  libraries: ["HTTP", "HTTPX"],
  exports: {
    [`${under("HTTP", VERBS)} ${under("HTTPX", VERBS)}`]: byVerb,
    [`${under("HTTP", CHAINED)} ${under("HTTPX", CHAINED)}`]: client("HTTP::Client", "origin"),
    "HTTP.persistent": (call) => {
      const inner = { type: "HTTP::Client", id: call.id, path: urlAt(call, 0) };
      return { ...inner, inner };
    },
    "HTTP.request": request(1, 0),
  },
  types: { "HTTP::Client": { [VERBS]: byVerb, request: request(1, 0), ...DYNAMIC } },
};

const excon: Framework = {
  libraries: ["Excon", "excon"],
  exports: {
    Excon: client("Excon::Connection"),
    [under("Excon", VERBS)](call): void {
      call.request({ method: verbIn(call.name), path: joinPaths(urlAt(call, 0), urlAt(call, "path")) });
    },
  },
  types: { "Excon::Connection": { [`${VERBS} request`]: request("path", "method") } },
};

const typhoeus: Framework = {
  libraries: ["Typhoeus", "typhoeus"],
  exports: {
    [`${under("Typhoeus", VERBS)} ${under("Typhoeus::Request", VERBS)}`]: byVerb,
    "Typhoeus::Request": request(0, "method"),
  },
};

const openUri: Framework = { isGlobal: true, exports: { "URI.open OpenURI.open_uri": byVerb } };

export const clients: readonly Framework[] = [
  netHttp,
  openUri,
  faraday,
  httparty,
  restClient,
  chainable,
  excon,
  typhoeus,
];
