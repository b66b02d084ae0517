import type { Framework, Rule } from "@vital/model";
import { STUBS } from "../../formulas/stubs.ts";

const REGISTER = /^Register(\w+?)(?:Handler|HTTP)?Server$/;
const MAKE_HANDLER = /^New(\w+Service)Handler$/;
const HANDLER = /^[A-Z]\w*\((?:Context,\w+|(?:\w+,){0,2}(?:\w+_\w+Server|\w*Stream(?:ingServer)?))\)$/;

/** A type that embeds no generated base is known as a server only where it is registered. */
const registers =
  (name: RegExp): Rule =>
  (call) => {
    const [path = "", implementation] = [name.exec(call.name)?.[1], call.value(name === REGISTER ? -1 : 0)];
    if (!call.receiver || implementation?.kind !== "instance") return;
    for (const handler of implementation.object?.methods() ?? []) {
      const types = handler.parameters().map(({ type }) => type ?? "_");
      if (HANDLER.test(`${handler.name}(${types.join()})`))
        call.serve({ protocol: "grpc", path, method: handler.name, handler });
    }
  };

/** grpc-go, Connect, and the frameworks that take their stubs. */
export const grpc: Framework = {
  libraries: ["google.golang.org/grpc", "connectrpc.com/connect", "github.com/bufbuild/connect-go"],
  imports: /(?:pb|protos?|connect|\/gen)(?:\/|$)/,
  patterns: [
    [REGISTER, registers(REGISTER)],
    [MAKE_HANDLER, registers(MAKE_HANDLER)],
  ],
  stubs: {
    ...STUBS,
    clients: [/(?:^|\.)(?:New)?([A-Za-z0-9]+)Client$/],
    servers: [/(?:Unimplemented|Unsafe)(\w+)(?:Server|Handler)$/, /(?:^|\.)([A-Za-z0-9]+)Server$/],
    handlers: HANDLER,
  },
};
