// The methods that implement RPCs, because their types extend what a generator wrote.
import { declared, distinctBy, type Expression, getOrCreate, type StubRules } from "@vital/model";
import { type Declared, isBuiltIn, type SurfaceIndex } from "../catalog.ts";
import type { Evaluation } from "../evaluation.ts";
import { lineageOf } from "../lineage.ts";
import { ownName } from "../traffic/declared.ts";
import { isObject, optionsOf } from "../value.ts";
import type { Generated } from "./generated.ts";
import type { Members, Rpc, Service } from "./meaning.ts";
import { pathInStub, pathOfValue, pathsOf } from "./paths.ts";

export class Handlers {
  readonly #rules: StubRules;
  readonly #generated: Generated;
  readonly #members: Members;
  readonly #types: Evaluation;
  readonly #services = new Map<Declared, Service[]>();

  constructor(rules: StubRules, generated: Generated, members: Members, types: Evaluation) {
    this.#rules = rules;
    this.#generated = generated;
    this.#members = members;
    this.#types = types;
  }

  /** A method that is defined outside its type is the handler, and not its prototype. */
  rpcsOf(method: Declared): Rpc[] {
    const { file, declaration } = method;
    const { kind, modifier, definedAs, joins, replaces, parent = "", key } = declaration;
    if (kind !== "method" || (modifier && !replaces) || this.#types.evaluate(definedAs, file).length > 0) return [];
    const prototypes = this.#types.evaluate(replaces, file).flatMap(optionsOf).filter(isObject);
    const holders = [
      ...this.#types.evaluate(joins?.[0] ?? declared(parent), file).flatMap((type) => (isObject(type) ? type.of : [])),
      ...prototypes.flatMap(({ of }) => of.file.declarations.get(of.declaration.parent ?? "") ?? []),
    ];
    const services = [
      ...holders.flatMap((type) => (type.declaration.kind === "interface" ? [] : this.#servedBy(type))),
      ...(replaces?.[0] === "member" ? this.#named(replaces[1], file) : []),
    ];
    const name = ownName(key);
    return distinctBy(services, (service) => service.name).flatMap((service) => {
      if (service.copies.length > 0) return this.#members.declaredRpc(service, name) ?? [];
      return this.#rules.handlers.test(this.#signatureOf(method, name)) ? { service, method: name, copies: [] } : [];
    });
  }

  #servedBy(type: Declared): Service[] {
    if (!type.declaration.extends && !type.declaration.implements) return [];
    return getOrCreate(this.#services, type, () => {
      const { types, outside } = lineageOf(type, this.#types);
      const ancestors = types.map(({ of }) => of).filter((of) => !isBuiltIn(of));
      const written = ancestors.flatMap((of) => {
        const { file, declaration } = of;
        if (file.stub) return this.#service([pathInStub(of).join(".")], file);
        const bases = [...(declaration.extends ?? []), ...(declaration.implements ?? [])];
        return bases.flatMap((base) => this.#named(base, file));
      });
      return written.length > 0 ? written : outside.flatMap((base) => this.#service(pathOfValue(base)));
    });
  }

  #named(base: Expression, file: SurfaceIndex): Service[] {
    const [found] = this.#types.evaluate(base[0] === "instance" ? base[1] : base, file).filter(isObject);
    if (found && !found.of.file.stub) return [];
    return this.#service(pathsOf(base, file, this.#types), found?.of.file);
  }

  #service(paths: string[], file?: SurfaceIndex): Service[] {
    const name = paths.at(-1)?.split(".").at(-1) ?? "";
    const service =
      this.#generated.service(paths, this.#rules.servers, file?.stub) ??
      this.#generated.serviceType(name, () => paths, file?.stub);
    return service ? [service] : [];
  }

  #signatureOf({ file, declaration: { value } }: Declared, name: string): string {
    const nameOf = (type: Expression): string => pathsOf(type, file, this.#types).at(-1)?.split(".").at(-1) ?? "";
    return `${name}(${value?.[0] === "function" ? value[1].parameters.map(nameOf).join() : ""})`;
  }
}
