// What a generated name stands for.
import type { StubRules } from "@vital/model";
import type { Declared } from "../catalog.ts";
import { type Contracts, fullNameOf, type Source } from "./contracts.ts";
import type { Meaning, Members, Service } from "./meaning.ts";
import { pathInStub } from "./paths.ts";

const CLIENT = /client|stub/i;

const qualifierOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("."), 0));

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
    const client = CLIENT.test(name) ? this.service(paths(), this.#rules.clients, stub) : undefined;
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
  service(
    paths: string[],
    patterns: readonly RegExp[],
    stub?: Source["stub"],
  ): (Service & { fit: number }) | undefined {
    let unlisted: (Service & { fit: number }) | undefined;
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
