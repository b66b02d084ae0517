import { type Framework, type Handle, joinPaths } from "@vital/model";
import { application, makes, mountOn, oneOrMore, passes } from "../../formulas/rules.ts";
import { laterPart, METHODS, methodsIn, pathsIn, serveAll, setPart, use, verbRoute } from "./routing.ts";

export const koa: Framework = {
  libraries: ["koa"],
  exports: { "() Koa": application("Koa") },
  routers: "Koa",
  types: { "Koa Application": { use } },
};

export const koaRouter: Framework = {
  libraries: ["koa-router", "@koa/router", "@oak/oak"],
  exports: {
    "() Router KoaRouter": (call) => ({
      type: "Router",
      id: call.id,
      path: call.option("prefix")?.text ?? laterPart(`prefix ${call.id}`),
    }),
  },
  routers: "Router",
  types: {
    Router: {
      [METHODS]: verbRoute(),
      register: (call) => serveAll(call, methodsIn(call.value(1)), pathsIn(call.value(0)), call.value(2)),
      prefix: (call) => setPart(call, `prefix ${call.self().id}`, call.value(0)?.text ?? ""),
      "routes middleware": passes(),
      allowedMethods: makes(""),
      use,
    },
  },
};

/** These give middleware that holds other routers. */
export const koaMiddleware: Framework = {
  libraries: ["koa-mount", "koa-compose", "koa-combine-routers"],
  exports: {
    "() combineRouters"(call): Handle {
      const [first] = call.values();
      const whole = { type: "", id: call.id, path: "" };
      for (const { handle } of call.values().flatMap(oneOrMore))
        if (handle) mountOn(whole, joinPaths(first?.kind === "text" ? first.text : ""), handle.id, call);
      return whole;
    },
  },
};
