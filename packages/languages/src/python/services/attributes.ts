// A member that is read by `getattr`: a setting, a field, or the method of a client that a variable chooses.
import { type Framework, isOpen } from "@vital/model";
import { methodOf, send } from "../../formulas/rules.ts";
import { isVerb } from "../../formulas/words.ts";
import { RESPONSE } from "./clients.ts";
import { settingByAttribute } from "./settings.ts";

const CLIENT = /^(requests|httpx)$|(client|session)$/i;

export const attributes: Framework = {
  isGlobal: true,
  isPure: true,
  exports: {
    getattr(call): ReturnType<typeof settingByAttribute> {
      const [owner, name] = [call.value(0), call.value(1)];
      if (!owner || !name) return undefined;
      const mayBeVerb = isVerb(name.text) || (isOpen(name.text) && /method|verb/i.test(name.name));
      if (mayBeVerb && CLIENT.test(owner.handle?.type ?? owner.name))
        return { id: owner.id, path: "", ...owner.handle, type: "verb", method: methodOf(name) };
      return settingByAttribute(call) ?? (name.kind === "text" ? owner.member(name.text) : undefined);
    },
  },
  types: {
    verb: {
      "()"(call): typeof RESPONSE {
        const [client, url] = [call.self(), call.value(0, "url", "path")];
        if (url) send(call, client, { method: client.method, path: url.text });
        return RESPONSE;
      },
    },
  },
};
