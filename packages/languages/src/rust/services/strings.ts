// What builds a string or a URL, or reads one from the environment. `syntax.ts` has the macros and the conversions.
import { type Framework, joinPaths, type Rule, underBase } from "@vital/model";
import { passes, setting, textsIn } from "../../formulas/rules.ts";

const joinsUrl: Rule = (call) => underBase(call.receiver?.text ?? "", call.value(0)?.text ?? "");

const replaces: Rule = (call) => {
  const [{ receiver }, old, replacement] = [call, call.value(0), call.value(1)];
  return old?.kind === "text" && /^[:<$]/.test(old.text) && replacement
    ? receiver?.text.replaceAll(old.text, () => replacement.text)
    : receiver;
};

export const strings: Framework = {
  libraries: ["url", "dotenv", "dotenvy", "urlencoding"],
  isGlobal: true,
  isPure: true,
  exports: {
    "env.var env.var_os var": setting(0, []),
    "Url.parse Url.from_str Url.parse_with_params Uri.from_static Uri.from_str Uri.try_from urlencoding.encode":
      passes(0),
    "String.new": () => "",
  },
  namedLike: { Url: /(url|uri|base|endpoint)$/i },
  methods: { path_segments_mut: ({ receiver }) => ({ type: "<segments>", id: "", path: receiver?.text ?? "" }) },
  types: {
    "<segments>": {
      "push extend": (call) => ({ ...call.self(), path: joinPaths(call.self().path, ...textsIn(call.value(0))) }),
    },
    Url: { join: joinsUrl },
    text: {
      join: joinsUrl,
      "trim_end_matches trim_start_matches trim_matches to_lowercase": passes(),
      "replace replacen": replaces,
    },
    list: {
      join: (call) => textsIn(call.receiver).join(call.value(0)?.text ?? ""),
    },
  },
};
