// One file's RPCs, and its edges to contracts.
import {
  ANY_CONTRACT,
  type Body,
  CONTRACTS,
  isType,
  MODULE_NAME,
  objectId,
  parseId,
  plainName,
  type Route,
  type StubRules,
  type Traffic,
  type Wiring,
} from "@vital/model";
import type { Declared, SurfaceIndex } from "../catalog.ts";
import type { Evaluation } from "../evaluation.ts";
import { idOf } from "../targets.ts";
import { frameworksOf, isUsedIn } from "../traffic/libraries.ts";
import { isObject } from "../value.ts";
import { Contracts, type Copies, fullNameOf, type Source } from "./contracts.ts";
import { Generated } from "./generated.ts";
import { Handlers } from "./handlers.ts";
import { Members, type Rpc, type Service } from "./meaning.ts";
import { pathsOf, qualifierOf } from "./paths.ts";
import { Tracer } from "./tracer.ts";

/** Adds a `references` edge from the object with this key. */
export type Refer = (from: string, to: Declared, line?: number, isWrite?: boolean) => void;

interface ResolvedFile {
  file: SurfaceIndex;
  body: Body;
  declarations: readonly Declared[];
}

/** Gives the file's traffic with its RPCs. It costs a workspace without contracts one look-up. */
export function linkContracts(source: ResolvedFile, traffic: Traffic, types: Evaluation, refer: Refer): Traffic {
  const { file } = source;
  const rules = frameworksOf(file).find(({ stubs }) => stubs)?.stubs;
  if (!rules) return traffic;
  // Without any sign of gRPC, what a rule found only has a name like one of its calls.
  if (!types.world.isOffered(CONTRACTS, ANY_CONTRACT))
    return {
      wiring: traffic.wiring.filter((fact) => !isRpcRoute(fact)),
      requests: traffic.requests.filter(({ protocol }) => protocol !== "grpc"),
    };
  const linker = new Linker(source, rules, types, refer);
  return file.stub ? linker.linkStub(traffic) : linker.link(traffic);
}

const isRpcRoute = (fact: Wiring): fact is Route & { protocol: "grpc" } =>
  fact.is === "route" && fact.protocol === "grpc";

class Linker {
  readonly #source: ResolvedFile;
  readonly #rules: StubRules;
  readonly #refer: Refer;
  readonly #types: Evaluation;
  readonly #contracts: Contracts;
  readonly #members: Members;
  readonly #generated: Generated;
  readonly #handlers: Handlers;
  readonly #tracer: Tracer;
  readonly #handled = new Map<string, Rpc>();
  readonly #called = new Map<string, Rpc>();

  constructor(source: ResolvedFile, rules: StubRules, types: Evaluation, refer: Refer) {
    this.#source = source;
    this.#rules = rules;
    this.#refer = refer;
    this.#types = types;
    this.#contracts = new Contracts(source.file, rules, types);
    this.#members = new Members(rules, types);
    this.#generated = new Generated(rules, this.#contracts, this.#members);
    this.#handlers = new Handlers(rules, this.#generated, this.#members, types);
    const known = { handled: this.#handled, called: this.#called };
    this.#tracer = new Tracer(rules, this.#generated, this.#members, types, known);
  }

  /** Only its types lead back. Its accessors are many, and their users have edges of their own. */
  linkStub(traffic: Traffic): Traffic {
    for (const of of this.#source.declarations.filter(({ declaration }) => isType(declaration))) {
      const { names, client } = this.#generated.declared(of) ?? {};
      this.#referTo(names ?? client?.copies, of.declaration.key);
    }
    return traffic;
  }

  link({ wiring, requests }: Traffic): Traffic {
    const registered = wiring.flatMap((fact) => (isRpcRoute(fact) ? this.#registered(fact) : fact));
    const routes = this.#source.declarations.flatMap((method) => this.#routesOf(method));
    const untyped = requests.map((request) => {
      const rpc =
        request.protocol === "grpc" && this.#members.declaredRpc(this.#serviceAt(request.path), request.method);
      if (!rpc) return request;
      this.#called.set(plainName(request.method), rpc);
      this.#referTo(rpc.copies, parseId(request.from).key, request.line);
      return { ...request, path: rpc.service.name, method: rpc.method, isTentative: undefined };
    });
    const typed = this.#linkCalls();
    this.#linkUses();
    const places = new Set(typed.map(({ line, method }) => `${line} ${plainName(method)}`));
    const isNew = ({ line, method }: (typeof requests)[number]): boolean => !places.has(`${line} ${plainName(method)}`);
    return { wiring: [...registered, ...routes], requests: [...untyped.filter(isNew), ...typed] };
  }

  #routesOf(method: Declared): Route[] {
    const { key } = method.declaration;
    return this.#handlers.rpcsOf(method).map((rpc) => {
      this.#handled.set(key, rpc);
      this.#referTo(rpc.copies, key);
      return { is: "route", protocol: "grpc", path: rpc.service.name, method: rpc.method, handler: idOf(method) };
    });
  }

