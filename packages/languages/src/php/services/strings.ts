// What builds a string, or reads one from the environment.
import { type Datum, type Framework, type Rule, settingNamed } from "@vital/model";
import { passes, setting, textsIn } from "../../formulas/rules.ts";

const PLACEHOLDER = /%(?:(\d+)\$)?[\d.]*[sdufx]/g;

function formatted(template: Datum | undefined, values: Datum[]): string | undefined {
  if (template?.kind !== "text") return undefined;
  let next = 0;
  return template.text.replace(PLACEHOLDER, (_, place?: string) => values[place ? +place - 1 : next++]?.text ?? "{}");
}

const replace: Rule = (call) => {
  const [searches, replacements, subject] = [textsIn(call.value(0)), textsIn(call.value(1)), call.value(2)];
  if (subject?.kind !== "text") return undefined;
  return searches.reduce((text, search, index) => text.split(search).join(replacements[index] ?? "{}"), subject.text);
};

/** Symfony writes a variable as `%env(NAME)%`, and a parameter as `%name%`. */
const withSettings = (text: string): string =>
  text.replace(/%env\((?:\w+:)*(\w+)\)%|%([\w.]+)%/g, (_, variable?: string, parameter?: string) =>
    settingNamed(variable ?? parameter ?? ""),
  );

export const strings: Framework = {
  isGlobal: true,
  isPure: true,
  exports: {
    "trim rtrim ltrim strval urlencode rawurlencode strtolower strtoupper": passes(0),
    sprintf: (call) => formatted(call.value(0), call.values().slice(1)),
    vsprintf: (call) => formatted(call.value(0), call.value(1)?.items() ?? []),
    "implode join": (call) =>
      call.value(1)?.kind === "list" ? textsIn(call.value(1)).join(call.value(0)?.text) : undefined,
    str_replace: replace,
    "env getenv config Config.get": setting(),
    Autowire(call): string | undefined {
      const [name, value] = [call.value("env", "param"), call.value(0, "value")];
      return name ? settingNamed(name.text.replace(/^(\w+:)+/, "")) : value && withSettings(value.text);
    },
  },
  namedLike: { environment: /^_(ENV|SERVER)$/ },
  types: {
    environment: { ".": ({ name }) => settingNamed(name) },
    // A case of an enum has its text as its `value`.
    text: { ".": ({ name, receiver }) => (name === "value" ? receiver : undefined) },
  },
};
