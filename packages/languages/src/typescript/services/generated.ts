// Generated clients that their shape alone does not tell.
import type { Ancestor, Framework, Handle, Rule } from "@vital/model";
import { methodOf, passes, send } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import {
  clientOf,
  instance,
  optionIn,
  sendByOptions,
  sendByVerb,
  sendTo,
  sent,
  setsBase,
  verbRules,
} from "./clients.ts";

/** What `return { url, options }` is a call of. OpenAPI Generator's clients for axios send that elsewhere. */
export const REQUEST_ARGUMENTS = "RequestArgs";

const isRuntime = (base: Ancestor | undefined): boolean =>
  base?.name === "BaseAPI" && /(^|\/)runtime\.\w+$/.test(base.object?.path ?? "");

/** Its clients for fetch and RxJS. Their runtime has so many branches that following it would take minutes. */
const throughRuntime: Rule = (call) => {
  const [path, method] = [call.option("path", "url"), call.option("method")];
  if (path) send(call, undefined, { method: methodOf(method), path: `{basePath}${path.text}` });
  return sent(call);
};

export const openApiGenerator: Framework = {
  recognise: ({ type, object, id }) =>
    type?.endsWith("Api") && isRuntime(object?.ancestors()[0]) ? { type: "GeneratedApi", id, path: "" } : undefined,
  types: { GeneratedApi: { request: throughRuntime } },
  patterns: [
    [
      new RegExp(`^${REQUEST_ARGUMENTS}$`),
      (call) => {
        const [url, method] = [call.option("url"), optionIn(call.option("options"), "method")];
        // The path is given to a function that adds its query.
        const path = (url?.kind === "text" ? url : url?.items()[0])?.text.replace(/^https:\/\/example\.com/, "");
        if (path && method) send(call, undefined, { method: methodOf(method), path, isTentative: true });
      },
    ],
  ],
};

export const openApiFetch: Framework = {
  libraries: ["openapi-fetch", "@hey-api"],
  exports: { "() createClient": instance("OpenApiClient"), createConfig: passes(0) },
  types: {
    OpenApiClient: {
      [`${VERBS} ${VERBS.toUpperCase()}`]: (call) => sendByVerb(call, clientOf(call)),
      setConfig: setsBase(),
    },
  },
};

export const oazapfts: Framework = {
  libraries: ["@oazapfts/runtime", "oazapfts"],
  exports: { runtime: instance("Oazapfts") },
  types: {
    Oazapfts: {
      "fetchJson fetchText fetchBlob": (call) => sendByOptions(call, clientOf(call)),
      "json form multipart": passes(0),
    },
  },
};

/** A method is the alias of a row in the client's table. */
const byAlias: Rule = (call) => {
  const client = call.self();
  const row = client.held?.[0]?.items().find((each) => each.member("alias")?.text === call.name);
  return row ? sendTo(call, client, methodOf(row.member("method")), row.member("path")) : sent(call);
};

export const zodios: Framework = {
  libraries: ["@zodios/core"],
  exports: {
    makeApi: passes(0),
    Zodios(call): Handle {
      const [base, table] = call.value(0)?.kind === "list" ? [undefined, call.value(0)] : call.values();
      return { type: "Zodios", id: call.id, path: base?.text ?? "", held: table && [table] };
    },
  },
  types: { Zodios: { ...verbRules(), "*": byAlias } },
};
