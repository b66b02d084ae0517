// The routes of Rails, with its engines and Devise.
import {
  type Datum,
  type Framework,
  joinPaths,
  MODULE_NAME,
  objectId,
  type Rule,
  type RuleCall,
  type Rules,
} from "@vital/model";
import { methodOf, oneOrMore, textsIn, verbIn } from "../../formulas/rules.ts";
import { pluralsOf, singularOf } from "../frameworks/inflections.ts";
import { IMPLIED, SHOWN } from "./implied.ts";
import {
  atLevel,
  entering,
  findAction,
  joinNames,
  MAPPER,
  namesOfResource,
  type RouteScope,
  rootScope,
  routeName,
  scoped,
} from "./rails-scopes.ts";

const RESOURCE_ACTIONS = [
  ["index", "collection", "GET"],
  ["create", "collection", "POST"],
  ["new", "new", "GET"],
  ["edit", "member", "GET"],
  ["show", "member", "GET"],
  ["update", "member", "PATCH PUT"],
  ["destroy", "member", "DELETE"],
] as const;

/** On a resource, these add nothing to a path or a name. */
const USUAL_ACTION = /^(index|create|new|show|update|destroy)$/;

/** By controller: each action, its methods, its path and its name. In a path, `:word` may be renamed. */
const DEVISE_ROUTES: Readonly<Record<string, readonly string[]>> = {
  sessions: ["new GET :sign_in new", "create POST :sign_in", "destroy DELETE :sign_out destroy"],
  passwords: [
    "new GET :password/:new new",
    "edit GET :password/:edit edit",
    "create POST :password",
    "update PATCH,PUT :password",
  ],
  registrations: [
    "new GET :sign_up new",
    "edit GET :edit edit",
    "create POST /",
    "update PATCH,PUT /",
    "destroy DELETE /",
  ],
  confirmations: ["new GET :confirmation/:new new", "show GET :confirmation", "create POST :confirmation"],
  unlocks: ["new GET :unlock/:new new", "show GET :unlock", "create POST :unlock"],
};

type RouteRule = (call: RuleCall, scope: RouteScope) => ReturnType<Rule>;

/** `path: nil` is an empty path, and not the usual one. */
const textOf = (call: RuleCall, name: string): string | undefined =>
  call.option(name)?.text ?? (name === "path" && call.named().some(([key]) => key === name) ? "" : undefined);

const givenNames = (call: RuleCall): Datum[] =>
  call
    .values()
    .flatMap(oneOrMore)
    .filter(({ kind }) => kind !== "function" && kind !== "record");

const sharedOptions = (call: RuleCall): Parameters<typeof scoped>[1] => ({
  module: textOf(call, "module"),
  shallow: textOf(call, "shallow"),
  shallowPath: textOf(call, "shallow_path"),
  shallowAs: textOf(call, "shallow_prefix"),
});

