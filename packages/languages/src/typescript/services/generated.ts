// Generated clients that their shape alone does not tell.
import type { Framework } from "@vital/model";
import { methodOf, passes, send } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { clientOf, instance, optionIn, sendByOptions, sendByVerb, setsBase } from "./clients.ts";

/** What `return { url, options }` is a call of. OpenAPI Generator's clients for axios send that elsewhere. */
export const REQUEST_ARGUMENTS = "RequestArgs";

export const openApiGenerator: Framework = {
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
