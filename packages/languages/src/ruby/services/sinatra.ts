// Sinatra and Grape, whose handlers are blocks, and the Rack file that mounts them.
import {
  type CodeUnit,
  type Framework,
  type Handle,
  joinPaths,
  type Rule,
  type RuleCall,
  type Rules,
} from "@vital/model";
import { textsIn, verbIn } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { SHOWN } from "./implied.ts";

const BLOCK = "Sinatra::Namespace";

const classAround = (unit: CodeUnit | undefined): CodeUnit | undefined =>
  !unit || unit.kind === "class" ? unit : classAround(unit.parent());

const isGrape = (type: CodeUnit | undefined): boolean =>
  type?.ancestors().some(({ name }) => name.startsWith("Grape::API")) ?? false;

const settingOf = (type: CodeUnit | undefined, name: string): string | undefined => {
  const value = type?.datum().member(name);
  return value?.kind === "text" ? value.text : undefined;
};

/** Grape's `prefix` and `version` pass to what a class mounts, unless that has its own. */
const startOf = (type: CodeUnit | undefined, mounted?: CodeUnit): string =>
  isGrape(type)
    ? joinPaths(...["prefix", "version"].map((name) => (settingOf(mounted, name) ? "" : (settingOf(type, name) ?? ""))))
    : "";

/** Outside any block, a class is a router, and so is the top of a classic application's files. */
function routerOf(call: RuleCall): Handle {
  const around = call.around();
  return around.type === BLOCK ? around : { type: BLOCK, id: classAround(call.owner)?.id ?? "@app", path: "" };
}

const route: Rule = (call) => {
  const [router, type, [first], block] = [routerOf(call), classAround(call.owner), call.values(), call.value(-1)];
  if (!first || block?.kind !== "function") return;
  const isBare = call.values().length === 1 || first.kind === "record";
  for (const own of isBare ? [""] : textsIn(first)) {
    if (!/^[/*]|^\{.*\}\//.test(own) && !isGrape(type) && (own || !router.path)) continue;
    // `/?` allows a last slash.
    const path = joinPaths(startOf(type), router.path, own.replace(/\/\?$/, ""));
    call.serve({ router: router.id, method: verbIn(call.name), path, handler: block.handler() });
  }
};

route.title = ({ name, receiver, texts: [first, ...others], nearby }) => {
  const [outer = ""] = nearby() ?? [];
  if (outer === "path" || first?.includes(" ")) return undefined;
  const isGrouped = /^(namespace|resources?|group|segment|route_param)$/.test(outer);
  // Other libraries' blocks have such names too, as a factory's `post { … }` has.
  const isRoute = first?.startsWith("/") || name === "get" || (others.length > 0 && name !== "options") || isGrouped;
  return isRoute && /^(app|base)?$/.test(receiver) ? `${verbIn(name)} ${joinPaths("/", first ?? "")}` : undefined;
};

const group: Rule = (call) => {
  const [outer, written] = [routerOf(call), call.value(0)];
  if (call.value(-1)?.kind !== "function") return undefined;
  const isInPath = written?.kind !== "function" && (call.option("using")?.text ?? "path") === "path";
  const own = isInPath ? `${call.name === "route_param" ? ":" : ""}${written?.text}` : "";
  const inner = { ...outer, path: joinPaths(outer.path, own) };
  return { ...inner, inner };
};

const mount: Rule = (call) => {
  const [first, { id, path }] = [call.value(0), routerOf(call)];
  const [app, at] = first?.kind === "list" ? first.items() : [first, call.option("at")];
  if (!app?.object || app.object.id === id) return;
  const prefix = joinPaths(startOf(classAround(call.owner), app.object), path, at?.text ?? "");
  call.wire({ is: "mount", parent: id, prefix, child: app.object.id });
};

const mountAll: Rule = (call) => {
  const pairs = call.values().flatMap((value) => (value.kind === "list" ? [value.items()] : []));
  const entries = [
    ...(call.value(0)?.entries() ?? []),
    ...pairs.map(([path, app]) => [path?.text ?? "", app] as const),
  ];
  for (const [prefix, app] of entries)
    if (app?.object) call.wire({ is: "mount", parent: "@app", prefix, child: app.object.id });
};

const rules: Rules = { [VERBS]: route, "namespace resource resources group segment route_param version": group, mount };

export const sinatra: Framework = {
  libraries: ["sinatra", "Sinatra", "Grape"],
  // A class that only mounts others may have a base of the project's own.
  paths: /(^|\/)api\/.*(?<!_controller)\.rb$/,
  imports: new RegExp(`^${SHOWN.handlers}$`),
  exports: rules,
  namedLike: { "Sinatra::Base": /^app$/ },
  types: { "Sinatra::Base": { [VERBS]: route } },
};

export const rack: Framework = {
  paths: /\.ru$/,
  exports: { map: group, run: mount, "Rack::URLMap": mountAll },
};