/** A parameter may start anywhere in a segment. An optional part is moved to hold its own slash, as in `(/:locale)/users`. */
const plainPath = (path: string): string =>
  path
    .replace(/\(\.:format\)|\.:format$/g, "")
    .replace(/:([a-z_]\w*)/gi, "{$1}")
    .replace(/\/\((?!\/)/g, "(/")
    .replace(/^\((?!\/)/, "(/")
    .replace(/\/\(\//g, "(/");

function serve(call: RuleCall, scope: RouteScope, methods: readonly string[], name: string, action: string): void {
  if (call.isValue) return;
  const handler = action ? findAction(call, scope, action) : undefined;
  const route = { router: scope.router, path: plainPath(scope.path), name: name || undefined, handler };
  for (const method of methods) call.serve({ ...route, method, callsHandler: handler?.kind === "method" });
}

const resources: RouteRule = (call, around) => {
  const isSingle = call.name === "resource";
  const outer = scoped(atLevel(around, "nested"), sharedOptions(call));
  const [only, except] = [call.option("only"), call.option("except")];
  const isListed = (action: string): boolean =>
    only ? textsIn(only).includes(action) : !textsIn(except).includes(action) && !(isSingle && action === "index");
  const scopes = givenNames(call).map(
    ({ text: name }): RouteScope => ({
      ...outer,
      ...namesOfResource(textOf(call, "as") ?? name, isSingle),
      level: call.name,
      controller: textOf(call, "controller") ?? (isSingle ? pluralsOf(name).join(" ") : name),
      resourcePath: textOf(call, "path") ?? name,
      param: isSingle ? "" : (textOf(call, "param") ?? "id"),
    }),
  );
  for (const scope of scopes) {
    for (const [action, level, methods] of RESOURCE_ACTIONS.filter(([action]) => isListed(action))) {
      const isForm = action === "new" || action === "edit";
      if (isForm && !only && isOfApi(call, scope, action)) continue;
      const [inner, own] = [atLevel(scope, level), action === "edit" ? action : ""];
      serve(call, { ...inner, path: joinPaths(inner.path, own) }, methods.split(" "), routeName(inner, own), action);
    }
  }
  return scopes[0] && entering(scopes[0]);
};

/** An API has no forms, unless it writes their actions. */
function isOfApi(call: RuleCall, scope: RouteScope, action: string): boolean {
  const handler = findAction(call, scope, action);
  if (handler?.kind !== "class") return false;
  return (
    handler.path.includes("controllers/api/") ||
    handler.ancestors().some(({ name }) => name === "ActionController::API")
  );
}

/** Where a route leads, from `to:`, from its options, or else from its path. */
function targetOf(call: RuleCall, scope: RouteScope, path: string, to: Datum | undefined): [string, string] {
  if (to && to.kind !== "text") return ["", ""];
  const [controller, action] = [textOf(call, "controller") ?? scope.controller, textOf(call, "action") ?? scope.action];
  const [first = "", second] = to?.text.split("#") ?? [];
  if (second !== undefined) return [first || controller, second];
  if (to) return action ? [first, action] : [controller, first];
  const [, folder, word = ""] = /^\/?(?:([\w/-]+)\/)?([\w-]+)$/.exec(plainPath(path).replaceAll("-", "_")) ?? [];
  return action ? [controller, action] : [folder ?? controller, word];
}

const match: RouteRule = (call, around) => {
  const level = textOf(call, "on") ?? (around.level === "resource" ? "member" : "nested");
  const scope = scoped(atLevel(around, level), { module: textOf(call, "module") });
  const values = call.values().filter(({ kind }) => kind !== "record");
  const [paired, target] = values[0]?.kind === "list" ? values[0].items() : [];
  const via = call.name === "match" ? oneOrMore(call.option("via")) : [];
  const methods = via.length > 0 ? via.map((verb) => methodOf(verb)) : [verbIn(call.name)];
  for (const { text } of paired ? [paired] : values) {
    const isUsual = /^(collection|member|new)$/.test(scope.level) && USUAL_ACTION.test(text);
    const isSymbol = call.option(IMPLIED.symbol) !== undefined;
    const own = textOf(call, "path") ?? (isUsual && isSymbol ? "" : text);
    const [controller, action] = targetOf(call, scope, text, target ?? call.option("to"));
    const word =
      textOf(call, "as") ?? (/^[\w/-]*$/.test(text) ? text.replace(/^\/|\/$/g, "").replace(/[/-]/g, "_") : undefined);
    const name = word === undefined ? "" : routeName(scope, isUsual && !call.option("as") ? "" : word);
    serve(call, { ...scope, controller, path: joinPaths(scope.path, own) }, methods, name, action);
  }
};

const root: RouteRule = (call, around) => {
  const scope = atLevel(around, "collection");
  const [controller, action] = targetOf(call, scope, "", call.value("to", 0));
  serve(call, { ...scope, controller }, ["GET"], joinNames(scope.as, textOf(call, "as") ?? "root"), action);
};

const namespace: RouteRule = (call, outer) => {
  const name = call.value(0)?.text ?? "";
  const [path = name, as = name.replaceAll("/", "_"), module = name] = ["path", "as", "module"].map((option) =>
    textOf(call, option),
  );
  const { shallowPath = path, shallowAs = as, shallow } = sharedOptions(call);
  return entering(scoped(atLevel(outer, "nested"), { path, as, module, shallow, shallowPath, shallowAs }));
};

const scope: RouteRule = (call, outer) => {
  const [controller, action] = textOf(call, "to")?.split("#") ?? [textOf(call, "controller"), textOf(call, "action")];
  const path = textOf(call, "path") ?? joinPaths(...givenNames(call).map(({ text }) => text));
  return entering(scoped(outer, { ...sharedOptions(call), path, as: textOf(call, "as"), controller, action }));
};

/** Its block is read once for each call that uses it. */
const concern: RouteRule = (call) => {
  const inner = call.option(IMPLIED.user)?.handle?.inner ?? { type: "unused", id: "", path: "" };
  return { ...inner, inner };
};

const mount: RouteRule = (call, { router, path }) => {
  const first = call.value(0);
  const [app, at] = first?.kind === "list" ? first.items() : [first, call.option("at")];
  if (app?.object && at)
    call.wire({ is: "mount", parent: router, prefix: plainPath(joinPaths(path, at.text)), child: app.object.id });
};

const draw: RouteRule = (call, { router, path, as }) => {
  const { repo, path: from } = call.file;
  const file = { repo, path: from.replace(/routes(\.rb|\/.*)$/, () => `routes/${call.value(0)?.text}.rb`) };
  call.wire({
    is: "mount",
    parent: router,
    prefix: plainPath(path),
    child: objectId(file, MODULE_NAME),
    name: as && `${as}_`,
  });
};

/** Only the controllers that the application replaces are its own. */
const deviseFor: RouteRule = (call, outer) => {
  const name = call.value(0)?.text ?? "";
  const [base, skipped] = [joinPaths(outer.path, textOf(call, "path") ?? name), textsIn(call.option("skip"))];
  const renamed = (_: string, word: string): string => call.option("path_names")?.member(word)?.text ?? word;
  for (const [kind, routes] of Object.entries(DEVISE_ROUTES)) {
    const controller = call.option("controllers")?.member(kind)?.text;
    if (!controller || skipped.includes(kind) || skipped.includes("all")) continue;
    for (const [action = "", methods = "", path = "", start = ""] of routes.map((route) => route.split(" "))) {
      const inner = { ...outer, controller, path: joinPaths(base, path.replace(/:(\w+)/g, renamed)) };
      serve(call, inner, methods.split(","), joinNames(start, outer.as, singularOf(name), singularOf(kind)), action);
    }
  }
};

const RULES: Readonly<Record<string, RouteRule>> = {
  "get post put patch delete options match": match,
  "resources resource": resources,
  "collection member new nested": (call, outer) => entering(atLevel(outer, call.name)),
  "scope with_options": scope,
  controller: (call, outer) => entering(scoped(outer, { controller: call.value(0)?.text })),
  shallow: (_, outer) => entering(scoped(outer, { shallow: "true" })),
  concerns: (_, outer) => entering(outer),
  devise_for: deviseFor,
  namespace,
  root,
  concern,
  mount,
  draw,
};

/** At the top of a file that another draws, the file is the router. */
function inScope(rule: RouteRule): Rule {
  return (call) => {
    const { type, id, details } = call.self();
    return type === MAPPER ? rule(call, details as RouteScope) : type ? undefined : rule(call, rootScope(id));
  };
}

const rules: Rules = Object.fromEntries(Object.entries(RULES).map(([names, rule]) => [names, inScope(rule)]));

/** An engine's routes go where it is mounted, and its controllers are in the module that its folder names. */
const routesOf: Rule = ({ receiver }) => {
  const type = receiver?.kind === "class" ? receiver.object : undefined;
  const engine = type?.name === "Application" ? undefined : type;
  const module = /(?:^|\/)lib\/(.*)\/engine\.rb$/.exec(engine?.path ?? "")?.[1];
  return { ...entering(rootScope(engine?.id ?? "@app", module)), type: "RouteSet" };
};

export const rails: Framework = {
  imports: new RegExp(`^${SHOWN.routes}$`),
  paths: /(^|\/)config\/routes(\.rb$|\/)/,
  methods: { routes: routesOf },
  types: { RouteSet: { "draw append prepend": () => undefined }, [MAPPER]: rules },
};

export const drawnRoutes: Framework = { paths: /(^|\/)config\/routes(\.rb$|\/)/, exports: rules };
