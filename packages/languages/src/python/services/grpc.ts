import type { Framework } from "@vital/model";
import { STUBS } from "../../formulas/stubs.ts";

/** grpcio, with and without asyncio; grpclib and betterproto, whose bases end in `Base`; and Connect. */
export const grpc: Framework = {
  libraries: ["grpc", "grpclib", "betterproto", "connectrpc"],
  imports: /_pb2|_grpc$/,
  stubs: {
    ...STUBS,
    clients: [/(\w+?)(?:Async)?Stub$/, /_connect\.(\w+?)Client(?:Sync)?$/],
    servers: [/(\w+)Servicer$/, /(\w+)Base$/, /_connect\.(\w+?)(?:Sync)?$/],
    handlers: /^[A-Z]/,
    isUntyped: true,
  },
};
