import type { Framework } from "@vital/model";
import { STUBS } from "../../formulas/stubs.ts";

/** tonic puts a service's client and its trait in modules that are named after it. */
export const grpc: Framework = {
  libraries: ["tonic", "prost"],
  imports: /_(?:client|server)(?:::|$)/,
  stubs: {
    ...STUBS,
    clients: [/_client\.(\w+)Client$/, /(\w+)Client$/],
    servers: [/_server\.(\w+)$/],
    handlers: /\(Request\)$/,
  },
};
