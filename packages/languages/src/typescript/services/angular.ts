import type { Framework, Handle, Rule } from "@vital/model";
import { methodOf, send } from "../../formulas/rules.ts";
import { clientOf, optionIn, sendTo, sent, verbRules } from "./clients.ts";

const SHARED = "@angular";

/** An interceptor may put a base before the URL of each request. */
const clone: Rule = (call) => {
  const [, base] = /^(.+)\{\??url\}$/.exec(call.option("url")?.text ?? "") ?? [];
  if (base) call.wire({ is: "base", client: SHARED, url: base });
};

export const angular: Framework = {
  libraries: ["@angular/common/http", "@angular/http"],
  exports: {
    HttpRequest: (call) => ({
      type: "",
      id: call.id,
      path: call.value(1)?.text ?? "",
      method: methodOf(call.value(0)),
    }),
    httpResource(call): Handle {
      const request = call.value(0)?.result();
      return sendTo(
        call,
        clientOf(call, SHARED),
        methodOf(optionIn(request, "method")),
        optionIn(request, "url") ?? request,
      );
    },
  },
  methods: { clone },
  types: { "HttpClient Http": verbRules(SHARED, "jsonp") },
};

const ACTIONS: Readonly<Record<string, string>> = {
  get: "GET",
  query: "GET",
  save: "POST",
  remove: "DELETE",
  delete: "DELETE",
};

/** The parameter at the end is left out of a query, and of what makes something new. */
const resourceAction: Rule = (call) => {
  const { path, held: [actions] = [] } = call.self();
  const action = optionIn(actions, call.name);
  const method = action ? methodOf(optionIn(action, "method")) : ACTIONS[call.name];
  const url = optionIn(action, "url")?.text ?? path;
  const last = /\/:(\w+)$/.exec(url)?.[1] ?? "";
  const isForAll = (call.name === "query" || call.name === "save") && !optionIn(call.value(0), last);
  if (method) send(call, undefined, { method, path: isForAll ? url.replace(/\/:\w+$/, "") : url });
  return sent(call);
};

/** AngularJS injects its services by name. Vue's plugins also call their client `$http`. */
export const angularJs: Framework = {
  recognise: ({ kind, name }) =>
    kind === "unknown" && name === "$http" ? { type: name, id: "", path: "" } : undefined,
  patterns: [
    [
      /^\$resource$/,
      (call) => ({ type: "Resource", id: call.id, path: call.value(0)?.text ?? "", held: call.values().slice(2, 3) }),
    ],
  ],
  types: {
    $http: verbRules("@axios", "jsonp"),
    Resource: { "*": resourceAction },
  },
};
