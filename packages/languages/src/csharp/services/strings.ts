// What builds a string or a URI, or reads one from the environment or the configuration.
import { type Datum, type Framework, hole, joinPaths, type Rule, settingNamed, underBase } from "@vital/model";
import { oneOrMore, passes, setting } from "../../formulas/rules.ts";

const SECTION = /^\$\{([^:{}]*)\}$/;
const SAME_TEXT = /^(Value|AbsoluteUri|OriginalString|PathAndQuery|AbsolutePath|Uri)$/;

const OPTIONS = /(Options|Settings|Config|Configuration)$/;

const textsOf = (values: Datum[]): string[] => values.flatMap(oneOrMore).map(({ text }) => text);

const format: Rule = (call) => {
  // A culture may come first.
  const [template, ...values] = call.values().slice(/Culture$|Provider$/i.test(call.value(0)?.name ?? "") ? 1 : 0);
  const texts = textsOf(values);
  return template?.text.replace(/\{(\d+)(?:[,:][^{}]*)?\}/g, (_, index) => texts[Number(index)] ?? hole(""));
};

/** A key of the configuration, or of the section that the receiver is. */
function keyIn(receiver: Datum | undefined, key: string | undefined, otherwise?: string): string | undefined {
  const section = receiver?.kind === "text" ? SECTION.exec(receiver.text)?.[1] : "";
  if (section === undefined || !key || key.includes("{")) return undefined;
  return settingNamed(section ? `${section}:${key}` : key, otherwise);
}

const readKey: Rule = (call) => {
  const otherwise = call.value(1, "defaultValue");
  return keyIn(call.receiver, call.value(0, "key")?.text, otherwise?.kind === "text" ? otherwise.text : undefined);
};

/** A class of options is bound to the section that it names, or else that is named like it. */
const readOption: Rule = ({ name, receiver }) => {
  const own = receiver?.member(name);
  const isPlain =
    (own?.kind === "unknown" && /^(string|Uri|)$/i.test(own.type ?? "")) ||
    (own?.kind === "text" && !own.text.includes("{"));
  if (!receiver?.type || !own || !isPlain) return undefined;
  const stated = ["SectionName", "Section", "Position"].map((key) => receiver.member(key));
  const section = stated.find((key) => key?.kind === "text")?.text;
  const short = settingNamed(receiver.type.replace(OPTIONS, ":").replace(/^App:|^:/, "") + name);
  return settingNamed(`${section ?? receiver.type}:${name}`, own.kind === "text" ? own.text : short);
};

/** A `UriBuilder` is often assigned its path after it is made. */
function withPath(url: Datum | undefined): Datum | string | undefined {
  const path = url?.member("Path");
  if (path?.kind !== "text") return url;
  return joinPaths(/^\w+:\/\/[^/]*|^\$?\{[^/]*\}/.exec(url?.text ?? "")?.[0] ?? "", path.text);
}

const READERS = "GetValue GetSection GetRequiredSection GetRequiredValue";

export const strings: Framework = {
  isGlobal: true,
  isPure: true,
  exports: {
    "string.Format String.Format": format,
    "string.Concat String.Concat": (call) => textsOf(call.values()).join(""),
    "string.Join String.Join": (call) => textsOf(call.values().slice(1)).join(call.value(0)?.text ?? ""),
    "Path.Combine Url.Combine": (call) => joinPaths(...textsOf(call.values())),
    "Uri.EscapeDataString Uri.EscapeUriString WebUtility.UrlEncode HttpUtility.UrlEncode Convert.ToString": passes(0),
    "QueryHelpers.AddQueryString FormattableString.Invariant PathString": passes(0),
    Uri(call): string | undefined {
      const [first, second] = call.values();
      const isRelative = second && !/^(Relative|Absolute|RelativeOrAbsolute)$/.test(second.name);
      return isRelative ? underBase(first?.text ?? "", second.text) : first?.text;
    },
    UriBuilder: (call) => joinPaths(call.value(0)?.text ?? hole("host"), call.value("Path")?.text ?? ""),
    StringBuilder: (call) => (/^\d*$/.test(call.value(0)?.text ?? "") ? "" : call.value(0)?.text),
    "Environment.GetEnvironmentVariable": setting(0, []),
  },
  methods: { "ToString TrimEnd TrimStart": passes() },
  namedLike: { IConfiguration: /^_?configuration$/i },
  recognise: ({ kind, type = "", id }) =>
    kind === "instance" && OPTIONS.test(type) ? { type: "<options>", id, path: "" } : undefined,
  types: {
    "<options>": { ".": readOption },
    "IConfiguration IConfigurationRoot IConfigurationSection IConfigurationManager ConfigurationManager": {
      ".": ({ name, receiver }) => keyIn(receiver, name),
      [READERS]: readKey,
      GetConnectionString: (call) => keyIn(call.receiver, `ConnectionStrings:${call.value(0)?.text}`),
    },
    text: {
      ToString: ({ receiver }) => withPath(receiver),
      "Trim TrimEnd TrimStart ToLower ToLowerInvariant Get": passes(),
      Append: (call) => `${call.receiver?.text}${call.value(0)?.text ?? ""}`,
      AppendFormat: (call) => `${call.receiver?.text}${format(call) ?? ""}`,
      Replace(call): string | undefined {
        const [old, replacement] = textsOf(call.values());
        return old && replacement !== undefined ? call.receiver?.text.replaceAll(old, () => replacement) : undefined;
      },
      [READERS]: readKey,
      ".": ({ name, receiver }) => (SAME_TEXT.test(name) ? withPath(receiver) : keyIn(receiver, name)),
    },
    list: { "ToList ToArray": passes() },
  },
};
