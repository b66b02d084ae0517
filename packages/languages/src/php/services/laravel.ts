// The routes of Laravel and Lumen.
import { type Datum, type Framework, type Handle, joinPaths, type Rule, type RuleCall, type Rules } from "@vital/model";
import { methodOf, mountOn, oneOrMore, routeTitle, textsIn, verbIn } from "../../formulas/rules.ts";
import { type Controllers, classOf, handlerOf, methodNamed } from "./handlers.ts";
import { namespacesFor, routerOfFile } from "./laravel-files.ts";

const [GROUP, ROUTE, RESOURCE] = ["RouteRegistrar", "PendingRoute", "PendingResourceRegistration"];

/** Each action's methods, whether it is on one item, and what it adds to the path. */
const ACTIONS: Readonly<Record<string, readonly [methods: string, isOnItem: boolean, tail?: string]>> = {
  index: ["GET", false],
  create: ["GET", false, "create"],
  store: ["POST", false],
  show: ["GET", true],
  edit: ["GET", true, "edit"],
  update: ["PUT PATCH", true],
  destroy: ["DELETE", true],
};

const KINDS: Readonly<Record<string, string>> = {
  resource: "index create store show edit update destroy",
  apiResource: "index store show update destroy",
  singleton: "show edit update",
  apiSingleton: "show update",
};

const OTHER_ATTRIBUTES = `middleware withoutMiddleware domain where whereNumber whereUuid whereUlid whereAlpha whereAlphaNumeric whereIn can missing scopeBindings withoutScopedBindings`;

type Details = NonNullable<Handle["details"]>;

const changed = (handle: Handle, details: Details): Handle => ({
  ...handle,
  details: { ...handle.details, ...details },
});

/** The group that a call adds to: that of its chain, or else the one whose closure or file it is in. */
function groupOf(call: RuleCall): Handle {
  const own = call.receiver?.handle;
  if (own?.type === GROUP) return { ...own, inner: undefined };
  const around = call.around();
  const isAtTop = /ServiceProvider\.php$|bootstrap\/app\.php$/.test(call.file.path);
  return around.type === GROUP ? around : { type: GROUP, id: isAtTop ? "@app" : around.id, path: "" };
}

function withAttribute(group: Handle, [name, value]: [string, Datum]): Handle {
  const { as = "", namespace = "" } = group.details ?? {};
  if (name === "prefix") return { ...group, path: joinPaths(group.path, value.text) };
  if (name === "controller") return { ...group, held: [value] };
  if (name === "as" || name === "name") return changed(group, { as: as + value.text });
  const isWhole = value.text.startsWith("\\") || !namespace;
  return name === "namespace"
    ? changed(group, { namespace: isWhole ? value.text : `${namespace}\\${value.text}` })
    : group;
}

const attribute: Rule = (call) => {
  const value = call.value(0);
  return value ? withAttribute(groupOf(call), [call.name, value]) : groupOf(call);
};

function load(call: RuleCall, group: Handle, files: Datum | undefined): void {
  for (const file of oneOrMore(files)) mountOn(group, "", routerOfFile(call, file) ?? "", call, group.details?.as);
}

const group: Rule = (call) => {
  const first = call.value(0);
  const inner = (first?.kind === "record" ? first.entries() : []).reduce(withAttribute, groupOf(call));
  load(call, inner, call.value("routes", "callback", -1));
  return { ...inner, inner };
};

const controllersOf = (call: RuleCall, { details, held }: Handle): Controllers => ({
  namespaces: namespacesFor(call, details?.namespace ?? ""),
  controller: held?.[0],
});

/** The calls that follow in its chain state it again. It holds its group's controller, and then its action. */
function serveRoute(call: RuleCall, route: Handle): Handle {
  const { as = "", name, methods = "", call: id } = route.details ?? {};
  const action = route.held?.at(-1);
  const controllers = controllersOf(call, { ...route, held: route.held?.slice(0, -1) });
  const handler = handlerOf(call, action, controllers);
  const served = { id, router: route.id, path: route.path, name: name === undefined ? undefined : as + name, handler };
  for (const method of methods.split(" ")) call.serve({ ...served, method, callsHandler: handler?.kind === "method" });
  return route;
}

