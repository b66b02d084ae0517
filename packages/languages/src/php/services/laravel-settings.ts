// The arrays that Laravel's `config/*.php` return, which `config("file.key")` reads.
import { baseName, type Datum, type Framework, type RuleCall } from "@vital/model";
import { ADDRESS, ADDRESS_PART } from "../../formulas/words.ts";

/** The framework's own files say nothing of other services. */
export const SETTINGS_FILE =
  /(^|\/)config\/(?!(database|cache|session|logging|filesystems|mail|view|auth)\.php)[\w-]+\.php$/;

const DEEPEST = 6;

function addSettings(call: RuleCall, keys: string[], value: Datum): void {
  const name = keys.join(".");
  if (value.kind === "record" && keys.length < DEEPEST)
    for (const [key, inner] of value.entries()) addSettings(call, [...keys, key], inner);
  else if (value.kind === "text" && (ADDRESS_PART.test(keys.at(-1) ?? "") || ADDRESS.test(name)))
    call.wire({ is: "setting", name, value: value.text });
}

export const laravelSettings: Framework = {
  paths: SETTINGS_FILE,
  exports: {
    return(call): void {
      for (const value of call.values()) addSettings(call, [baseName(call.file.path).slice(0, -".php".length)], value);
    },
  },
};
