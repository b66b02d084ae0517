import type { Framework } from "@vital/model";
import { STUBS } from "../../formulas/stubs.ts";

/** The gRPC extension's stubs, and RoadRunner's interfaces. Names reach the patterns in lower case. */
export const grpc: Framework = {
  libraries: ["Grpc", "Spiral\\RoadRunner\\GRPC", "Spiral\\GRPC"],
  stubs: {
    ...STUBS,
    clients: [/(\w+)client$/i],
    servers: [/(\w+)(?:interface|stub)$/i],
    handlers: /\(contextinterface,\w+\)$|servercontext\)$/i,
  },
};
