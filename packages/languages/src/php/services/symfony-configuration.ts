// What Symfony's YAML says: routes, the prefixes of folders, parameters, and the base URLs of named clients.
import { type Configuration, type Framework, folderOf, followPath, settingNamed, type Wiring } from "@vital/model";
import { asTable, asText } from "../../projects/read-manifest.ts";

/** The router of all the routes in a file or a folder. Those of a bundle are imported by its name. */
export const routerOfPath = (path: string): string => `@symfony:${path.replace(/^.*\/(?=\w+Bundle\/)/, "")}`;

/** A named client is injected as the parameter of its name. */
export const clientNamed = (name: string): string => `@symfony-client:${name.toLowerCase().replace(/[^a-z\d]/g, "")}`;

/** Symfony writes a variable as `%env(NAME)%`, and a parameter as `%name%`. */
export const withSettings = (text: string): string =>
  text.replace(/%env\((?:\w+:)*(\w+)\)%|%([\w.]+)%/g, (_, variable?: string, parameter?: string) =>
    settingNamed(variable ?? parameter ?? ""),
  );

/** A route's path, with the patterns and defaults of its parameters written in it. */
export function fitted(path: string, requirements: readonly (readonly [string, string])[], defaults: string[]): string {
  const isWide = (name: string): boolean =>
    requirements.some(([key, pattern]) => key === name && /^\.[*+]$/.test(pattern));
  return path
    .replace(/\.\{_format[^{}]*\}$/, "")
    .replace(/\{(\w+)\}(?=(.?))/g, (whole, name: string, next: string) =>
      isWide(name) ? `{*${name}}` : !next && defaults.includes(name) ? `{${name}?}` : whole,
    );
}

/** One name for `App\\Controller\\A::b` and for `src/Controller/A.php`'s method, whatever the root namespace is. */
export const actionNamed = (type: string, method: string): string =>
  `${/(?:\w+Bundle[/\\])?(?<=^|[/\\])Controller[/\\].*/.exec(type)?.[0] ?? type} ${method}`;

/** Older versions write `AppBundle:Admin/User:list`. */
function actionIn(written: string): string {
  const [, bundle, type, action] = /^(\w+Bundle):([\w/\\]+):(\w+)$/.exec(written) ?? [];
  if (bundle) return actionNamed(`${bundle}/Controller/${type}Controller`, `${action}Action`);
  const [name = "", method = "__invoke"] = written.split(/::?/);
  return actionNamed(name, method);
}

/** It may have one for each locale. */
const textsOf = (value: unknown): string[] =>
  (typeof value === "object" && value ? Object.values(value) : [value]).map((each) => withSettings(asText(each) ?? ""));

function imported(from: string, { resource, prefix, name_prefix }: Record<string, unknown>): Wiring[] {
  const target = (asText(resource) ?? asText(asTable(resource).path) ?? "").replace(/\*.*/, "");
  // Since version 7.4, this name stands for all the application's controllers.
  const relative =
    target === "routing.controllers" ? `${from.replace(/.*config\//, "").replace(/[^/]+/g, "..")}/src` : target;
  const path = target.startsWith("@") ? followPath("", target.slice(1)) : followPath(folderOf(from), relative);
  if (path === undefined) return [];
  const mount = {
    is: "mount",
    parent: routerOfPath(from),
    child: routerOfPath(path),
    name: asText(name_prefix),
  } as const;
  return textsOf(prefix).map((each) => ({ ...mount, prefix: each }));
}

function stated(file: string, name: string, route: Record<string, unknown>): Wiring[] {
  const [defaults, requirements] = [asTable(route.defaults), asTable(route.requirements)];
  const [controller, written] = [asText(route.controller ?? defaults._controller), route.path ?? route.pattern];
  if (!controller || written === undefined) return [];
  const methods = textsOf(route.methods ?? requirements._method).flatMap((each) => each.toUpperCase().split("|"));
  const patterns = Object.entries(requirements).map(([key, pattern]) => [key, String(pattern)] as const);
  const operation = {
    is: "operation",
    name: actionIn(controller),
    route: { router: routerOfPath(file), name },
  } as const;
  return textsOf(written).flatMap((path) =>
    methods.map((method) => ({ ...operation, method, path: fitted(path, patterns, Object.keys(defaults)) })),
  );
}

function routesIn({ path, documents: [document] }: Configuration): Wiring[] {
  const facts = Object.entries(asTable(document)).flatMap(([name, written]) =>
    asTable(written).resource ? imported(path, asTable(written)) : stated(path, name, asTable(written)),
  );
  const own: Wiring = { is: "mount", parent: "@app", prefix: "", child: routerOfPath(path), isDefault: true };
  return facts.length > 0 ? [own, ...facts] : [];
}

function settingsIn({ documents: [document] }: Configuration): Wiring[] {
  const { parameters, framework } = asTable(document);
  const clients = Object.entries(asTable(asTable(asTable(framework).http_client).scoped_clients));
  return [
    ...Object.entries(asTable(parameters)).flatMap(([name, value]): Wiring[] =>
      typeof value === "string" && /^(%env|https?:)/.test(value)
        ? [{ is: "setting", name, value: withSettings(value) }]
        : [],
    ),
    ...clients.flatMap(([name, options]): Wiring[] => {
      const url = asText(asTable(options).base_uri);
      return url ? [{ is: "base", client: clientNamed(name), url: withSettings(url) }] : [];
    }),
  ];
}

export const symfonyConfiguration: Framework = {
  configurations: [
    { paths: /(^|\/)config\/(.*\/)?rout(es|ing)\w*(\/.*)?\.ya?ml$/, read: routesIn },
    { paths: /(^|\/)config\/(services|packages\/(framework|http_client))\.ya?ml$/, read: settingsIn },
  ],
};
