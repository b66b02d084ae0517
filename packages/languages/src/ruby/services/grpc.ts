import type { Framework } from "@vital/model";
import { STUBS } from "../../formulas/stubs.ts";

export const grpc: Framework = {
  libraries: ["grpc"],
  imports: /_pb$/,
  stubs: {
    ...STUBS,
    clients: [/(\w+)\.Stub$/],
    servers: [/\w\.(\w+)\.Service$/],
    handlers: /^(?!initialize\()/,
    isUntyped: true,
  },
};
