// Where a line of a Rails routes file stands: what its blocks add to its path, its name and its controller.
import { type CodeUnit, type Handle, joinPaths, member, type RuleCall } from "@vital/model";
import { instanceNamed, singularOf } from "../frameworks/inflections.ts";

export const MAPPER = "ActionDispatch::Routing::Mapper";

const MOST_SPELLINGS = 16;

/** Each part is a text, so that a handle can carry it. An empty one is not set. */
export type RouteScope = Record<
  | "router"
  | "path"
  /** The folder of its controllers. */
  | "module"
  /** The folder of an engine's controllers, which may or may not be a module. */
  | "engine"
  /** What names start with. */
  | "as"
  /** Each name that the controller may have, with spaces between. */
  | "controller"
  | "action"
  | "shallow"
  | "shallowPath"
  | "shallowAs"
  /** `resources` or `resource` directly in their blocks, or else `collection`, `member`, `new` or `nested`. */
  | "level"
  /** The rest describe the nearest resource. Its path is added when a level is chosen. */
  | "resourcePath"
  /** Empty for a single resource. */
  | "param"
  | "memberName"
  | "collectionName",
  string
>;

export const rootScope = (router: string, engine = ""): RouteScope => ({
  ...{ router, engine, path: "", module: "", as: "", controller: "", action: "", level: "" },
  ...{ shallow: "", shallowPath: "", shallowAs: "", resourcePath: "", param: "", memberName: "", collectionName: "" },
});

/** Gives a block this scope. */
export function entering(scope: RouteScope): Handle {
  const inner = { type: MAPPER, id: scope.router, path: scope.path, details: scope };
  return { ...inner, inner };
}

export const joinNames = (...parts: string[]): string => parts.filter(Boolean).join("_");

const isInResource = ({ level }: RouteScope): boolean => level === "resources" || level === "resource";

/** The scope of a `collection`, `member`, `new` or `nested` block. */
export function atLevel(scope: RouteScope, level: string): RouteScope {
  if (!isInResource(scope)) return scope;
  const { resourcePath, param, memberName, shallow, shallowPath, shallowAs } = scope;
  const isShallow = shallow && param && (level === "member" || level === "nested");
  const { path, as } = isShallow ? { path: shallowPath, as: shallowAs } : scope;
  const tails: Record<string, string> = {
    new: "new",
    member: param && `:${param}`,
    nested: param && `:${memberName}_${param}`,
  };
  return {
    ...scope,
    level,
    path: joinPaths(path, resourcePath, tails[level] ?? ""),
    as: level === "nested" ? joinNames(as, memberName) : as,
  };
}

type ScopeOptions = Partial<Pick<RouteScope, "path" | "module" | "as" | "controller" | "action" | "shallow">> &
  Partial<Pick<RouteScope, "shallowPath" | "shallowAs">>;

export function scoped(outer: RouteScope, options: ScopeOptions): RouteScope {
  const { path = "", module = "", as = "", controller, action, shallow } = options;
  const isNested = outer.level === "nested";
  return {
    ...outer,
    path: joinPaths(outer.path, path),
    module: module.startsWith("/") ? module.slice(1) : joinPaths(outer.module, module),
    as: joinNames(outer.as, as),
    controller: controller ?? outer.controller,
    action: action ?? outer.action,
    shallow: shallow === undefined ? outer.shallow : shallow.replace("false", ""),
    shallowPath: joinPaths(outer.shallowPath, options.shallowPath ?? (isNested ? "" : path)),
    shallowAs: joinNames(outer.shallowAs, options.shallowAs ?? (isNested ? "" : as)),
  };
}

export function namesOfResource(name: string, isSingle: boolean): Pick<RouteScope, "memberName" | "collectionName"> {
  const memberName = isSingle ? name : singularOf(name);
  return { memberName, collectionName: !isSingle && memberName === name ? `${name}_index` : name };
}

/** What `_path` and `_url` are added to. `own` is empty for a resource's usual actions. */
export function routeName({ level, as, memberName, collectionName }: RouteScope, own: string): string {
  if (level === "collection") return joinNames(own, as, collectionName);
  if (level === "member") return joinNames(own, as, memberName);
  return level === "new" ? joinNames(own, "new", as, memberName) : joinNames(as, own);
}

/** An application may declare that a module's name is an acronym. */
function spellingsOf(name: string): string[] {
  const words = name.split("/");
  const own = words.pop() ?? "";
  const ofWord = (word: string): string[] =>
    /^[a-z]{2,5}$/.test(word) ? [word, word === "oauth" ? "OAuth" : word.toUpperCase()] : [word];
  const modules = words.reduce(
    (starts, word) =>
      starts.flatMap((start) => ofWord(word).map((each) => `${start}${each}/`)).slice(0, MOST_SPELLINGS),
    [""],
  );
  return modules.map((module) => `${module}${own}_controller`);
}

/** A file that another draws is not told of the namespaces around that call, but is often named after them. */
function modulesOfFile(path: string): string[] {
  const words = /config\/routes\/(.*?)(?:_routes)?\.rb$/.exec(path)?.[1]?.split("/") ?? [];
  const paths = words.map((_, index) => words.slice(0, words.length - index).join("/"));
  return [...paths, ...paths.flatMap((own) => [own.replaceAll("_", "/"), `api/${own}`])];
}

/** The method that runs an action, or else its controller, which may render a view without one. */
export function findAction(call: RuleCall, scope: RouteScope, action: string): CodeUnit | undefined {
  const names = scope.controller.split(" ").filter(Boolean);
  for (const outer of [...(scope.engine ? [scope.engine] : []), "", ...modulesOfFile(call.file.path)]) {
    const paths = names.map((name) => (name.startsWith("/") ? name.slice(1) : joinPaths(outer, scope.module, name)));
    const controller = instanceNamed(paths.flatMap(spellingsOf));
    const { object } = call.find(controller);
    if (object) return call.find(member(controller, action)).object ?? object;
  }
  return undefined;
}
