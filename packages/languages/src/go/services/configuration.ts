// A `Config` struct that is filled from a file, as viper and its like do. A field's path is the name of its setting.
import { type Datum, type Framework, type Handle, type Rule, settingNamed, type Wiring } from "@vital/model";
import { ADDRESS_PART } from "../../formulas/words.ts";

const SECTION = "<configuration>";
const ROOT_TYPE = /^(App|Service)?(Config|Configuration|Settings)$/;
/** A lone word, such as `Topic`, means something else in each service. */
const SEVERAL_WORDS = /\.|[a-z][A-Z]/;

const section = (key: string): Handle => ({ type: SECTION, id: "", path: "", details: { key } });

const reads: Rule = ({ name, receiver }): Datum | string | undefined => {
  const [own, outer] = [receiver?.member(name), receiver?.handle?.details?.key];
  const key = outer ? `${outer}.${name}` : name;
  if (own?.kind === "instance" && !own.handle) return { ...own, handle: section(key) };
  const isUnset = own?.kind === "unknown" && own.type === "string";
  return isUnset && ADDRESS_PART.test(key) && SEVERAL_WORDS.test(key) ? settingNamed(key) : undefined;
};

export const configuration: Framework = {
  isPure: true,
  recognise: ({ kind, type = "" }) => (kind === "instance" && ROOT_TYPE.test(type) ? section("") : undefined),
  types: { [SECTION]: { ".": reads } },
  configurations: [
    {
      paths: /(^|\/)config([.-]\w+)?\.(ya?ml|toml)$/,
      text: ADDRESS_PART,
      read: (file) =>
        file
          .values()
          .filter(([name, value]) => ADDRESS_PART.test(name) && !/\.\d/.test(name) && !/^(\d*|true|false)$/.test(value))
          .map(([name, value]): Wiring => ({ is: "setting", name, value })),
    },
  ],
};
