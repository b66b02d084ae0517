// What builds a string or a URL, or reads one from the environment.
import { type Datum, type Framework, type Handle, joinPaths, type Rule, underBase } from "@vital/model";
import { passes, setting, textsIn } from "../../formulas/rules.ts";

const VERB = /%[-+# 0-9.]*(?:\[(\d+)\])?([a-zA-Z%])/g;

/** The parts of a format, with values in the place of its verbs. */
export function formatted<T>(format: string, values: readonly T[]): (string | T)[] {
  const parts: (string | T)[] = [];
  let [done, next] = [0, 0];
  for (const { 0: whole, 1: place, 2: verb, index } of format.matchAll(VERB)) {
    if (place) next = Number(place) - 1;
    parts.push(format.slice(done, index), verb === "%" ? "%" : (values[next++] ?? "{}"));
    done = index + whole.length;
  }
  return [...parts, format.slice(done)];
}

const textsOf = (values: Datum[]): string[] => values.map(({ text }) => text);

const toUrl = (path: string): Handle => ({ type: "URL", id: "", path });

const ORIGIN = /^([\w+]*:\/\/[^/]*|(?:\$?\{[^/]*\})*)(.*)$/s;

const partsOf = (url: string): string[] => ORIGIN.exec(url)?.slice(1) ?? [];

/** A URL's path is often assigned after it is parsed. */
function whole(url: Datum | undefined): string {
  const [text, path] = [url?.text ?? "", url?.member("Path")];
  return path?.kind === "text" ? joinPaths(partsOf(text)[0] ?? "", path.text) : text;
}

const fromFields: Rule = (call) => {
  const [host, path] = [call.value("Host")?.text, call.value("Path")?.text ?? ""];
  return toUrl(host === undefined ? path : joinPaths(/^\$?\{/.test(host) ? host : `http://${host}`, path));
};

/** Code that fills a template in replaces a placeholder by a value. A hole stays one. */
const replaces: Rule = (call) => {
  const [text, old, replacement] = call.values();
  return text?.kind === "text" && old?.kind === "text" && old.text && replacement && !old.text.startsWith("{")
    ? text.text.replaceAll(old.text, () => replacement.text)
    : text;
};

const trims =
  (cut: (text: string, part: string) => string): Rule =>
  (call) => {
    const [text, part] = call.values();
    return text?.kind === "text" && part?.kind === "text" && part.text ? cut(text.text, part.text) : text;
  };

const withoutStart = (text: string, part: string): string => (text.startsWith(part) ? text.slice(part.length) : text);
const withoutEnd = (text: string, part: string): string => (text.endsWith(part) ? text.slice(0, -part.length) : text);

const fromEnvironment: Rule = (call) => {
  const isNamed = /^[A-Z][A-Z\d_]+$/.test(call.value(0)?.text ?? "");
  return isNamed ? setting(0, 1)(call) : undefined;
};

export const strings: Framework = {
  libraries: ["fmt", "os", "path", "strings", "net/url", "cmp", "flag", "github.com/spf13/viper"],
  isPure: true,
  exports: {
    Sprintf(call): string | undefined {
      const [format, ...values] = call.values();
      return format?.kind === "text" ? formatted(format.text, textsOf(values)).join("") : format?.text;
    },
    Sprint: (call) => textsOf(call.values()).join(""),
    "Join JoinPath"(call): string | undefined {
      const [first, separator] = call.values();
      if (first?.kind === "list") return textsIn(first).join(separator?.text ?? "");
      return joinPaths(...textsOf(call.values()));
    },
    "TrimSuffix TrimRight": trims(withoutEnd),
    "TrimPrefix TrimLeft": trims(withoutStart),
    "Replace ReplaceAll": replaces,
    "Trim TrimSpace ToLower ToUpper Clean PathEscape QueryEscape": passes(0),
    Or: (call) => call.values().findLast(({ kind, text }) => kind === "text" && text) ?? call.value(0),
    "Getenv LookupEnv GetString": setting(0, []),
    // A flag, by its default.
    String: (call) => (call.value(1)?.text ? call.value(1) : undefined),
    "Parse ParseRequestURI": (call) => call.value(0) && toUrl(call.value(0)?.text ?? ""),
    URL: fromFields,
  },
  types: {
    URL: {
      "String RequestURI": ({ receiver }) => whole(receiver),
      "Parse ResolveReference": (call) => toUrl(underBase(whole(call.receiver), whole(call.value(0)))),
      JoinPath: (call) => toUrl(joinPaths(whole(call.receiver), ...textsOf(call.values()))),
      "."({ name, receiver }): Datum | string | undefined {
        if (name !== "Path") return undefined;
        const own = receiver?.member(name);
        return own?.kind === "text" ? own : partsOf(receiver?.text ?? "")[1];
      },
    },
    text: { String: passes() },
    Viper: { GetString: setting(0, []) },
  },
};

/** Most programs have a function of their own for a variable with a default. */
export const environment: Framework = {
  isGlobal: true,
  isPure: true,
  patterns: [[/^(must|get|lookup|read)*env(var|string|or|with|default|fallback)*$/i, fromEnvironment]],
};
