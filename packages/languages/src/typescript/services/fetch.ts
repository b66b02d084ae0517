import type { Framework, Rule } from "@vital/model";
import { methodOf, send } from "../../formulas/rules.ts";

const fetches: Rule = (call) =>
  send(call, undefined, { method: methodOf(call.value(1)?.member("method")), path: call.value(0)?.text ?? "" });

export const fetchApi: Framework = {
  isGlobal: true,
  libraries: ["node-fetch", "cross-fetch", "isomorphic-fetch", "isomorphic-unfetch", "undici"],
  exports: { "fetch window.fetch globalThis.fetch ()": fetches },
};
