// Proxies that are written as code: those of development servers, and middleware.
import { type Datum, type Framework, type Handle, joinPaths, type Rule, type RuleCall } from "@vital/model";
import { oneOrMore, textsIn } from "../../formulas/rules.ts";
import { ADDRESS_PART } from "../../formulas/words.ts";
import { literalStart } from "./patterns.ts";
import { configurationOf } from "./projects.ts";

const TOOL_CONFIG =
  /(^|\/)((vite|vue|webpack|rspack|rsbuild|craco|nuxt|next|quasar|astro)[\w.-]*\.config|webpack\.\w+|proxy\.conf(ig)?[\w.-]*)\.[cm]?[jt]s$/;

/** What a pattern of paths has before its first wildcard or parameter. */
const startOf = (pattern: string): string =>
  pattern.replace(/^~?\^|\\(?=\/)/g, "").replace(/\/?(\*|\(|\.\*|(?<=\/):(?!\d)).*/s, "");

const valueAt = (value: Datum | undefined, path: string): Datum | undefined =>
  path.split(".").reduce((owner, name) => (owner?.kind === "record" ? owner.member(name) : undefined), value);

/** Undefined if the options do not rewrite this path. */
function rewritten(path: string, options: Datum | undefined): string | undefined {
  const rule = ["rewrite", "pathRewrite", "proxyReqPathResolver"].map((name) => valueAt(options, name)).find(Boolean);
  if (rule?.kind === "function") {
    const result = rule.result({ ...rule, kind: "text", text: path, member: () => undefined });
    return result.kind === "text" ? result.text : undefined;
  }
  for (const [pattern, replacement] of rule?.entries() ?? []) {
    const start = literalStart(pattern)?.replace(/(?<=.)\/$/, "");
    if (start !== undefined && path.startsWith(start)) return joinPaths(replacement.text, path.slice(start.length));
  }
  return undefined;
}

function forward(call: RuleCall, pattern: string, options: Datum): void {
  const [prefix, target] = [startOf(pattern), options.kind === "record" ? options.member("target") : options];
  if (target && !prefix.startsWith("!"))
    call.wire({ is: "forward", prefix, url: joinPaths(target.text, rewritten(prefix, options) ?? prefix) });
}

function forwardTable(call: RuleCall, table: Datum | undefined): void {
  if (table?.kind === "text") forward(call, "", table);
  for (const [pattern, options] of table?.kind === "record" ? table.entries() : [])
    if (/^[\^/]/.test(pattern)) forward(call, pattern, options);
  for (const options of table?.kind === "list" ? table.items() : [])
    for (const pattern of textsIn(valueAt(options, "context"))) forward(call, pattern, options);
}

function forwardPatterns(call: RuleCall, from: string, to: Datum | undefined): void {
  if (to?.kind === "text") call.wire({ is: "forward", prefix: startOf(from), url: startOf(to.text) });
}

const inConfiguration: Rule = (call) => {
  const settings = configurationOf(call);
  for (const path of ["server.proxy", "devServer.proxy", "proxy", "vite.server.proxy"])
    forwardTable(call, valueAt(settings, path));
  if (/proxy\.conf/.test(call.file.path)) forwardTable(call, settings);
  for (const [from, to] of valueAt(settings, "nitro.devProxy")?.entries() ?? [])
    forwardPatterns(call, from, valueAt(to, "target") ?? to);
  for (const [from, rule] of valueAt(settings, "routeRules")?.entries() ?? [])
    forwardPatterns(call, from, valueAt(rule, "proxy.to") ?? valueAt(rule, "proxy"));
  const rewrites = valueAt(settings, "rewrites")?.result();
  const lists = rewrites?.kind === "record" ? rewrites.entries().map(([, list]) => list) : [rewrites];
  for (const rewrite of lists.flatMap(oneOrMore)) {
    const source = valueAt(rewrite, "source");
    if (source?.kind === "text") forwardPatterns(call, source.text, valueAt(rewrite, "destination"));
  }
  for (const table of ["runtimeConfig", "runtimeConfig.public"])
    for (const [name, value] of valueAt(settings, table)?.entries() ?? [])
      if (value.kind === "text" && ADDRESS_PART.test(name)) call.wire({ is: "setting", name, value: value.text });
  const base = valueAt(settings, "axios.baseURL") ?? valueAt(settings, "axios.prefix");
  if (base?.kind === "text") call.wire({ is: "base", client: "@axios", url: base.text });
};

/** Forwards what arrives under the path at which a proxy is used. */
export function forwardFrom(
  call: RuleCall,
  prefix: string,
  { path: target, held: [options] = [], details }: Handle,
): void {
  const path = rewritten(prefix, options);
  // Versions differ on whether they pass that path on, and only a way that leads to a route counts.
  const paths = path !== undefined ? [path] : details?.mayKeepPath ? [prefix, rewritten("/", options) ?? ""] : [""];
  for (const each of paths)
    if (prefix) call.wire({ is: "forward", prefix: startOf(prefix), url: joinPaths(target, startOf(each)) });
}

const middleware: Rule = (call) => {
  const [first, options] = [call.value(0), call.value(-1)];
  if (options?.kind !== "record") return undefined;
  const filter = call.value(1) ? first : options.member("pathFilter");
  for (const pattern of textsIn(filter)) forward(call, pattern, options);
  const details = { mayKeepPath: "yes" };
  return {
    type: filter ? "" : "Proxy",
    id: call.id,
    path: options.member("target")?.text ?? "",
    held: [options],
    details,
  };
};

export const proxies: Framework = {
  libraries: ["http-proxy-middleware"],
  exports: { "createProxyMiddleware legacyCreateProxyMiddleware ()": middleware },
  reads: TOOL_CONFIG,
  files: [[TOOL_CONFIG, inConfiguration]],
};

export const expressProxy: Framework = {
  libraries: ["express-http-proxy"],
  exports: {
    "()": (call) => ({
      type: "Proxy",
      id: call.id,
      path: (call.value(0)?.text ?? "").replace(/^(?![\w+]+:\/\/|\$?\{)/, "http://"),
    }),
  },
};
