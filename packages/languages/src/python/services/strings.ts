// What builds a string.
import { type Framework, hole, joinPaths, type Rule, underBase } from "@vital/model";
import { oneOrMore, passes, textsIn } from "../../formulas/rules.ts";

/** `%s`, `%05d` or `%(name)s`. An escape in a URL, such as `%2f`, is none. */
export const PERCENT_FIELD = /%(?:\((\w+)\))?(?:0\d)?[sdir]/g;
const BRACED_FIELD = /(?<![${])\{(\w*)([.[][^{}:!]*)?(?:[:!][^{}]*)?\}/g;

const format: Rule = (call) => {
  let next = 0;
  const filled = call.receiver?.text.replace(BRACED_FIELD, (_, name: string, part: string | undefined) => {
    const value = call.value(name === "" ? next++ : /^\d+$/.test(name) ? Number(name) : name);
    const meant = part ? value?.member(part.replace(/^[.[]|\]$/g, "")) : value;
    return meant?.text ?? hole(name);
  });
  return filled?.replace(/\{(\{\w*\})\}/g, "$1");
};

const percent: Rule = (call) => {
  const given = call.value(0);
  const values = [...oneOrMore(given)];
  return call.receiver?.text.replace(
    PERCENT_FIELD,
    (_, name: string | undefined) => (name ? given?.member(name) : values.shift())?.text ?? hole(name ?? ""),
  );
};

/** A path that starts with a slash replaces that of the base. */
const urljoin: Rule = (call) => {
  const [base = "", url = ""] = [call.value(0, "base")?.text, call.value(1, "url")?.text];
  const origin = url.startsWith("/") ? /^\w+:\/\/[^/]*/.exec(base)?.[0] : undefined;
  return underBase(origin ?? base, url);
};

/** Only the ends of the text are known to be its own, since a hole may hold anything. */
const strip =
  (start: boolean, end: boolean): Rule =>
  (call) => {
    const text = call.receiver?.text;
    if (call.value(0)?.text !== "/") return call.receiver;
    return text?.replace(start ? /^\/+/ : /^$/, "").replace(end ? /\/$/ : /^$/, "");
  };

const stripping = { strip: strip(true, true), lstrip: strip(true, false), rstrip: strip(false, true) };

export const strings: Framework = {
  isGlobal: true,
  isPure: true,
  libraries: ["urllib", "yarl", "typing", "six"],
  exports: {
    "str quote quote_plus parse.quote parse.quote_plus URL list tuple sorted": passes(0),
    cast: passes(1),
    "urljoin parse.urljoin": urljoin,
  },
  // What is not known keeps its name, and stays open to a caller.
  methods: { "strip lstrip rstrip removesuffix removeprefix lower upper": passes() },
  types: {
    text: {
      format,
      "%": percent,
      ...stripping,
      "lower upper encode removesuffix removeprefix": passes(),
      replace(call): string | undefined {
        const [text, old] = [call.receiver?.text, call.value(0)];
        // A placeholder gives way to its value. Anything else is taken to keep the address.
        return old?.kind === "text" && /^[{<:]\w/.test(old.text)
          ? text?.replaceAll(old.text, () => call.value(1)?.text ?? "")
          : text;
      },
      join: (call) => textsIn(call.value(0)).join(call.receiver?.text),
      // An enum's member.
      ".": ({ name, receiver }) => (name === "value" ? receiver : undefined),
    },
  },
};

export const pathJoins: Framework = {
  isPure: true,
  libraries: ["os", "posixpath"],
  exports: { join: (call) => joinPaths(...call.values().map(({ text }) => text)) },
};
