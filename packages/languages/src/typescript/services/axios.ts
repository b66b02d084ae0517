import type { Framework, Rule, Rules } from "@vital/model";
import { methodOf, request, send } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";

const SHARED = "@axios";

const byOptions: Rule = (call) => {
  const [first, second] = [call.value(0), call.value(1)];
  const [url, options] = second || first?.kind === "text" ? [first, second] : [first?.member("url"), first];
  const client = call.receiver?.handle ?? { type: "", id: SHARED, path: "" };
  if (url) send(call, client, { method: methodOf(options?.member("method")), path: url.text });
};

const rules: Rules = {
  [VERBS]: request({ shared: SHARED }),
  "request ()": byOptions,
  create: (call) => ({ type: "AxiosInstance", id: call.id, path: call.option("baseURL")?.text ?? "" }),
};

export const axios: Framework = {
  libraries: ["axios"],
  exports: {
    ...rules,
    "defaults.baseURL=": (call) => call.wire({ is: "base", client: SHARED, url: call.value(0)?.text ?? "" }),
  },
  types: { AxiosInstance: rules },
};
