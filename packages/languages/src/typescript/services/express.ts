import type { Framework, Rules } from "@vital/model";
import { application, makes, passes } from "../../formulas/rules.ts";
import { chainedRoute, METHODS, use, verbRoute } from "./routing.ts";

const ROUTERS = "Router Express Application IRouter";

const router: Rules = {
  [METHODS]: verbRoute(),
  route: chainedRoute,
  use,
};

export const express: Framework = {
  libraries: ["express", "express-serve-static-core", "ultimate-express", "@tinyhttp/app", "polka", "restify"],
  exports: { "() App createServer": application("Router"), Router: makes("Router") },
  routers: ROUTERS,
  types: { [ROUTERS]: router },
};

export const expressRouters: Framework = {
  libraries: ["express-promise-router", "express-async-router", "router"],
  exports: { "() Router PromiseRouter AsyncRouter": makes("Router") },
  routers: "Router",
  types: { Router: router },
};

export const expressHandlers: Framework = {
  isPure: true,
  libraries: ["express-async-handler"],
  exports: { "()": passes(0) },
};
