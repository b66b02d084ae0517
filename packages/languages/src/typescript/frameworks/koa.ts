import { PROTOCOL } from "@vital/model";
import { K, T } from "../../facts/built-ins.ts";
import type { Framework } from "./framework.ts";

export const koa: Framework = {
  types: {
    "koa:ParameterizedContext koa-router:RouterContext @koa/router:RouterContext": {
      typeParameters: [T, K],
      members: { state: T, [PROTOCOL.rest]: K },
    },
  },
};
