// The environment, and the objects and modules that hold an application's settings.
import { type Datum, type Framework, type Handle, type Rule, type RuleCall, settingNamed } from "@vital/model";
import { makes, passes, setting } from "../../formulas/rules.ts";
import { ADDRESS_PART } from "../../formulas/words.ts";
import { rootPatterns } from "./django.ts";

const CONSTANT = /^[A-Z][A-Z\d_]+$/;
const SECRET = /SECRET|TOKEN|PASS|WEBHOOK|(?<!ROUTING_)KEY/;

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

/** `getattr(settings, "NAME", default)` */
export const settingByAttribute: Rule = (call) => {
  const [owner, name] = [call.value(0), call.value(1)];
  const isSetting = owner && recognise(owner)?.type === "settings" && CONSTANT.test(name?.text ?? "");
  return isSetting ? setting(1, 2)(call) : undefined;
};

export const environment: Framework = {
  isPure: true,
  libraries: ["os", "decouple", "environ", "environs"],
  exports: { getenv: read, config: readConstant, Env: makes("settings") },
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

/** Only what may be an address is stored, and no URL that has a password. */
function wireSetting(call: RuleCall, name: string, value: Datum | undefined): void {
  if (value?.kind !== "text" || !CONSTANT.test(name) || SECRET.test(name) || /^$|@/.test(value.text)) return;
  if (ADDRESS_PART.test(name) || /https?:\/\//.test(value.text)) call.wire({ is: "setting", name, value: value.text });
}

/** Django's `settings` and Flask's `config` give the constants of such a module. */
export const settingsModules: Framework = {
  paths: /(^|\/)(\w*(settings|config)\w*\.py|settings\/\w+\.py)$/,
  declarations: [
    [/^\s*ROOT_URLCONF\b/, rootPatterns],
    [/^\s*[A-Z][A-Z\d_]+\s*[:=]/, (call) => wireSetting(call, call.owner.name, call.owner.datum())],
  ],
};

function updates(call: RuleCall): void {
  if (call.receiver?.name !== "config") return;
  for (const [name, value] of [...(call.value(0)?.entries() ?? []), ...call.named()]) wireSetting(call, name, value);
}

/** Flask's `config` is also filled by code. */
export const assignedSettings: Framework = {
  methods: {
    __setitem__: (call) => wireSetting(call, call.value(0)?.text ?? "", call.value(1)),
    from_mapping: updates,
  },
  isGlobal: true,
  otherwise: (call) => (call.name === "update" ? updates(call) : undefined),
};
