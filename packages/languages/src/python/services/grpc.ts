import type { Framework, Rule } from "@vital/model";
import { STUBS } from "../../formulas/stubs.ts";

const REGISTER = /^add_(\w+)Servicer_to_server$/;
const HANDLER = /^[A-Z]/;

/** A servicer need not extend the generated class. */
const registers: Rule = (call) => {
  const [path = "", servicer] = [REGISTER.exec(call.name)?.[1], call.value(0, "servicer")];
  const methods = servicer?.kind === "instance" ? (servicer.object?.methods() ?? []) : [];
  for (const handler of methods.filter(({ name }) => HANDLER.test(name)))
    call.serve({ protocol: "grpc", path, method: handler.name, handler });
};

/** grpcio, with and without asyncio; grpclib and betterproto, whose bases end in `Base`; and Connect. */
export const grpc: Framework = {
  libraries: ["grpc", "grpclib", "betterproto", "connectrpc"],
  imports: /_pb2|_grpc$/,
  patterns: [[REGISTER, registers]],
  stubs: {
    ...STUBS,
    clients: [/(\w+?)(?:Async)?Stub$/, /_connect\.(\w+?)Client(?:Sync)?$/],
    servers: [/(\w+)Servicer$/, /(\w+)Base$/, /_connect\.(\w+?)(?:Sync)?$/],
    handlers: HANDLER,
    isUntyped: true,
  },
};
