// A configuration file as plain data. One that cannot be parsed says nothing.
import type { Setting } from "@vital/model";
import { REDACTED } from "@vital/text";
import { readJson, readToml } from "../../projects/read-manifest.ts";

const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?([\w.[\]-]+)[ \t]*[=:][ \t]*(?:"(.*)"|'(.*)'|(\S*))/gm;
const LONGEST_VALUE = 300;
const DEEPEST = 16;

export async function documentsOf(text: string, path: string): Promise<unknown[]> {
  if (/\.json[c5]?$/.test(path)) return [readJson(text)];
  if (path.endsWith(".toml")) return [readToml(text)];
  if (!/\.ya?ml$/.test(path)) return [Object.fromEntries(assignmentsIn(text))];
  const { default: yaml } = await import("yaml");
  // Checking that keys are unique takes quadratic time.
  return yaml.parseAllDocuments(text, { logLevel: "silent", merge: true, uniqueKeys: false }).flatMap((document) => {
    try {
      return [document.toJS()];
    } catch {
      return [];
    }
  });
}

const assignmentsIn = (text: string): [string, string][] =>
  [...text.matchAll(ASSIGNMENT)].map(([, name = "", ...values]) => [name, values.find(Boolean) ?? ""]);

/** Each value under its whole key, such as `routes.0.uri`. */
export function valuesIn(data: unknown, key = "", above: readonly unknown[] = []): [key: string, value: string][] {
  if (data === null || data === undefined || above.length > DEEPEST || above.includes(data)) return [];
  if (typeof data !== "object") return [[key.replace(/\[(\d+)\]/g, ".$1"), String(data)]];
  return Object.entries(data).flatMap(([name, value]) =>
    valuesIn(value, key ? `${key}.${name}` : name, [...above, data]),
  );
}

/** Only what may be an address or a topic. An empty value is one that is yet to be filled in. */
export const asSettings = (values: readonly (readonly [string, string])[], service?: string): Setting[] =>
  values
    .filter(
      ([, value]) =>
        value.length <= LONGEST_VALUE &&
        !value.includes(REDACTED) &&
        /^\S+$/.test(value) &&
        !/^(true|false)$/i.test(value),
    )
    .map(([name, value]) => ({
      is: "setting",
      name,
      value: value.replace(/\$(?:(\w+)|\((\w+)\))/g, "$${$1$2}"),
      service,
    }));
