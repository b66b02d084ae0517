import type { Framework, Rules } from "@vital/model";
import { passes } from "../../formulas/rules.ts";
import { clientOf, instance, sendByVerb, setsBase, verbRules } from "./clients.ts";

const SHARED = "@axios";
const TYPE = "AxiosInstance";

const rules: Rules = { ...verbRules(SHARED, "postForm putForm patchForm"), create: instance(TYPE) };

export const axios: Framework = {
  libraries: ["axios", "redaxios", "@nuxtjs/axios", "@nestjs/axios"],
  exports: { ...rules, Axios: instance(TYPE), "defaults.baseURL=": setsBase(SHARED) },
  // Vue's and Nuxt's plugins put it on each component, and Laravel's starter on the window.
  recognise: ({ kind, name, id }) =>
    kind === "unknown" && /^\$?axios$|^axiosRef$/.test(name) ? { type: "GlobalAxios", id, path: "" } : undefined,
  types: {
    [`${TYPE} Axios`]: {
      ...rules,
      ".": (call) => (call.name === "defaults" ? call.receiver : undefined),
      "baseURL=": setsBase(),
    },
    "GlobalAxios AxiosStatic NuxtAxiosInstance HttpService": {
      ...rules,
      ".": (call) => (/^(defaults|axiosRef)$/.test(call.name) ? passes()(call) : undefined),
      "baseURL= setBaseURL": setsBase(SHARED),
    },
  },
  patterns: [
    [
      /^\$(get|post|put|patch|delete)$/,
      (call) =>
        call.value(0)?.text.includes("/") || call.receiver?.handle
          ? sendByVerb(call, clientOf(call, SHARED))
          : undefined,
    ],
  ],
};
