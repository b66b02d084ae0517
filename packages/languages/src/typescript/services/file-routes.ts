// Routes that are given by where a file is: Next.js, SvelteKit, Nuxt and Nitro, and Astro.
import { childPath, type Framework, type RouteDraft, type Rule, type RuleCall } from "@vital/model";
import { VERBS } from "../../formulas/words.ts";
import { nuxtRootOf } from "../components/nuxt.ts";
import { packagesAround } from "../packages.ts";
import { configurationOf, dependsOn, folderAround, ownExport } from "./projects.ts";

const METHODS = VERBS.toUpperCase().split(" ");
const NEXT_APP = "@next";
const NEXT_CONFIG = /(^|\/)next\.config\.[cm]?[jt]s$/;
const PAGES = /(^|\/)pages\/.*(?<!\.d|\.test|\.spec)\.[jt]sx?$/;
const APP = /(^|\/)app\/(.*\/)?(route|page)\.[jt]sx?$/;
const KIT = /(^|\/)routes\/(.*\/)?\+(server\.[jt]s|page\.server\.[jt]s)$/;
const NITRO = /(^|\/)(server\/)?(api|routes)\/.*(?<!\.d|\.test|\.spec)\.m?[jt]s$/;

/** Groups, slots and `index` are no part of a path. */
function pathOf(segments: string): string {
  const path = segments
    .split("/")
    .filter((segment) => !/^(\(.*\)|@.*)$/.test(segment))
    .join("/")
    .replace(/(^|\/)index$/, "")
    .replace(/\[+\.\.\.(\w*)[^\]]*\]+/g, "{*$1}")
    .replace(/\[\[([\w-]+)[^\]]*\]\]/g, "{$1?}")
    .replace(/\[([\w-]+)[^\]]*\]/g, "{$1}");
  return `/${path}`;
}

/** The path of a file inside its project's folder of routes, without its extension. */
function inside({ file: { path } }: RuleCall, folder: string, isRoot: (root: string) => boolean): string | undefined {
  for (const found of path.matchAll(new RegExp(`(?:^|/)(?:src/)?${folder}(?=/)`, "g")))
    if (isRoot(path.slice(0, found.index))) return path.slice(found.index + found[0].length + 1).replace(/\.\w+$/, "");
  return undefined;
}

const isPackageWith =
  (call: RuleCall, name: RegExp) =>
  (root: string): boolean =>
    packagesAround(folderAround(call), call.workspace).some(
      (each) => each.root === root && each.published?.some((dependency) => name.test(dependency)),
    );

/** In a monorepo, an application may have only its configuration. */
const isRootOf =
  (call: RuleCall, tool: string, name: RegExp) =>
  (root: string): boolean =>
    isPackageWith(call, name)(root) ||
    call.workspace.endingsOf(call.file.repo, childPath(root, `${tool}.config`)).length > 0;

function serveExport(call: RuleCall, name: string, route: Omit<RouteDraft, "handler">): void {
  const value = ownExport(call, name);
  if (value) call.serve({ ...route, handler: value.handler() });
}

function serveMethods(call: RuleCall, path: string, anyMethod: string, router?: string): void {
  for (const method of METHODS) serveExport(call, method, { method, path, router });
  if (anyMethod) serveExport(call, anyMethod, { path, router });
}

const inPages: Rule = (call) => {
  const file = inside(call, "pages", isRootOf(call, "next", /^next$/));
  if (file === undefined) {
    const endpoint = inside(call, "pages", isRootOf(call, "astro", /^astro$/));
    if (endpoint !== undefined) serveMethods(call, pathOf(endpoint), "ALL");
    return;
  }
  if (/(^|\/)_|^(404|500)$/.test(file)) return;
  const route = { path: pathOf(file.replace(/\.(page|api)$/, "")), router: NEXT_APP };
  serveExport(call, "default", /^api(\/|$)/.test(file) ? route : { ...route, method: "GET", isPage: true });
};

const inApp: Rule = (call) => {
  const file = inside(call, "app", isRootOf(call, "next", /^next$/));
  // A private folder has no routes, and an intercepting one repeats another's.
  if (file === undefined || /(^|\/)(_|\(\.+\))/.test(file)) return;
  const path = pathOf(file.replace(/\/?\w+$/, ""));
  if (file.endsWith("route")) serveMethods(call, path, "", NEXT_APP);
  else serveExport(call, "default", { method: "GET", path, router: NEXT_APP, isPage: true });
};

const basePath: Rule = (call) => {
  const prefix = configurationOf(call)?.member("basePath");
  if (prefix?.kind === "text" && !/^\$\{[^:]*:?\}$/.test(prefix.text))
    call.wire({ is: "mount", prefix: prefix.text, child: NEXT_APP });
};

const inKit: Rule = (call) => {
  const file = inside(call, "src/routes", () => true);
  if (file === undefined) return;
  const path = pathOf(file.replace(/\/?\+[\w.]+$/, ""));
  if (file.endsWith("+server")) return serveMethods(call, path, "fallback");
  serveExport(call, "load", { method: "GET", path, isPage: true });
  for (const [, action] of ownExport(call, "actions")?.entries() ?? [])
    call.serve({ method: "POST", path, handler: action.handler(), isPage: true });
};

const inNitro: Rule = (call) => {
  const nuxt = nuxtRootOf(folderAround(call), call.workspace);
  if (nuxt === undefined && !dependsOn(call, /^(nuxt|nitro|nitropack)$/)) return;
  const isBare = isRootOf(call, "nitro", /^nitro(pack)?$/);
  const [api, other] = ["api", "routes"].map(
    (folder) => inside(call, `server/${folder}`, () => true) ?? inside(call, folder, isBare),
  );
  const file = api === undefined ? other : `api/${api}`;
  if (file === undefined) return;
  const [, name = "", method = ""] = /^(.*?)(?:\.(get|post|put|patch|delete|head|options))?$/.exec(file) ?? [];
  serveExport(call, "default", { method: method.toUpperCase(), path: pathOf(name) });
};

export const fileRoutes: Framework = {
  reads: /(^|\/)((pages|server)\/(api|routes)\/.*|route\.[jt]sx?|\+(page\.)?server\.[jt]s)$/,
  files: [
    [PAGES, inPages],
    [APP, inApp],
    [NEXT_CONFIG, basePath],
    [KIT, inKit],
    [NITRO, inNitro],
  ],
};
