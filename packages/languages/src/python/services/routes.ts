// The two ways to add a route: to a router by a decorator or a call, or as a value that a list then holds.
import {
  type CodeUnit,
  type Datum,
  type Framework,
  type Handle,
  joinPaths,
  type Rule,
  type RuleCall,
} from "@vital/model";
import { at, mountOn, type Place, routeTitle, textsIn, verbIn } from "../../formulas/rules.ts";
import { isRooted, isVerb, STAND_IN } from "../../formulas/words.ts";
import { classViewIn, handlingOf, serveAll } from "./views.ts";

const DEEPEST = 8;

export interface RouteForm {
  path?: Place;
  /** Without it, the call gives a decorator. */
  view?: Place;
  methods?: Place;
  /** A function's method if none is given or named by the call. By default, GET. */
  otherwise?: string;
  /** Where its name is given. By default, that is the view's. */
  name?: Place;
  /** From the framework's own syntax. */
  patternsOf?(call: RuleCall, written: string[]): string[];
}

function nameOfView(view: Datum | CodeUnit): string | undefined {
  if (!("text" in view)) return view.name;
  const [, given] = classViewIn(view)?.held ?? [];
  return given?.kind === "text" ? given.text : view.handler()?.name;
}

function serve(call: RuleCall, router: Handle, view: Datum | CodeUnit, form: RouteForm, server = call): void {
  const { path = [0, "path", "rule", "uri"], methods = "methods", otherwise = "GET", name = "name", patternsOf } = form;
  const given = at(call, path);
  const written = given ? textsIn(given) : [""];
  const paths = (patternsOf?.(call, written) ?? written).map((own) => joinPaths(router.path, own));
  const handling = handlingOf(view, at(call, methods), verbIn(call.name) || otherwise);
  const named = at(call, name);
  serveAll(server, router.id, paths, handling, named?.kind === "text" ? named.text : nameOfView(view));
}

/** Serves on the receiver's router. */
export function addsRoute(form: RouteForm = {}): Rule {
  const rule: Rule = (call) => {
    const view = call.isDecorator ? call.owner : at(call, form.view);
    if (view) return serve(call, call.self(), view, form);
    // `app.get("/")(view)`
    const held = [at(call, form.path ?? [0, "path", "rule", "uri"]), at(call, form.methods ?? "methods")];
    const method = verbIn(call.name) || (form.otherwise ?? "GET");
    return held[0] && { ...call.self(), type: "decorator", method, held: held.flatMap((value) => value ?? []) };
  };
  if (form.view !== undefined) rule.title = (written) => routeTitle(written);
  return rule;
}

/** Gives a route, which is its own router until `mountAll` finds it in a list. */
export function makesRoute(form: RouteForm): Rule {
  const rule: Rule = (call) => {
    const [own, view] = [{ type: "route", id: call.id, path: "" }, at(call, form.view)];
    if (view) serve(call, own, view, form);
    return own;
  };
  rule.title = (written) => routeTitle({ ...written, receiver: "router" });
  return rule;
}

/** What a list holds, through nested lists and through calls that are not known, which are taken to pass it on. */
export function flattened(value: Datum | undefined, depth = 0): Datum[] {
  if (!value || depth > DEEPEST) return [];
  const inner = value.handle ? [] : value.items();
  return value.kind === "list" || inner.length > 0 ? inner.flatMap((item) => flattened(item, depth + 1)) : [value];
}

export function mountAll(
  call: RuleCall,
  parent: Handle,
  prefix: string,
  routes: Datum | undefined,
  name?: string,
): void {
  for (const { handle } of flattened(routes)) if (handle) mountOn(parent, prefix, handle.id, call, name);
}

/** Gives a router that holds the routes that it is made with. An application is served as it is. */
export const holdsRoutes =
  (type: string, routes: Place, isApplication = false, prefix?: Place): Rule =>
  (call) => {
    const made = { type, id: call.id, path: at(call, prefix)?.text ?? "" };
    if (isApplication) call.wire({ is: "mount", prefix: "", child: call.id });
    mountAll(call, made, "", at(call, routes));
    return made;
  };

/** For a member that stands for its owner, such as an application's `router`. */
export const sameFor =
  (...names: string[]): Rule =>
  ({ name, receiver }) =>
    names.includes(name) ? receiver?.handle : undefined;

const byDecorator = addsRoute();

/** A router that is passed to a function has no type, but only a route is written like this. */
export const decoratedRoutes: Framework = {
  isGlobal: true,
  types: {
    decorator: {
      "()"(call): void {
        const [{ id, path, method = "", held: [own, methods] = [] }, view] = [call.self(), call.value(0)];
        if (view && own) serveAll(call, id, [joinPaths(path, own.text)], handlingOf(view, methods, method));
      },
    },
  },
  otherwise(call): void {
    const { isDecorator, name, receiver } = call;
    const isRoute = isDecorator && (isVerb(name) || /^(route|api_route|websocket)$/.test(name));
    if (isRoute && receiver && !STAND_IN.test(receiver.name) && isRooted(call.value(0)?.text ?? "")) byDecorator(call);
  },
};
