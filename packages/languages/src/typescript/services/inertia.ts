// Inertia's visits are requests, and Ziggy gives the paths of Laravel's named routes.
import type { Framework, Rule } from "@vital/model";
import { methodOf } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { clientOf, sendByOptions, sendByVerb, sendTo } from "./clients.ts";

const byVerb: Rule = (call) => sendByVerb(call, clientOf(call));

const namedRoute: Rule = (call) => {
  const name = call.receiver && call.receiver.name !== "this" ? undefined : call.value(0);
  return name?.kind === "text" && /^[\w.-]+$/.test(name.text) ? `{@${name.text}}` : undefined;
};

export const inertia: Framework = {
  libraries: ["@inertiajs"],
  exports: {
    [VERBS]: byVerb,
    visit: (call) => sendByOptions(call, clientOf(call)),
    useForm: (call) => ({ type: "InertiaForm", id: call.id, path: "", held: call.values().slice(-1) }),
  },
  patterns: [[/^route$/, namedRoute]],
  types: {
    InertiaForm: {
      [VERBS]: byVerb,
      submit: (call) => sendTo(call, clientOf(call), methodOf(call.value(0)), call.value(1)),
    },
  },
};
