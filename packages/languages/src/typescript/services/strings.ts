// What builds a string, or reads one from the environment.
import { type Datum, type Framework, type Handle, joinPaths, type Rule, settingNamed, underBase } from "@vital/model";
import { makes, passes, setting, textsIn } from "../../formulas/rules.ts";
import { isRooted } from "../../formulas/words.ts";
import { literalStart } from "./patterns.ts";

const ORIGIN = /^(?:[\w+]+|\{[^{}/]*\}):\/\/[^/]*/;
const BUILDER = /url|uri|path|route|endpoint|query|interpolate/i;
/** A page's own host is no base. */
const OWN_HOST: Readonly<Record<string, string>> = {
  origin: "",
  protocol: "http:",
  host: "localhost",
  hostname: "localhost",
};
const PLACEHOLDER = /^(\{\{?[^{}]*\}\}?|:\w+|\[\w+\]|<\w+>)$/;

/** The text of a string, or of a `URL` whose path may have been assigned since it was made. */
export function urlText(url: Datum): string {
  // A function that cannot be followed is taken to add a base, a query or values to the path that it is given.
  const [given] = url.kind === "unknown" && BUILDER.test(url.name) ? url.items() : [];
  if (given?.kind === "text" && isRooted(given.text))
    return given.text.startsWith("/") ? `{}${given.text}` : given.text;
  const path = url.kind === "text" ? url.member("pathname") : undefined;
  return path?.kind === "text" ? joinPaths(ORIGIN.exec(url.text)?.[0] ?? url.text, path.text) : url.text;
}

const makeUrl: Rule = (call) => {
  const [path = "", given] = [call.value(0)?.text, call.value(1)];
  const base = !given || given.text === "{href}" ? "" : given.text;
  return underBase(path.startsWith("/") ? (ORIGIN.exec(base)?.[0] ?? base) : base, path);
};

const replace: Rule = (call) => {
  const [{ receiver }, from, to] = [call, call.value(0), call.value(1)];
  if (receiver?.kind !== "text" || from?.kind !== "text" || !to) return receiver;
  const { text } = receiver;
  // A placeholder is as good a hole as the value that fills it.
  if (PLACEHOLDER.test(from.text) && to.text.includes("{"))
    return text.replace(from.text, `{${from.text.replace(/\W/g, "")}}`);
  if (!from.text.startsWith("~")) return text.replace(from.text, () => to.text);
  const start = literalStart(from.text);
  const isFound = start && (from.text.startsWith("~^") ? text.startsWith(start) : start !== "/");
  return isFound && to.kind === "text" ? text.replace(start, () => to.text) : receiver;
};

const partOfUrl: Rule = ({ name, receiver }) => {
  if (!receiver) return undefined;
  const url = urlText(receiver);
  switch (name) {
    case "href":
    case "value":
      return url;
    case "pathname":
      return url.replace(ORIGIN, "");
    case "origin":
      return ORIGIN.exec(url)?.[0] ?? url;
    case "search":
      return "?";
    default:
      return undefined;
  }
};

const format: Rule = (call) => {
  const [template, ...values] = call.values();
  return template?.kind === "text" && template.text.includes("%")
    ? template.text.replace(/%[sdi]/g, () => values.shift()?.text ?? "{}")
    : undefined;
};

const joinsPaths: Rule = (call) => joinPaths(...call.values().flatMap(textsIn));

export const strings: Framework = {
  isGlobal: true,
  isPure: true,
  libraries: ["url", "node:url", "path", "node:path", "util", "node:util", "sprintf-js", "ufo", "vue", "@angular/core"],
  exports: {
    "encodeURIComponent encodeURI String Object.freeze Object.seal ref shallowRef unref toValue withQuery": passes(0),
    computed: (call) => call.value(0)?.result(),
    URL: makeUrl,
    "util.format format sprintf": format,
    "path.join posix.join joinURL": joinsPaths,
    "Object.values": (call) => {
      const record = call.value(0);
      return record?.kind === "record"
        ? { ...record, kind: "list", items: () => record.entries().map(([, value]) => value) }
        : undefined;
    },
    "Cypress.env": setting(),
    useRuntimeConfig: makes("RuntimeConfig"),
  },
  namedLike: { ConfigService: /^_?config(uration)?(Service)?$/ },
  recognise({ kind, name, id }): Handle | undefined {
    const type =
      kind !== "unknown"
        ? undefined
        : name === "env" || name === "__ENV"
          ? "environment"
          : name === "location"
            ? name
            : undefined;
    return type && { type, id, path: "" };
  },
  methods: {
    "toString trim trimEnd toLowerCase toUpperCase bind": passes(),
    "replace replaceAll": replace,
    stringifyUrl: (call) => call.option("url"),
    concat: (call) =>
      call.receiver?.kind === "text" ? [call.receiver, ...call.values()].map(({ text }) => text).join("") : undefined,
  },
  types: {
    environment: { ".": ({ name }) => settingNamed(name), get: setting() },
    RuntimeConfig: { ".": ({ name, receiver }) => (name === "public" ? receiver : settingNamed(name)) },
    ConfigService: { "get getOrThrow": setting() },
    location: { ".": ({ name }) => (Object.hasOwn(OWN_HOST, name) ? OWN_HOST[name] : undefined) },
    text: { ".": partOfUrl },
    list: {
      filter: passes(),
      join: (call) => textsIn(call.receiver).join(call.value(0)?.text ?? ","),
    },
  },
};

export const pathJoiners: Framework = {
  isPure: true,
  libraries: ["url-join", "proper-url-join", "urlcat"],
  exports: { "()": joinsPaths },
};
