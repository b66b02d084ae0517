// Hono and Elysia, whose routers are built by chains of calls.
import { type Framework, type Handle, joinPaths, type Rule } from "@vital/model";
import { application, group, ignored, mount, passes, routeTitle, send, verbIn } from "../../formulas/rules.ts";
import { sent } from "./clients.ts";
import { METHODS, methodsIn, pathsIn, serveAll, verbRoute } from "./routing.ts";

const APPS = "Hono OpenAPIHono";

const byMethod = (handlerAt: number): Rule =>
  Object.assign<Rule, Pick<Rule, "title">>(
    (call) => serveAll(call, methodsIn(call.value(0)), pathsIn(call.value(1)), call.value(handlerAt)),
    { title: (written) => (verbIn(written.texts[0] ?? "") ? routeTitle(written, 1, 0) : undefined) },
  );

export const hono: Framework = {
  libraries: ["hono", "@hono"],
  exports: {
    [`${APPS} createApp`]: application("Hono"),
    createRoute: passes(0),
    hc: (call) => ({ type: "HonoClient", id: call.id, path: call.value(0)?.text ?? "" }),
    testClient: (call) => ({ type: "HonoClient", id: call.id, path: "/", details: { isToOwnApp: "yes" } }),
  },
  routers: APPS,
  types: {
    [APPS]: {
      [METHODS]: verbRoute(),
      on: byMethod(-1),
      openapi(call): void {
        const route = call.value(0);
        if (route?.kind === "record")
          serveAll(call, methodsIn(route.member("method")), pathsIn(route.member("path")), call.value(1));
      },
      route: mount(1, 0),
      basePath: group(0),
      use: ignored,
      request(call): Handle {
        const method = methodsIn(call.value(1)?.member("method"))[0] ?? "GET";
        call.request({ method, path: call.value(0)?.text ?? "", isToOwnApp: true });
        return sent(call);
      },
    },
    // Its members spell the path, and a last one that starts with `$` is the method.
    HonoClient: {
      ".": ({ name, receiver }) =>
        receiver?.handle && {
          ...receiver.handle,
          path: joinPaths(receiver.handle.path || "/", name === "index" ? "" : name),
        },
      "*"(call): Handle {
        if (verbIn(call.name)) send(call, call.self(), { method: verbIn(call.name), path: "" });
        return sent(call);
      },
    },
  },
};

export const elysia: Framework = {
  libraries: ["elysia"],
  exports: {
    "Elysia ()"(call): Handle {
      call.wire({ is: "mount", prefix: "", child: call.id });
      return { type: "Elysia", id: call.id, path: call.option("prefix")?.text ?? "" };
    },
  },
  routers: "Elysia",
  types: {
    Elysia: {
      [METHODS]: verbRoute(1),
      route: byMethod(2),
      use: mount(0),
      "group guard": (call) => {
        const [outer, prefix] = [call.self(), call.value(0)];
        return {
          ...outer,
          inner: { ...outer, path: joinPaths(outer.path, prefix?.kind === "text" ? prefix.text : "") },
        };
      },
    },
  },
};
