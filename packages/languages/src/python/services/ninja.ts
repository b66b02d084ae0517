import type { Datum, Framework, Handle, RuleCall } from "@vital/model";
import { makes, mountOn } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { urlsOf } from "./django.ts";
import { addsRoute } from "./routes.ts";

const ROUTERS = "NinjaAPI Router RouterPaginated";

/** A router may be given by its dotted name. */
function addRouter(call: RuleCall): void {
  const given = call.value(1, "router");
  const [, module, name = ""] = (given?.kind === "text" && /^(.+)\.(\w+)$/.exec(given.text)) || [];
  const router = module ? call.module(module).member(name) : given;
  mountOn(call.self(), call.value(0, "prefix")?.text ?? "", (router?.handle ?? router)?.id ?? "", call);
}

/** A parameter is `{int:id}`, with its converter first. */
const patternsOf = (_: RuleCall, written: string[]): string[] =>
  written.map((path) => path.replace(/(?<!\$)\{(\w+:\w+)\}/g, "<$1>"));

export const ninja: Framework = {
  libraries: ["ninja", "ninja_extra"],
  exports: {
    "NinjaAPI NinjaExtraAPI"(call): Handle {
      const namespace = call.value("urls_namespace")?.text ?? `api-${call.value("version")?.text ?? "1.0.0"}`;
      return { type: "NinjaAPI", id: call.id, path: "", details: { namespace } };
    },
    "Router RouterPaginated": makes("Router"),
  },
  routers: ROUTERS,
  types: {
    [ROUTERS]: {
      [VERBS]: addsRoute({ name: "url_name", patternsOf }),
      api_operation: addsRoute({ path: [1, "path"], methods: [0, "methods"], name: "url_name", patternsOf }),
      add_router: addRouter,
      "."({ name, receiver }): Datum | undefined {
        const text = receiver?.handle?.details?.namespace;
        if (name !== "urls" || !receiver) return undefined;
        return urlsOf(receiver, text ? { ...receiver, kind: "text", text, handle: undefined } : undefined);
      },
    },
  },
};
