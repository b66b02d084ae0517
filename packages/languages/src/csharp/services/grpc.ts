import type { Framework } from "@vital/model";
import { STUBS } from "../../formulas/stubs.ts";

/** A service's client and base are nested in a class of its name. */
export const grpc: Framework = {
  libraries: ["Grpc", "Google.Protobuf"],
  imports: /\.(?:Grpc|Protos?)(?:\.|$)/,
  stubs: {
    ...STUBS,
    clients: [/(?:^|\.)(\w+)\.\1Client$/],
    servers: [/(?:^|\.)(\w+)\.\1Base$/],
    handlers: /ServerCallContext\)$/,
    callAffixes: /async$/i,
  },
};
