import type { Datum, Framework, Handle, Rule, RuleCall } from "@vital/model";
import { ignored } from "../../formulas/rules.ts";
import { callsRpc, RPC_CLIENT, STUBS } from "../../formulas/stubs.ts";

const PACKAGE = "RpcPackage";
/** How generators name a service's description, after the service. */
const DESCRIPTION = /(?:Definition|(?<=Service)Service)$/;

const handleOf = (type: string, call: RuleCall, path: string): Handle => ({ type, id: call.id, path });
const under = (call: RuleCall): string => [call.self().path, call.name].filter(Boolean).join(".");

function serve(call: RuleCall, path: string, implementation: Datum | undefined): void {
  const methods = implementation?.kind === "record" ? [] : (implementation?.object?.methods() ?? []);
  const handlers = [
    ...methods.filter(({ kind }) => kind === "method").map((method) => [method.name, method] as const),
    ...(implementation?.entries() ?? []).map(([name, value]) => [name, value.handler()] as const),
  ];
  for (const [method, handler] of handlers) if (handler) call.serve({ protocol: "grpc", path, method, handler });
}

/** A description is loaded from the contract, or else generated. */
const serviceIn = (description: Datum | undefined): string | undefined =>
  description?.handle?.type === PACKAGE
    ? description.handle.path.replace(/\.service$/, "")
    : /^(?:(.*)\.)?service$/.test(description?.name ?? "")
      ? /(\w+)\.service$/.exec(description?.id ?? "")?.[1]
      : description?.name;

/** grpc-js adds `Service` to any service's name, and the others add nothing or `Definition`. */
const registers =
  (suffix: RegExp): Rule =>
  (call) => {
    const description = call.value(0);
    const name = serviceIn(description);
    if (name) serve(call, description?.name === "service" ? name : name.replace(suffix, ""), call.value(1));
  };

/** By default, Nest takes the service from the class's name, and the RPC from the method's. */
const handlesRpc: Rule = (call) => {
  const [service, method] = [call.value(0), call.value(1)];
  const path = service?.kind === "text" ? service.text : (call.owner.parent()?.name ?? "");
  call.serve({
    protocol: "grpc",
    path,
    method: method?.kind === "text" ? method.text : call.owner.name,
    handler: call.owner,
  });
};

/** ts-proto writes a decorator that makes a handler of each RPC's method. */
const handlesService: Rule = (call) => {
  if (call.isDecorator) serve(call, call.name.replace(/ControllerMethods$/, ""), call.owner.datum());
};

const getsService: Rule = (call) => {
  const [name, [type]] = [call.value(0), call.typeArguments()];
  const path = name?.kind === "text" ? name.text : (type?.type ?? type?.name)?.replace(/Client$/, "");
  return path ? handleOf(RPC_CLIENT, call, path) : undefined;
};

const makesClient: Rule = (call) => {
  const name = serviceIn(call.value(0))?.replace(DESCRIPTION, "");
  return name ? handleOf(RPC_CLIENT, call, name) : undefined;
};

const loads: Rule = (call) => handleOf(PACKAGE, call, "");

/** Whether a method of this name is given a service's description and then its handlers. */
export const addsService = (name: string): boolean => /^(?:addService|service)$/.test(name);

/** grpc-js with generated or loaded stubs, ts-proto, grpc-web, Nest, Connect and nice-grpc. */
export const grpc: Framework = {
  libraries: ["@grpc", "grpc", "grpc-web", "nice-grpc", "nice-grpc-web", "@connectrpc", "@nestjs/microservices"],
  exports: {
    "loadPackageDefinition load": loads,
    "GrpcMethod GrpcStreamMethod GrpcStreamCall": handlesRpc,
    "createClient createPromiseClient createCallbackClient": makesClient,
    createServer: (call) => handleOf("RpcServer", call, ""),
  },
  methods: { addService: registers(/Service$/), getService: getsService, service: registers(DESCRIPTION) },
  patterns: [[/^[A-Z]\w*ControllerMethods$/, handlesService]],
  types: {
    [PACKAGE]: {
      ".": (call) => handleOf(PACKAGE, call, under(call)),
      "*": (call) => handleOf(RPC_CLIENT, call, under(call)),
      "()": (call) => handleOf(RPC_CLIENT, call, call.self().path),
    },
    [RPC_CLIENT]: { "close waitForReady getChannel": ignored, "*": callsRpc },
    RpcServer: { add: registers(DESCRIPTION), with: ignored },
  },
  // A client may have any name.
  keeps: (_, receiver, isCall) => isCall && receiver !== "",
  stubs: {
    ...STUBS,
    clients: [/(\w+?)(?:Promise)?Client(?:Impl)?$/, /(?:^|\.)I([A-Z]\w+)Client$/],
    servers: [/(\w+?)(?:Server|Handlers|Implementation|Controller)$/, /(?:^|\.)I([A-Z]\w+)Server$/],
    handlers: /\((?:Server(?:Unary|Writable|Readable|Duplex)\w+|\w+,CallContext)\b/,
    typeAffixes: /^I(?=[A-Z][a-z])|(?:__Output|Schema)$/,
    factories: {
      names: /^(?:create(?:Promise|Callback)?Client|useClient|(?:Promise|Callback)?Client|create)$/,
      services: [/(\w+)Definition$/, /(\w+)$/],
    },
    isUntyped: true,
  },
};
