// gorilla/mux, whose routes are built by a chain of calls in any order.
import { type Framework, type Handle, joinPaths, type Rule, type RuleCall, type Rules } from "@vital/model";
import { application, makes, routeTitle } from "../../formulas/rules.ts";
import { methodsIn, REST, serveOn } from "./serving.ts";

type Change = (call: RuleCall, route: Handle) => Partial<Handle>;

/** Each call serves the route as it then stands, and the last one counts. */
const step =
  (change: Change): Rule =>
  (call) => {
    const outer = call.self();
    const changed = change(call, outer);
    const id = outer.details?.id ?? call.id;
    const route: Handle = {
      ...outer,
      ...changed,
      type: "Route",
      details: { ...outer.details, ...changed.details, id },
    };
    const { path, method = "", held: [target] = [], details: { name, rest = "" } = {} } = route;
    if (target) serveOn(route, { path: joinPaths(path, rest), methods: method.split(" "), target, id, name }, call);
    return route;
  };

const withPath: Change = (call, { path }) => ({ path: joinPaths(path, call.value(0)?.text ?? "") });

const titled = (rule: Rule, title: Rule["title"]): Rule => Object.assign(rule, { title });

const matchers: Rules = {
  Path: step(withPath),
  PathPrefix: step((call, route) => ({ ...withPath(call, route), details: { rest: `/${REST}` } })),
  Methods: step((call) => ({ method: methodsIn(call.values()).join(" ") })),
  Name: step((call) => ({ details: { name: call.value(0)?.text ?? "" } })),
};

export const gorilla: Framework = {
  libraries: ["github.com/gorilla/mux"],
  routers: "Router",
  exports: { NewRouter: application("Router") },
  types: {
    Router: {
      ...matchers,
      "Handle HandleFunc": titled(
        step((call, route) => ({ ...withPath(call, route), held: call.values().slice(1) })),
        (written) => routeTitle(written),
      ),
      "NewRoute Host Headers Queries Schemes MatcherFunc": step(() => ({})),
      "Get GetRoute": makes("<named>"),
    },
    Route: {
      ...matchers,
      "Handler HandlerFunc": titled(
        step((call) => ({ held: call.values() })),
        (written) => {
          const [name = "", text] = written.nearby() ?? [];
          return name.startsWith("Path") && text?.startsWith("/") ? `ANY ${text}` : undefined;
        },
      ),
      Subrouter: (call) => ({ ...call.self(), type: "Router", details: undefined }),
    },
  },
};
