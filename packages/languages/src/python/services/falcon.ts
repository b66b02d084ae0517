import type { Framework } from "@vital/model";
import { application } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";
import { type Handling, serveAll } from "./views.ts";

export const falcon: Framework = {
  libraries: ["falcon"],
  exports: { "App API": application("App") },
  routers: "App API",
  namedLike: { App: /^(app|api|application)$/ },
  types: {
    "App API": {
      add_route(call): void {
        const [path, resource, suffix] = [
          call.value(0, "uri_template"),
          call.value(1, "resource"),
          call.value("suffix"),
        ];
        const handling = VERBS.split(" ").flatMap((verb): Handling[] => {
          const responder = resource?.member(suffix ? `on_${verb}_${suffix.text}` : `on_${verb}`);
          return responder?.kind === "function" ? [[verb.toUpperCase(), responder.object]] : [];
        });
        serveAll(call, call.self().id, path ? [path.text] : [], handling);
      },
    },
  },
};
