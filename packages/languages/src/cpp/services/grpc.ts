import type { Framework } from "@vital/model";
import { STUBS } from "../../formulas/stubs.ts";

export const grpc: Framework = {
  libraries: ["grpcpp", "grpc++"],
  imports: /\.grpc\.pb\.h$/,
  stubs: {
    ...STUBS,
    clients: [/(\w+)\.(?:NewStub|Stub|StubInterface)$/],
    servers: [/(\w+)\.(?:Callback)?Service$/],
    handlers: /\((?:Callback)?ServerContext[,)]/,
    callAffixes: /^(?:prepare)?async(?=.)/i,
    passing: new RegExp(`${STUBS.passing.source}|^(?:experimental)?async$`),
  },
};
