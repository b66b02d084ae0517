// What Symfony's YAML says: the prefixes of folders, parameters, and the base URLs of named clients.
import { type Configuration, type Framework, folderOf, followPath, settingNamed, type Wiring } from "@vital/model";
import { asTable, asText } from "../../projects/read-manifest.ts";

/** The router of all the routes in a file or a folder. */
export const routerOfPath = (path: string): string => `@symfony:${path}`;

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

function importsIn({ path, documents: [document] }: Configuration): Wiring[] {
  return Object.values(asTable(document)).flatMap((written): Wiring[] => {
    const { resource, prefix, name_prefix } = asTable(written);
    const target = (asText(resource) ?? asText(asTable(resource).path))?.replace(/\*.*/, "");
    const imported = target && !target.startsWith("@") ? followPath(folderOf(path), target) : undefined;
    if (imported === undefined) return [];
    const child = routerOfPath(imported);
    const prefixes = typeof prefix === "object" && prefix ? Object.values(prefix) : [prefix];
    return prefixes.map((each) => ({
      is: "mount",
      parent: routerOfPath(path),
      prefix: withSettings(asText(each) ?? ""),
      child,
      name: asText(name_prefix),
    }));
  });
}

function routesIn(file: Configuration): Wiring[] {
  const facts = importsIn(file);
  const own: Wiring = { is: "mount", parent: "@app", prefix: "", child: routerOfPath(file.path), isDefault: true };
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