  /** A rule may take every method of an object for a handler, and the contract then leaves out the rest. */
  #registered(route: Route): Route[] {
    const { file } = this.#source;
    const { repo, path, key } = parseId(route.handler);
    // What it inherits from a stub only says that it is not implemented.
    if (this.#types.world.surface({ repo, path })?.stub) return [];
    const registrar = this.#registrarOf(route);
    if (registrar?.isHandWritten) return [];
    const service = this.#serviceAt(route.path, registrar);
    const isUsed = frameworksOf(file).some((framework) => framework.stubs && isUsedIn(file, framework));
    if (service.copies.length === 0) return isUsed || registrar?.stub ? [{ ...route, path: service.name }] : [];
    const rpc = this.#members.declaredRpc(service, route.method);
    if (!rpc) return [];
    const isHere = repo === file.repo && path === file.path;
    if (isHere) this.#handled.set(key, rpc);
    this.#referTo(rpc.copies, isHere ? key : MODULE_NAME);
    return [{ ...route, path: rpc.service.name, method: rpc.method }];
  }

  /** Where the function that registers a handler comes from, which may tell the service's package. */
  #registrarOf({ line, path }: Route): (Source & { isHandWritten: boolean }) | undefined {
    const { file, body } = this.#source;
    const callee = body.calls.find(([, own, name]) => own === line && name.includes(path))?.[3];
    if (!callee) return undefined;
    const declaring = this.#types.evaluate(callee, file).find(isObject)?.of.file;
    const qualifiers = pathsOf(callee, file, this.#types).map(qualifierOf);
    return { qualifiers, stub: declaring?.stub, isHandWritten: declaring !== undefined && !declaring.stub };
  }

  #serviceAt(path: string, source: Source = { qualifiers: [qualifierOf(path)] }): Service {
    const { copies = [] } = this.#contracts.service(path.slice(path.lastIndexOf(".") + 1), source) ?? {};
    const stated = source.stub?.package;
    return { name: copies[0] ? fullNameOf(copies[0]) : stated ? `${stated}.${path}` : path, copies };
  }

  #linkCalls(): Traffic["requests"] {
    const { file, body } = this.#source;
    const mocking = this.#types.world.isTestPath(file.path)
      ? body.calls.filter(([, , name]) => this.#rules.mocking.test(name))
      : [];
    // What a mock returns may be given on the next line.
    const mocked = new Set(mocking.flatMap(([, line, name]) => (/^returns/i.test(name) ? [line - 1, line] : line)));
    return body.calls.flatMap(([from, line, name, callee]) => {
      const { names, writes, rpc } = this.#tracer.meaningOf(callee, file) ?? {};
      this.#referTo(names, from, line, writes || (callee[0] === "member" && callee[2].endsWith("=")));
      if (!rpc || mocked.has(line)) return [];
      const method = rpc.copies.length === 0 && plainName(name) === plainName(rpc.method) ? name : rpc.method;
      const isTentative = rpc.copies.length === 0 || undefined;
      return { protocol: "grpc", path: rpc.service.name, method, from: objectId(file, from), line, isTentative };
    });
  }

  #linkUses(): void {
    const { file, body } = this.#source;
    for (const [from, line, target, written] of body.uses) {
      const { names, writes } = this.#tracer.meaningOf(target, file) ?? {};
      this.#referTo(names, from, line, writes || written !== undefined);
    }
    for (const [from, usage, targets] of body.references) {
      if (usage === "type") for (const type of targets) this.#referTo(this.#tracer.meaningOf(type, file)?.names, from);
    }
  }

  #referTo(copies: Copies = [], from: string, line?: number, isWrite?: boolean): void {
    for (const copy of copies) this.#refer(from, copy, line, isWrite);
  }
}
