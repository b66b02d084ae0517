// What builds a string, or reads one from the environment.
import { type Framework, settingNamed, underBase } from "@vital/model";
import { passes } from "../../formulas/rules.ts";

export const strings: Framework = {
  isGlobal: true,
  isPure: true,
  exports: {
    "encodeURIComponent encodeURI String Object.freeze": passes(0),
    URL: (call) => underBase(call.value(1)?.text ?? "", call.value(0)?.text ?? ""),
  },
  namedLike: { environment: /^env$/ },
  types: {
    environment: { ".": ({ name }) => settingNamed(name) },
    text: {
      "toString trim replace replaceAll": passes(),
      ".": ({ name, receiver }) => (name === "href" ? receiver : undefined),
    },
    list: {
      join: (call) =>
        call.receiver
          ?.items()
          .map(({ text }) => text)
          .join(call.value(0)?.text ?? ","),
    },
  },
};
