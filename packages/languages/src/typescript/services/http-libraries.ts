// Clients that differ little from axios.
import type { Framework, Rule, Rules } from "@vital/model";
import { methodOf, oneOrMore, send } from "../../formulas/rules.ts";
import { clientOf, instance, optionIn, sendByOptions, sendByVerb, sendTo, verbRules } from "./clients.ts";

const extensible: Rules = { ...verbRules(undefined, "del"), "create extend defaults": instance("HttpLibrary") };

export const httpLibraries: Framework = {
  libraries: [
    "ky",
    "ky-universal",
    "got",
    "superagent",
    "needle",
    "request",
    "request-promise",
    "request-promise-native",
    "umi-request",
    "undici",
  ],
  exports: {
    ...extensible,
    "got ky agent": (call) =>
      call.name === "agent" ? instance("HttpLibrary")(call) : sendByOptions(call, clientOf(call)),
  },
  // It is often wrapped by a plugin, under its own name.
  recognise: ({ kind, name, id }) =>
    kind === "unknown" && name === "superagent" ? { type: "HttpLibrary", id, path: "" } : undefined,
  types: { "HttpLibrary KyInstance Got": extensible },
};

const byOptions: Rule = (call) => sendByOptions(call, clientOf(call));

/** Nuxt needs no import for these. */
export const ofetch: Framework = {
  isGlobal: true,
  libraries: ["ofetch", "ohmyfetch", "#app", "#imports", "nuxt/app"],
  exports: {
    "$fetch ofetch useFetch useLazyFetch $fetch.raw ofetch.raw": byOptions,
    "$fetch.create ofetch.create": instance("$Fetch"),
    useRequestFetch: instance("$Fetch"),
  },
  types: { $Fetch: { "() raw": byOptions, create: instance("$Fetch") } },
};

const byJQuery: Rule = (call) =>
  /^-?\d*$/.test(call.value(0)?.text ?? "") ? undefined : sendByVerb(call, clientOf(call));

export const jQuery: Framework = {
  recognise: ({ kind, name }) =>
    kind === "unknown" && (name === "$" || name === "jQuery") ? { type: "JQueryStatic", id: "", path: "" } : undefined,
  types: { JQueryStatic: { "get post getJSON": byJQuery, ajax: byOptions } },
};

export const k6: Framework = {
  libraries: ["k6/http"],
  exports: {
    ...verbRules(undefined, "del"),
    asyncRequest: byOptions,
    batch(call): void {
      const all = call.value(0);
      for (const each of all?.kind === "record" ? all.entries().map(([, value]) => value) : oneOrMore(all)) {
        const [method, url] =
          each.kind === "list" ? each.items() : [optionIn(each, "method"), optionIn(each, "url") ?? each];
        sendTo(call, clientOf(call), methodOf(method), url);
      }
    },
  },
};

/** A key is usually the URL that its fetcher gets, but it may be any name. */
export const swr: Framework = {
  libraries: ["swr"],
  exports: {
    "() useSWR useSWRImmutable useSWRInfinite preload"(call): void {
      const key = call.value(0);
      const [url] = oneOrMore(key?.kind === "function" ? key.result() : key);
      if (url?.kind === "text" && url.text.includes("/") && !/mutation/i.test(call.name))
        send(call, undefined, { method: "GET", path: url.text, isTentative: true });
    },
  },
};
