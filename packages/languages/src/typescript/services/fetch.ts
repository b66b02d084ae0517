// What browsers and Node have of their own.
import { type Datum, type Framework, type Handle, joinPaths, type Rule } from "@vital/model";
import { ignored, makes, methodOf } from "../../formulas/rules.ts";
import { clientOf, optionIn, sendByOptions, sendTo, sent } from "./clients.ts";
import { urlText } from "./strings.ts";

const fetches: Rule = (call) => {
  const [url, method] = [call.value(0), optionIn(call.value(1), "method")];
  return sendTo(call, clientOf(call), method ? methodOf(method) : (url?.handle?.method ?? "GET"), url);
};

const opens =
  (method: string): Rule =>
  (call) =>
    sendTo(call, clientOf(call), method, call.value(0));

const makeRequest: Rule = (call) => {
  const url = call.value(0);
  return url && { type: "", id: call.id, path: urlText(url), method: methodOf(optionIn(call.value(1), "method")) };
};

export const fetchApi: Framework = {
  isGlobal: true,
  libraries: [
    "node-fetch",
    "cross-fetch",
    "isomorphic-fetch",
    "isomorphic-unfetch",
    "unfetch",
    "undici",
    "@microsoft/fetch-event-source",
    "expo/fetch",
  ],
  exports: {
    "fetch window.fetch globalThis.fetch global.fetch self.fetch fetchEventSource ()": fetches,
    "undici.request": fetches,
    Request: makeRequest,
    "EventSource WebSocket": opens("GET"),
    "navigator.sendBeacon": opens("POST"),
    XMLHttpRequest: makes("XMLHttpRequest"),
  },
  // These events stay in their page.
  patterns: [[/^dispatchEvent$/, ignored]],
  types: { XMLHttpRequest: { open: (call) => sendTo(call, clientOf(call), methodOf(call.value(0)), call.value(1)) } },
};

function urlIn(options: Datum): string {
  const [host, port, path] = [["hostname", "host"], ["port"], ["path"]].map(
    (names) => optionIn(options, ...names)?.text,
  );
  const origin = host === undefined ? "" : `http://${host}${port ? `:${port}` : ""}`;
  return joinPaths(origin, path ?? "/");
}

export const nodeHttp: Framework = {
  libraries: ["http", "https", "node:http", "node:https"],
  exports: {
    "get request"(call): Handle {
      const first = call.value(0);
      if (first?.kind !== "record") return sendByOptions(call, clientOf(call));
      call.request({ method: methodOf(optionIn(first, "method")), path: urlIn(first) });
      return sent(call);
    },
  },
};
