// The environment, and the objects and modules that hold an application's settings.
import { type Datum, type Framework, type Handle, type Rule, settingNamed } from "@vital/model";
import { passes, setting } from "../../formulas/rules.ts";
import { ADDRESS_PART } from "../../formulas/words.ts";
import { rootPatterns } from "./django.ts";

const CONSTANT = /^[A-Z][A-Z\d_]+$/;

const read = setting([0, "key", "var", "option"]);
const readConstant: Rule = (call) => (CONSTANT.test(call.value(0)?.text ?? "") ? read(call) : undefined);

/** The environment overrides each field of pydantic's settings. */
const readField: Rule = ({ name, receiver }) => {
  const value = receiver?.member(name);
  if (value?.kind === "text") return value.text.includes("${") ? value : settingNamed(name, value.text);
  const isAddress = ADDRESS_PART.test(name) && (!value || value.kind === "unknown");
  return isAddress ? settingNamed(name) : undefined;
};

function recognise({ kind, name, id, type = "", object }: Datum): Handle | undefined {
  if (kind === "unknown") {
    if (name === "environ") return { type: "environ", id, path: "" };
    return /^(settings|config|env)$/.test(name) ? { type: "settings", id, path: "" } : undefined;
  }
  const isModel = /Settings|Config/.test(type) && object?.ancestors().some((base) => base.name === "BaseSettings");
  return isModel ? { type: "settings-model", id, path: "" } : undefined;
}

export const environment: Framework = {
  isPure: true,
  libraries: ["os", "decouple"],
  exports: { getenv: read, config: readConstant },
  recognise,
  types: {
    environ: { "get setdefault pop": read, ".": ({ name }) => settingNamed(name) },
    settings: {
      "get str url ()": readConstant,
      ".": ({ name }) => (CONSTANT.test(name) ? settingNamed(name) : undefined),
    },
    "settings-model": { ".": readField },
  },
};

export const pydantic: Framework = {
  isPure: true,
  libraries: ["pydantic", "dataclasses"],
  exports: { "Field field": passes([0, "default"]), "AnyUrl AnyHttpUrl HttpUrl": passes(0) },
};

/** `getattr(settings, "NAME", default)` */
export const attributes: Framework = {
  isGlobal: true,
  isPure: true,
  exports: {
    getattr(call): ReturnType<Rule> {
      const [owner, name] = [call.value(0), call.value(1)];
      if (!owner || name?.kind !== "text") return undefined;
      const isSetting = recognise(owner)?.type === "settings" && CONSTANT.test(name.text);
      return isSetting ? setting(1, 2)(call) : owner.member(name.text);
    },
  },
};

/** Django's `settings` and Flask's `config` give the constants of such a module. A URL with a password is left out. */
const declaresSetting: Rule = ({ owner, wire }) => {
  const value = owner.datum();
  if (value.kind === "text" && value.text !== "" && !value.text.includes("@"))
    wire({ is: "setting", name: owner.name, value: value.text });
};

export const settingsModules: Framework = {
  paths: /(^|\/)(\w*(settings|config)\w*\.py|settings\/\w+\.py)$/,
  declarations: [
    [/^\s*ROOT_URLCONF\b/, rootPatterns],
    [
      /^\s*(?!\w*(SECRET|KEY|TOKEN|PASS))(\w+_)?(UR[LI]|ENDPOINT|HOST|PREFIX|BASE|TOPIC|QUEUE|EXCHANGE|CHANNEL|API)(_\w+)?\s*[:=]/,
      declaresSetting,
    ],
  ],
};
