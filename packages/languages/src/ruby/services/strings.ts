// What builds a string, or reads one from the environment.
import { type Datum, type Framework, joinPaths, type Rule, settingNamed, underBase } from "@vital/model";
import { passes, setting, textsIn } from "../../formulas/rules.ts";

const PLACEHOLDER = /%(?:\{(\w+)\}|<(\w+)>[\d.]*[a-z]|[\d.]*[sdif])/g;

/** A parsed URI may have been given a path since. */
export const urlOf = (value: Datum): string =>
  joinPaths(value.text, (value.kind === "text" && value.member("path")?.text) || "");

const format: Rule = (call) => {
  const [template, ...values] = call.values();
  if (template?.kind !== "text") return undefined;
  return template.text.replace(
    PLACEHOLDER,
    (_, braced?: string, angled?: string) =>
      (braced || angled ? call.option(braced ?? angled ?? "") : values.shift())?.text ?? "{}",
  );
};

const build: Rule = (call) => {
  const [host, port, path] = ["host", "port", "path"].map((name) => call.option(name)?.text);
  return joinPaths(`http://${host ?? "{host}"}${port ? `:${port}` : ""}`, path ?? "");
};

const withoutEnd = (text: string, end: string): string =>
  end && text.endsWith(end) ? text.slice(0, -end.length) : text;

/** What a regular expression removes from an address is nearly always a slash, which matching ignores. */
const replace: Rule = (call) => {
  const [text = "", pattern, replacement = ""] = [call.receiver?.text, call.value(0), call.value(1)?.text];
  if (pattern?.kind !== "text") return /^\/?$/.test(replacement) ? text : undefined;
  if (call.name === "delete_prefix") return text.startsWith(pattern.text) ? text.slice(pattern.text.length) : text;
  return text[call.name === "sub" ? "replace" : "replaceAll"](pattern.text, () => replacement);
};

const readSetting = setting(0, 1);

export const strings: Framework = {
  isGlobal: true,
  isPure: true,
  exports: {
    "URI URI.parse Addressable::URI.parse URI.escape URI.encode CGI.escape URI.encode_www_form_component String":
      passes(0),
    "URI.join Addressable::URI.join": (call) => call.values().reduce((base, { text }) => underBase(base, text), ""),
    "File.join": (call) => joinPaths(...call.values().map(({ text }) => text)),
    "URI::HTTP.build URI::HTTPS.build": build,
    "format sprintf": format,
  },
  // These keep a parameter open to its caller.
  methods: { "to_s to_sym freeze": passes() },
  namedLike: { environment: /^ENV$/ },
  types: {
    environment: {
      ".": ({ name }) => settingNamed(name),
      fetch(call): ReturnType<Rule> {
        const [name, otherwise] = [call.value(0), call.value(1)];
        const given = otherwise?.kind === "function" ? otherwise.result() : undefined;
        return name && given?.kind === "text" ? settingNamed(name.text, given.text) : readSetting(call);
      },
    },
    text: {
      "dup strip presence upcase downcase normalize": passes(),
      "chomp delete_suffix": (call) => withoutEnd(call.receiver?.text ?? "", call.value(0)?.text ?? ""),
      "sub gsub delete_prefix": replace,
      "to_s path request_uri": ({ receiver }) => receiver && urlOf(receiver),
      "host hostname": ({ receiver }) => /^\w+:\/\/([^/:]+)/.exec(receiver?.text ?? "")?.[1],
    },
    list: {
      "freeze compact flatten uniq to_a": passes(),
      join: (call) => textsIn(call.receiver).join(call.value(0)?.text ?? ""),
    },
  },
};
