// FastAPI, and Starlette under it.
import type { Framework, Rule } from "@vital/model";
import { at, mount, mountOn, type Place } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { addsRoute, holdsRoutes, makesRoute, mountAll, sameFor } from "./routes.ts";

const ROUTERS = "FastAPI APIRouter Starlette Router InferringRouter";
const ENDPOINT: Place = [1, "endpoint", "route"];

/** The names of a mounted application's routes start with its own. */
const mounts: Rule = (call) => {
  const [prefix = "", name] = [call.value(0, "path")?.text, call.value("name")?.text];
  const parent = call.receiver?.id ? call.self() : { type: "route", id: call.id, path: "" };
  const app = at(call, [1, "app"]);
  if (app && app.items().length === 0) mountOn(parent, prefix, (app.handle ?? app).id, call, name && `${name}:`);
  else mountAll(call, parent, prefix, app ?? call.value("routes"), name && `${name}:`);
  return parent;
};

const ownMethods = {
  include_router: mount([0, "router"], "prefix"),
  "add_api_route add_api_websocket_route": addsRoute({ view: ENDPOINT }),
};

export const fastapi: Framework = {
  libraries: ["fastapi", "starlette", "fastapi_utils", "fastapi_restful"],
  exports: {
    FastAPI: holdsRoutes("FastAPI", "routes", true),
    Starlette: holdsRoutes("Starlette", [1, "routes"], true),
    "APIRouter InferringRouter": holdsRoutes("APIRouter", "routes", false, "prefix"),
    Router: holdsRoutes("Router", [0, "routes"]),
    "Route APIRoute WebSocketRoute APIWebSocketRoute": makesRoute({ view: ENDPOINT }),
    Mount: mounts,
  },
  routers: ROUTERS,
  methods: ownMethods,
  types: {
    [ROUTERS]: {
      ...ownMethods,
      [`${VERBS} route api_route websocket websocket_route`]: addsRoute(),
      "add_route add_websocket_route": addsRoute({ view: ENDPOINT, methods: [2, "methods"] }),
      mount: mounts,
      ".": sameFor("router", "routes"),
    },
  },
};

/** A parameter's default that gives it what a function makes, such as a client. */
export const dependencies: Framework = {
  isPure: true,
  libraries: ["fastapi"],
  exports: { Depends: (call) => call.value(0, "dependency")?.result() },
};