function route(path: number, methodsOf: (call: RuleCall) => string[], hasAction = true): Rule {
  const rule: Rule = (call) => {
    const [outer, uri, action] = [groupOf(call), call.value("uri", path), call.value("action", path + 1)];
    // In a group's closure, a bare `view(…)` is the global function.
    if (!uri || !call.receiver?.name || (!action && call.receiver.name !== "Route")) return undefined;
    const name = action?.kind === "record" ? action.member("as")?.text : undefined;
    const held = hasAction && action ? [...(outer.held ?? []), action] : [];
    const details = { methods: methodsOf(call).join(" "), call: call.id, ...(name && { name }) };
    return serveRoute(call, changed({ ...outer, type: ROUTE, path: joinPaths(outer.path, uri.text), held }, details));
  };
  if (hasAction) rule.title = (written) => routeTitle(written, path);
  return rule;
}

const listedMethods = (call: RuleCall): string[] => oneOrMore(call.value("methods", 0)).map((verb) => methodOf(verb));

const where: Rule = (call) => {
  const [first, second, own] = [call.value(0), call.value(1), call.self()];
  const patterns = first?.kind === "record" ? first.entries() : second ? [[first?.text, second] as const] : [];
  const wide = patterns.filter(([, { text }]) => /^\^?\(?(\(\?!.*\))?\.[*+]\)?\$?$/.test(text)).map(([name]) => name);
  const path = own.path.replace(/\{(\w+)\??\}/g, (whole, name: string) => (wide.includes(name) ? `{*${name}}` : whole));
  return path === own.path ? own : serveRoute(call, { ...own, path });
};

const singularOf = (word: string): string =>
  word
    .replaceAll("-", "_")
    .replace(/ies$/, "y")
    .replace(/(?<=ss|x|ch|sh|status)es$|(?<!s)s$/, "");

