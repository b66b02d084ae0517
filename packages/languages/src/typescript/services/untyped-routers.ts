// A file that is given its router need not import anything. Its routes are known by their shape, and the rest by these.
import type { Framework } from "@vital/model";
import { register } from "./fastify.ts";
import { chainedRoute, routesByOptions, use, verbRoute } from "./routing.ts";

const TYPE = "UntypedRouter";

export const untypedRouters: Framework = {
  recognise: ({ kind, name, id, type }) =>
    kind === "unknown" && !type && id && /^(app|server|router|\w+Router)$/.test(name)
      ? { type: TYPE, id, path: "" }
      : undefined,
  routers: TYPE,
  types: {
    [TYPE]: {
      "all del": verbRoute(),
      route: (call) => (call.value(0)?.kind === "text" ? chainedRoute : routesByOptions)(call),
      // A front end's application also uses things.
      use: (call) =>
        call.value(0)?.kind === "text" || call.value(-1)?.handle?.type === "Router" ? use(call) : undefined,
      register,
    },
  },
};
