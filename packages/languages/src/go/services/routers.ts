// The routers whose every route is one call.
import type { Datum, Framework, Rule, Rules } from "@vital/model";
import { application, group, ignored, makes, passes } from "../../formulas/rules.ts";
import { mounts, PROXY, STRIPPED, serves, under } from "./serving.ts";

const CAPITALS = "GET POST PUT PATCH DELETE HEAD OPTIONS";
const WORDS = "Get Post Put Patch Delete Head Options";

const muxRules: Rules = { "Handle HandleFunc": serves({ hasSubtrees: true }) };

export const serveMux: Framework = {
  libraries: ["net/http"],
  routers: "ServeMux",
  exports: {
    ...muxRules,
    "NewServeMux ServeMux": application("ServeMux"),
    StripPrefix: (call) => ({
      type: STRIPPED,
      id: call.id,
      path: call.value(0)?.text ?? "",
      held: call.values().slice(1),
    }),
    NewSingleHostReverseProxy: makes(PROXY, 0),
    TimeoutHandler: passes(0),
  },
  types: { ServeMux: muxRules },
};

const isContext = (value: Datum | undefined): boolean =>
  value?.type === "Context" || /^(ctx|Background|TODO)$/.test(value?.name ?? "");

/** A server's handler is its endpoint, which once came after a context. The functions after that decode and encode. */
export const goKit: Framework = {
  libraries: ["github.com/go-kit/kit/transport/http"],
  exports: { NewServer: (call) => call.value(isContext(call.value(0)) ? 1 : 0) },
};

export const gin: Framework = {
  libraries: ["github.com/gin-gonic/gin", "github.com/cloudwego/hertz"],
  routers: "Engine RouterGroup IRouter IRoutes Hertz",
  exports: { "New Default": application("Engine") },
  types: {
    "Engine RouterGroup IRouter IRoutes Hertz": {
      [`${CAPITALS} Any`]: serves(),
      "Handle Match": serves({ method: 0 }),
      Group: under("RouterGroup"),
      "Static StaticFS StaticFile": ignored,
    },
  },
};

export const chi: Framework = {
  libraries: ["github.com/go-chi/chi", "github.com/pressly/chi"],
  routers: "Router Mux",
  exports: { "NewRouter NewMux": application("Mux") },
  types: {
    "Router Mux": {
      [`${WORDS} Handle HandleFunc`]: serves(),
      "Method MethodFunc": serves({ method: 0 }),
      Route: group(0),
      Group: group(),
      Mount: mounts,
    },
  },
};

export const echo: Framework = {
  libraries: ["github.com/labstack/echo"],
  routers: "Echo Group",
  exports: { New: application("Echo") },
  types: {
    "Echo Group": {
      [`${CAPITALS} Any`]: serves({ handler: 1 }),
      "Add Match": serves({ method: 0, handler: 2 }),
      Group: under("Group"),
      "Static StaticFS File FileFS": ignored,
      NewContext: makes("Context"),
    },
  },
};

/** Since version 3, `Use` mounts too. */
const uses: Rule = (call) => (call.value(1)?.handle?.type === "App" ? mounts(call) : undefined);

export const fiber: Framework = {
  libraries: ["github.com/gofiber/fiber"],
  routers: "App Router Group",
  exports: { New: application("App") },
  types: {
    "App Router Group": {
      [`${WORDS} All`]: serves(),
      Add: serves({ method: 0 }),
      Group: under("Router"),
      Route: group(0, "Router"),
      Mount: mounts,
      Use: uses,
      Static: ignored,
      Test: makes("Response"),
    },
  },
};

export const httprouter: Framework = {
  libraries: [
    "github.com/julienschmidt/httprouter",
    "github.com/fasthttp/router",
    "github.com/dimfeld/httptreemux",
    "github.com/uptrace/bunrouter",
  ],
  routers: "Router TreeMux ContextMux Group",
  exports: { "New NewContextMux": application("Router") },
  types: {
    "Router TreeMux ContextMux Group": {
      [`${CAPITALS} ANY`]: serves(),
      "Handle Handler HandlerFunc": serves({ method: 0 }),
      "Group NewGroup": under("Group"),
      WithGroup: group(0, "Group"),
      ServeFiles: ignored,
    },
  },
};
