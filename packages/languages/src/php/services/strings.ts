// What builds a string, or reads one from the environment.
import { type Datum, type Framework, hole, joinPaths, type Rule, settingNamed } from "@vital/model";
import { fillFormat, passes, setting, textsIn } from "../../formulas/rules.ts";

const PLACEHOLDER = /%(?:(\d+)\$)?[\d.]*[sdufx]/g;

function formatted(template: Datum | undefined, values: Datum[]): string | undefined {
  return template?.kind === "text" ? fillFormat(template.text, PLACEHOLDER, values) : undefined;
}

const replace: Rule = (call) => {
  const [searches, replacements, subject] = [textsIn(call.value(0)), textsIn(call.value(1)), call.value(2)];
  if (subject?.kind !== "text") return undefined;
  return searches.reduce((text, search, index) => text.split(search).join(replacements[index] ?? "{}"), subject.text);
};

/** Only slashes matter, since an address has no spaces. */
const trim: Rule = (call) => {
  const [value, characters] = [call.value(0), call.value(1)];
  if (value?.kind !== "text" || !characters?.text.includes("/")) return value;
  const text = call.name === "rtrim" ? value.text : value.text.replace(/^\/+/, "");
  return call.name === "ltrim" ? text : text.replace(/(?<!\/)\/+$/, "");
};

/** The path of the route that has this name. */
const namedRoute: Rule = (call) => (call.value(0)?.kind === "text" ? `{@${call.value(0)?.text}}` : undefined);

/** Keeps the name of the folder that it starts from, as a hole. */
const inFolder: Rule = (call) => joinPaths(hole(call.name), call.value(-1)?.text ?? "");

export const strings: Framework = {
  isGlobal: true,
  isPure: true,
  exports: {
    "trim rtrim ltrim": trim,
    "strval urlencode rawurlencode strtolower strtoupper realpath": passes(0),
    sprintf: (call) => formatted(call.value(0), call.values().slice(1)),
    vsprintf: (call) => formatted(call.value(0), call.value(1)?.items() ?? []),
    "implode join": (call) =>
      call.value(1)?.kind === "list" ? textsIn(call.value(1)).join(call.value(0)?.text) : undefined,
    str_replace: replace,
    "env getenv config Config.get": setting(),
    "route URL.route URL.signedRoute URL.temporarySignedRoute": namedRoute,
    "url secure_url URL.to": (call) => call.value(0)?.text.replace(/^(?=[\w-]+(\/|$))/, "/"),
    "base_path app_path module_path": inFolder,
    dirname: (call) => call.value(0)?.text.concat("/..".repeat(Math.min(Number(call.value(1)?.text) || 1, 9))),
  },
  methods: { generateUrl: namedRoute, getParameter: setting() },
  namedLike: { environment: /^_(ENV|SERVER)$/, UrlGenerator: /urlGenerator$|^routeParser$/i },
  types: {
    UrlGenerator: { "generate urlFor": namedRoute },
    environment: { ".": ({ name }) => settingNamed(name) },
    // A case of an enum has its text as its `value`.
    text: { ".": ({ name, receiver }) => (name === "value" ? receiver : undefined) },
  },
};
