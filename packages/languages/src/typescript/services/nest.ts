// A route's path is the global prefix, its version, its module's path, and then its own. Other files set the first three.
import { type Datum, type Framework, joinPaths, type Rule, type RuleCall } from "@vital/model";
import { ignored, oneOrMore, textsIn } from "../../formulas/rules.ts";
import { type ControllerRoute, controllerRules, decoratorOf } from "./controllers.ts";
import { laterPart, setPart } from "./routing.ts";

const DEEPEST_MODULES = 8;

/** The applications of a monorepo share one package, and each has its own prefix. */
const appOf = ({ file }: RuleCall): string => `nest ${/(?:^|\/)apps\/([^/]+)\//.exec(file.path)?.[1] ?? ""}`;

/** A library's controllers take the value of an application that may use them. */
function setForApp(call: RuleCall, name: string, value: string): void {
  for (const app of new Set([appOf(call), "nest "])) setPart(call, `${app} ${name}`, value);
}

const versionPath = (prefix: string, version: Datum): string =>
  version.name === "VERSION_NEUTRAL" ? "" : prefix + version.text;

function pathsOf({ controller, marker, handler, path }: ControllerRoute, call: RuleCall): string[] {
  const part = (name: string, otherwise?: string): string => laterPart(`${appOf(call)} ${name}`, otherwise).slice(1);
  const [first] = path.split("/").filter(Boolean);
  const prefix = part(`prefix of ${path}`, part(`prefix under ${first}`, part("prefix")));
  const stated = decoratorOf(handler, "Version")?.value(0) ?? marker.option("version");
  const versions = stated
    ? oneOrMore(stated).map((each) => versionPath(part("version prefix", "v"), each))
    : [part("version")];
  return versions.map((version) => joinPaths("/", prefix, version, laterPart(`nest module of ${controller.id}`), path));
}

const setGlobalPrefix: Rule = (call) => {
  setForApp(call, "prefix", call.value(0)?.text ?? "");
  for (const excluded of oneOrMore(call.option("exclude"))) {
    const path = excluded.kind === "record" ? excluded.member("path") : excluded;
    if (path?.kind !== "text") continue;
    const [, start, wildcard] = /^\/?(.*?)(\/?[{(*].*)?$/s.exec(path.text) ?? [];
    setForApp(call, wildcard ? `prefix under ${start}` : `prefix of ${start}`, "");
  }
};

const enableVersioning: Rule = (call) => {
  if (!/^(URI|)$/.test(call.option("type")?.name ?? "")) return;
  const given = call.option("prefix");
  const prefix = !given ? "v" : given.kind === "text" ? given.text : "";
  const [version] = oneOrMore(call.option("defaultVersion"));
  setForApp(call, "version prefix", prefix);
  if (version) setForApp(call, "version", versionPath(prefix, version));
};

function placeModules(call: RuleCall, routes: Datum | undefined, outer: string, depth: number): void {
  for (const route of depth < DEEPEST_MODULES ? oneOrMore(routes) : []) {
    const isEntry = route.kind === "record";
    const path = joinPaths(outer, ...textsIn(isEntry ? route.member("path") : undefined));
    const module = decoratorOf((isEntry ? route.member("module") : route)?.object, "Module");
    for (const { object } of oneOrMore(module?.option("controllers")))
      if (object) setPart(call, `nest module of ${object.id}`, path);
    if (isEntry) placeModules(call, route.member("children"), path, depth + 1);
  }
}

/** Makes the values of a namespace settings, under the names by which `ConfigService` reads them. */
const registerAs: Rule = (call) => {
  for (const [name, value] of call.value(1)?.result().entries() ?? [])
    if (value.kind === "text" && /url|uri|prefix|host|queue|topic|path|version/i.test(name))
      call.wire({ is: "setting", name: `${call.value(0)?.text}.${name}`, value: value.text });
};

export const nest: Framework = {
  libraries: ["@nestjs/common", "@nestjs/core", "@nestjs/config", "nest-router"],
  exports: {
    ...controllerRules({ classes: "Controller", methods: "Get Post Put Patch Delete Head Options All Sse", pathsOf }),
    "Module Version": ignored,
    "RouterModule.register RouterModule.forRoutes": (call) => placeModules(call, call.value(0), "", 0),

    registerAs,
  },
  // Middleware is applied to paths and methods, which are no requests.
  methods: { setGlobalPrefix, enableVersioning, "forRoutes exclude": ignored },
};