/** `photos.comments` is nested, and `admin/photos` has a prefix. */
function serveResource(call: RuleCall, resource: Handle): Handle {
  const {
    as = "",
    written = "",
    kind = "",
    actions = "",
    shallow,
    names,
    call: id,
    ...renamed
  } = resource.details ?? {};
  const [controller, words] = [resource.held?.[0], written.replace(/.*\//, "").split(".")];
  const type = controller && classOf(call, controller, controllersOf(call, resource));
  for (const [action, [methods, isOnItem, tail = ""]] of Object.entries(ACTIONS)) {
    const handler = methodNamed(type, action);
    if (!actions.split(" ").includes(action) || (type && !handler)) continue;
    const own = shallow && isOnItem ? words.slice(-1) : words;
    const parts = own.map((word, index) => {
      const hasParameter = index < own.length - 1 || (isOnItem && !/singleton/i.test(kind));
      return hasParameter ? `${word}/{${renamed[`parameter ${word}`] ?? singularOf(word)}}` : word;
    });
    const path = joinPaths(resource.path, written.replace(/[^/]*$/, ""), ...parts, tail);
    const name = as + (renamed[`name ${action}`] ?? `${names ?? own.join(".")}.${action}`);
    for (const method of methods.split(" "))
      call.serve({ id, router: resource.id, method, path, name, handler, callsHandler: handler !== undefined });
  }
  return resource;
}

const renaming = (what: string, entries: [string, Datum][]): Details =>
  Object.fromEntries(entries.map(([key, { text }]) => [`${what} ${key}`, text]));

/** An option may be given in an array, or by a call in the chain. */
function withOption(resource: Handle, [option, value]: [string, Datum | Datum[]]): Handle {
  const [values, actions] = [[value].flat(), resource.details?.actions?.split(" ") ?? []];
  const [texts, entries] = [values.flatMap(textsIn), values[0]?.kind === "record" ? values[0].entries() : []];
  const withActions = (list: string[]): Handle => changed(resource, { actions: list.join(" ") });
  switch (option) {
    case "only":
      return withActions(Object.keys(ACTIONS).filter((action) => texts.includes(action)));
    case "except":
      return withActions(actions.filter((action) => !texts.includes(action)));
    case "creatable":
      return withActions([...actions, "create", "store", "destroy"]);
    case "destroyable":
      return withActions([...actions, "destroy"]);
    case "shallow":
      return changed(resource, { shallow: texts[0] === "false" ? "" : "true" });
    case "as":
      return changed(resource, { as: `${resource.details?.as ?? ""}${texts[0]}.` });
    case "names":
      return changed(resource, entries.length > 0 ? renaming("name", entries) : { names: texts[0] ?? "" });
    case "parameters":
      return changed(resource, renaming("parameter", entries));
    case "name":
    case "parameter":
      return changed(resource, { [`${option} ${texts[0]}`]: texts[1] ?? "" });
    default:
      return resource;
  }
}

function addResource(call: RuleCall, kind: string, written: string, controller: Datum, options?: Datum): Handle {
  const details = { kind, written, actions: KINDS[kind] ?? "", call: `${call.id} ${written}` };
  const resource = changed({ ...groupOf(call), type: RESOURCE, held: [controller] }, details);
  return serveResource(call, (options?.entries() ?? []).reduce(withOption, resource));
}

const resource: Rule = (call) => {
  const [name, controller] = [call.value("name", 0), call.value("controller", 1)];
  return name && controller && addResource(call, call.name, name.text, controller, call.value("options", 2));
};

const resources: Rule = (call) => {
  for (const [name, controller] of call.value(0)?.entries() ?? [])
    addResource(call, call.name.slice(0, -1), name, controller, call.value(1));
};

const include: Rule = (call) => load(call, groupOf(call), call.value(0));

const withRouting: Rule = (call) => {
  const app = { type: GROUP, id: "@app", path: "" };
  load(call, app, call.value("web"));
  load(call, { ...app, path: call.value("apiPrefix")?.text ?? "api" }, call.value("api"));
};

const routing: Rules = {
  "get post put patch delete options any": route(0, ({ name }) => [verbIn(name)]),
  "match addRoute": route(1, listedMethods),
  "view inertia redirect permanentRedirect": route(0, ({ name }) => [/redirect/i.test(name) ? "" : "GET"], false),
  "prefix name as controller namespace": attribute,
  [Object.keys(KINDS).join(" ")]: resource,
  "resources apiResources singletons apiSingletons": resources,
  group,
};

export const laravel: Framework = {
  paths: /(^|\/)(routes\/.*|routes|bootstrap\/app)\.php$|ServiceProvider\.php$/i,
  imports: /^(Illuminate\\Support\\Facades\\)?Route$|^(Illuminate|Laravel\\Lumen)\\Routing\\Router$/,
  namedLike: { router: /^(Route|router)$/ },
  exports: { require: include },
  methods: { withRouting, loadRoutesFrom: include },
  files: [
    [
      /(^|\/)routes\/web\.php$/,
      (call) => call.wire({ is: "mount", parent: "@app", prefix: "", child: call.owner.id, isDefault: true }),
    ],
  ],
  types: {
    // A call is told of the group around it only if a rule names it.
    router: { ...routing, [`${OTHER_ATTRIBUTES} *`]: groupOf },
    [GROUP]: { ...routing, require: include },
    [ROUTE]: {
      name: (call) => serveRoute(call, changed(call.self(), { name: call.value(0)?.text ?? "" })),
      uses: (call) => serveRoute(call, { ...call.self(), held: call.values() }),
      where,
    },
    [RESOURCE]: {
      "only except creatable destroyable shallow names name parameters parameter": (call) =>
        serveResource(call, withOption(call.self(), [call.name, call.values()])),
    },
  },
};
