// What a generated name stands for.
import type { StubRules } from "@vital/model";
import type { Declared } from "../catalog.ts";
import { type Contracts, type Found, fullNameOf, type Source } from "./contracts.ts";
import type { Meaning, Members, Service } from "./meaning.ts";
import { pathInStub, qualifierOf } from "./paths.ts";

type FoundService = Service & Pick<Found, "fit">;

const CLIENT = /client|stub/i;

export class Generated {
  readonly #rules: StubRules;
  readonly #contracts: Contracts;
  readonly #members: Members;

  constructor(rules: StubRules, contracts: Contracts, members: Members) {
    this.#rules = rules;
    this.#contracts = contracts;
    this.#members = members;
  }

  /** `paths` are worked out only if the name may be a client's or a message's, as few are. */
  named(name: string, paths: () => string[], stub?: Source["stub"]): Meaning | undefined {
    const client = CLIENT.test(name)
      ? this.service(paths(), this.#rules.clients, stub)
      : this.serviceType(name, paths, stub);
    if (client) return { client, isStatic: true, fit: client.fit };
    const source = (): Source => ({ qualifiers: paths().map(qualifierOf), stub });
    const { typeAffixes } = this.#rules;
    const bare = typeAffixes ? name.replace(typeAffixes, "") : name;
    // Some generators join the names of a type and of what it holds.
    const [outer = "", ...inner] = /^[A-Z]/.test(bare) ? bare.split(/_(?=[A-Z][a-z])|(?<=[a-z])_/) : [bare];
    const whole = this.#type(name, source) ?? (bare === name ? undefined : this.#type(bare, source));
    const top = whole || inner.length === 0 ? undefined : this.#type(outer, source);
    const held = top && this.#inside(top, inner);
    return whole ?? (held && { ...held, fit: top.fit });
  }

  /** A declaration of a stub. */
  declared(of: Declared): Meaning | undefined {
    const [top, ...inner] = pathInStub(of);
    const named = (path: string): Meaning | undefined =>
      this.named(path.slice(path.lastIndexOf(".") + 1), () => [path], of.file.stub);
    let [meaning, path] = [named(top), top];
    for (const name of inner) {
      path += `.${name}`;
      meaning = (meaning && this.#members.of(meaning, name)) ?? named(path);
    }
    return meaning;
  }

  /** The service that one of these paths names. Without a contract that fits, the path must look generated. */
  service(paths: string[], patterns: readonly RegExp[], stub?: Source["stub"]): FoundService | undefined {
    let unlisted: FoundService | undefined;
    for (const pattern of patterns) {
      const matching = paths.filter((path) => pattern.test(path));
      const name = pattern.exec(matching[0] ?? "")?.[1];
      if (!name) continue;
      const source = { qualifiers: matching.map(qualifierOf), stub };
      const found = this.#contracts.service(name, source);
      // A pattern that spans several names is no coincidence.
      const isPlain = matching.some((path) => pattern.test(path.slice(path.lastIndexOf(".") + 1)));
      if (!found?.fit && isPlain && !this.#contracts.isGenerated(source)) continue;
      if (found?.copies[0]) return { name: fullNameOf(found.copies[0]), ...found };
      unlisted ??= { name: stub?.package ? `${stub.package}.${name}` : name, copies: [], fit: 0 };
    }
    return unlisted;
  }

  /** An interface that has its service's own name. Only a contract can tell it from any other type. */
  serviceType(name: string, paths: () => string[], stub?: Source["stub"]): FoundService | undefined {
    if (!this.#rules.hasServiceTypes || !/^[A-Z]/.test(name) || this.#contracts.named(name).length === 0)
      return undefined;
    const found = this.#contracts.service(name, { qualifiers: paths().map(qualifierOf), stub });
    return found?.fit && found.copies[0] ? { name: fullNameOf(found.copies[0]), ...found } : undefined;
  }

  #type(name: string, source: () => Source): Meaning | undefined {
    const found = this.#contracts.named(name).length > 0 ? this.#contracts.type(name, source()) : undefined;
    return found && { type: found.copies, isStatic: true, names: found.copies, fit: found.fit };
  }

  #inside(type: Meaning, names: string[]): Meaning | undefined {
    const [first = "", ...rest] = names;
    const inner = rest.length > 0 ? this.#members.of(type, first) : undefined;
    return (inner?.isStatic && this.#inside(inner, rest)) || this.#members.of(type, names.join("_"));
  }
}
