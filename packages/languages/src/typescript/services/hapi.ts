import { type Framework, parameterId, type Rule } from "@vital/model";
import { application, mountOn, oneOrMore } from "../../formulas/rules.ts";
import { routesByOptions } from "./routing.ts";

const register: Rule = (call) => {
  for (const entry of oneOrMore(call.value(0))) {
    const prefix = (entry.member("routes") ?? call.value(1)?.member("routes"))?.member("prefix");
    const plugins = [entry, entry.member("plugin"), entry.member("plugin")?.member("plugin")];
    const adder = plugins.map((plugin) => plugin?.member("register")).find((each) => each?.kind === "function");
    if (adder) mountOn(call.self(), prefix?.kind === "text" ? prefix.text : "", parameterId(adder.id, 0), call);
  }
};

export const hapi: Framework = {
  libraries: ["@hapi/hapi", "hapi"],
  exports: { "server Server": application("Server") },
  routers: "Server",
  types: { Server: { route: routesByOptions, register } },
};
