// What builds a string, or reads one from the environment.
import { type Datum, type Framework, joinPaths, type Rule, settingNamed, underBase } from "@vital/model";
import { makes, passes, setting, textsIn } from "../../formulas/rules.ts";
import { literalStart } from "./patterns.ts";

const ORIGIN = /^(?:[\w+]+|\{[^{}/]*\}):\/\/[^/]*/;
const PLACEHOLDER = /^(\{\{?[^{}]*\}\}?|:\w+|\[\w+\]|<\w+>)$/;

/** The text of a string, or of a `URL` whose path may have been assigned since it was made. */
export function urlText(url: Datum): string {
  const path = url.kind === "text" ? url.member("pathname") : undefined;
  return path?.kind === "text" ? joinPaths(ORIGIN.exec(url.text)?.[0] ?? url.text, path.text) : url.text;
}

const makeUrl: Rule = (call) => {
  const [path = "", base = ""] = [call.value(0)?.text, call.value(1)?.text];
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
  recognise: ({ kind, name, id }) =>
    kind === "unknown" && (name === "env" || name === "__ENV") ? { type: "environment", id, path: "" } : undefined,
  methods: {
    "toString trim trimEnd toLowerCase toUpperCase bind": passes(),
    "replace replaceAll": replace,
    concat: (call) =>
      call.receiver?.kind === "text" ? [call.receiver, ...call.values()].map(({ text }) => text).join("") : undefined,
  },
  types: {
    environment: { ".": ({ name }) => settingNamed(name), get: setting() },
    RuntimeConfig: { ".": ({ name, receiver }) => (name === "public" ? receiver : settingNamed(name)) },
    ConfigService: { "get getOrThrow": setting() },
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
