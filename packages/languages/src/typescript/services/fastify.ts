import { type Framework, joinPaths, parameterId, type Rule } from "@vital/model";
import { application, mountOn, passes } from "../../formulas/rules.ts";
import { isRooted } from "../../formulas/words.ts";
import { sendByOptions } from "./clients.ts";
import { dependsOn, ownExport } from "./projects.ts";
import { laterPart, METHODS, routesByOptions, setPart, verbRoute } from "./routing.ts";

const TYPE = "FastifyInstance";
const AUTOLOADED = /(?:^|\/)routes\/((?:[^/]+\/)*)(?!auto_?hooks\.|\.)[^/]+(?<!\.d)\.[cm]?[jt]s$/;
const FOLDERS = "fastify.autoload.folders";
const LOADED_ROUTES = "@fastify routes";

export const register: Rule = (call) => {
  const [parent, plugin, options] = [call.self(), call.value(0), call.value(1)];
  const given = (name: string): string | undefined => {
    const value = options?.kind === "record" ? options.member(name) : undefined;
    return value?.kind === "nothing" ? undefined : value?.text;
  };
  const [prefix = "", upstream, folder] = [given("prefix"), given("upstream"), given("dir")];
  if (upstream !== undefined)
    call.wire({
      is: "forward",
      prefix: joinPaths(parent.path, prefix),
      url: joinPaths(upstream, given("rewritePrefix") ?? ""),
    });
  else if (folder !== undefined) {
    const isRoutes = [folder, ...(options?.member("dir")?.items() ?? []).map(({ text }) => text)].some((text) =>
      /routes\/?$/.test(text),
    );
    const shared = options?.member("options")?.member("prefix");
    if (isRoutes && options?.member("dirNameRoutePrefix")?.name === "false") setPart(call, FOLDERS, "");
    if (isRoutes) mountOn(parent, shared?.kind === "text" ? shared.text : "", LOADED_ROUTES, call);
  } else {
    const routes = plugin?.kind === "function" ? plugin : plugin?.member("default");
    if (routes?.kind === "function") mountOn(parent, prefix, parameterId(routes.id, 0), call);
  }
  return { ...parent, inner: { type: TYPE, id: parent.id, path: joinPaths(parent.path, prefix) } };
};

/** A file under `routes` is registered with its folders as its prefix. */
const autoload: Rule = (call) => {
  if (!dependsOn(call, /^(@fastify\/|fastify-)autoload$/)) return;
  const [plugin, own] = [ownExport(call, "default"), ownExport(call, "autoPrefix")];
  const written = (AUTOLOADED.exec(call.file.path)?.[1] ?? "").replace(/(?<![^/])_(?=\w)/g, ":");
  const folders = written && laterPart(FOLDERS, written.slice(0, -1));
  const prefix = own?.kind === "text" ? joinPaths(folders, own.text) : folders;
  if (plugin?.kind === "function")
    call.wire({ is: "mount", parent: LOADED_ROUTES, prefix, child: parameterId(plugin.id, 0) });
};

/** Both Fastify's and hapi's servers have it. */
const inject: Rule = (call) => {
  const url = call.option("url", "path") ?? call.value(0);
  const client = { type: "TestClient", id: call.id, path: "", details: { isToOwnApp: "yes" } };
  if (!url) return call.receiver && client;
  return call.receiver && (url !== call.value(0) || isRooted(url.text)) && call.receiver.name !== "TestBed"
    ? sendByOptions(call, client)
    : undefined;
};

export const fastify: Framework = {
  libraries: ["fastify"],
  imports: /fastify/,
  exports: { "() fastify Fastify": application(TYPE) },
  routers: TYPE,
  namedLike: { [TYPE]: /^(app|server|instance|f|api|child\w*|scope)$/ },
  recognise: ({ kind, name, id }) =>
    kind === "unknown" && name === "fastify" && id ? { type: TYPE, id, path: "" } : undefined,
  types: { [TYPE]: { [METHODS]: verbRoute(), route: routesByOptions, register, inject, withTypeProvider: passes() } },
  patterns: [[/^inject$/, inject]],
  files: [[AUTOLOADED, autoload]],
};

export const fastifyPlugin: Framework = {
  libraries: ["fastify-plugin"],
  exports: { "() fp fastifyPlugin": passes(0) },
};
