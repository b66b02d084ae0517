import type { Framework } from "@vital/model";
import { application, group, makes, mount, route } from "../../formulas/rules.ts";
import { VERBS } from "../../formulas/words.ts";

const [withPrefix, withoutPrefix] = [mount(-1, 0), mount(-1)];

export const express: Framework = {
  libraries: ["express"],
  exports: { "()": application("Router"), Router: makes("Router") },
  routers: "Router Express Application IRouter",
  types: {
    "Router Express Application IRouter": {
      [`${VERBS} all`]: route(),
      route: group(0, "IRoute"),
      use: (call) => (/^(text|list)$/.test(call.value(0)?.kind ?? "") ? withPrefix : withoutPrefix)(call),
    },
    IRoute: { [`${VERBS} all`]: route({ path: "path" }) },
  },
};
