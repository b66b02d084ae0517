// The server of aiohttp. Its client is with the others.
import type { Framework, Rule, Rules } from "@vital/model";
import { application, makes, mount } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { addsRoute, makesRoute, mountAll, type RouteForm, sameFor } from "./routes.ts";

const ROUTERS = "Application UrlDispatcher";
const BY_NAME: RouteForm = { view: [1, "handler"], otherwise: "" };
const BY_METHOD: RouteForm = { methods: [0, "method"], path: [1, "path"], view: [2, "handler"] };

/** A router that is passed to a function has no type, and `app.router` is then that parameter's. */
const onApplication =
  (rule: Rule): Rule =>
  (call) =>
    rule({ ...call, self: () => ({ ...call.self(), id: call.self().id.replace(/\.router$/, "") }) });

const ownMethods: Rules = {
  [`${VERBS} view`.replace(/\w+/g, "add_$&")]: onApplication(addsRoute(BY_NAME)),
  add_routes: onApplication((call) => mountAll(call, call.self(), "", call.value(0, "routes"))),
  add_subapp: mount([1, "subapp"], [0, "prefix"]),
};

export const aiohttpServer: Framework = {
  libraries: ["aiohttp"],
  exports: {
    Application: application("Application"),
    RouteTableDef: makes("RouteTableDef"),
    [`${VERBS} view`]: makesRoute(BY_NAME),
    route: makesRoute(BY_METHOD),
  },
  routers: ROUTERS,
  types: {
    [ROUTERS]: {
      ...ownMethods,
      add_route: addsRoute(BY_METHOD),
      ".": sameFor("router"),
    },
    RouteTableDef: {
      [`${VERBS} view`]: addsRoute({ otherwise: "" }),
      route: addsRoute({ ...BY_METHOD, view: undefined }),
    },
  },
  methods: {
    ...ownMethods,
    add_route: (call) =>
      /^([A-Z]+|\*)$/.test(call.value(0)?.text ?? "") ? onApplication(addsRoute(BY_METHOD))(call) : undefined,
  },
};
