// What a value is to a contract, and what its members then are.
import { distinct, type Expression, isType, plainName, REPEATED, type StubRules } from "@vital/model";
import type { Declared } from "../catalog.ts";
import type { Evaluation } from "../evaluation.ts";
import { isObject } from "../value.ts";
import type { Copies } from "./contracts.ts";

export interface Service {
  /** With its package, if that is known. */
  name: string;
  /** None if its contract is not in the index. */
  copies: Copies;
}

export interface Rpc {
  service: Service;
  method: string;
  copies: Copies;
}

/** A function means the same as its result, and a future or a pointer as what it holds. */
export interface Meaning {
  client?: Service;
  /** A message or an enum. */
  type?: Copies;
  /** Whether it is that type itself, or a function that makes one, and not an instance. */
  isStatic?: boolean;
  isMany?: boolean;
  /** For a client's method. Its `type` is the response. */
  rpc?: Rpc;
  /** What its last name stands for. */
  names?: Copies;
  writes?: boolean;
  /** For what is known by a qualified name. Of several, the one that fits best is meant. */
  fit?: number;
}

/** What it gives, without what its name stood for. */
export const unnamed = (meaning: Meaning | undefined): Meaning | undefined =>
  meaning?.client || meaning?.type
    ? { client: meaning.client, type: meaning.type, isMany: meaning.isMany, isStatic: meaning.isStatic }
    : undefined;

export class Members {
  readonly #rules: StubRules;
  readonly #types: Evaluation;

  constructor(rules: StubRules, types: Evaluation) {
    this.#rules = rules;
    this.#types = types;
  }

  /** `name` starts with `<` for an operator, such as a loop or a subscript. */
  of(owner: Meaning, name: string): Meaning | undefined {
    const { passing, picking, filtering } = this.#rules;
    const [plain, same] = [plainName(name), unnamed(owner)];
    const isOperator = /^<|^\d+$/.test(name);
    if (owner.isMany) {
      if (isOperator || picking.test(plain)) return { ...same, isMany: false };
      return filtering.test(plain) ? same : undefined;
    }
    if (isOperator) return same;
    if (owner.client) return this.#ofClient(owner.client, name) ?? same;
    const own = owner.type && this.#ofType(owner, owner.type, name);
    return own ?? (passing.test(plain) ? same : undefined);
  }

  /** The RPC that a client's or a handler's method is named after. */
  declaredRpc(service: Service, name: string): Rpc | undefined {
    const [plain, { callAffixes }] = [plainName(name), this.#rules];
    const exact = this.#listed(service.copies, plain);
    const copies =
      exact.length > 0 || !callAffixes ? exact : this.#listed(service.copies, plain.replace(callAffixes, ""));
    const method = copies[0]?.declaration.key.split(".").at(-1);
    return method === undefined ? undefined : { service, method, copies };
  }

  message({ copies }: Rpc, side: "request" | "response"): Meaning | undefined {
    return this.#instances(copies, (value) =>
      value[0] !== "function" ? undefined : side === "request" ? value[1].parameters[0] : value[1].returns,
    );
  }

  /** Undefined for a member that gives the client again. */
  #ofClient(service: Service, name: string): Meaning | undefined {
    const rpc = this.declaredRpc(service, name);
    if (rpc) return { ...this.message(rpc, "response"), rpc, names: rpc.copies };
    if (this.#rules.passing.test(plainName(name))) return undefined;
    const { callAffixes } = this.#rules;
    return { rpc: { service, method: callAffixes ? name.replace(callAffixes, "") : name, copies: [] } };
  }

  #ofType({ isStatic }: Meaning, type: Copies, name: string): Meaning | undefined {
    const plain = plainName(name);
    const exact = this.#listed(type, plain);
    const [nested, values] = [exact.filter(isDeclaredType), exact.filter((each) => !isDeclaredType(each))];
    if (nested.length > 0 && (values.length === 0 || (isStatic && /^[A-Z]/.test(name))))
      return { type: nested, isStatic: true, names: nested };
    if (values.length > 0) return { ...this.#instances(values), names: values };
    // Some generators drop the prefix that an enum's values take from its name.
    if (type[0]?.declaration.kind === "enum") {
      const names = this.#listed(type, plainName(type[0].declaration.key.replace(/.*\./, "")) + plain);
      return names.length > 0 ? { names } : undefined;
    }
    for (const { prefix, suffix, gives, writes } of this.#rules.accessors) {
      if (!plain.startsWith(prefix) || !plain.endsWith(suffix)) continue;
      const listed = this.#listed(type, plain.slice(prefix.length, plain.length - suffix.length));
      const names = listed.filter(({ declaration }) => declaration.kind === "field");
      if (names.length === 0) continue;
      const held = gives === "message" ? { type } : gives === "other" ? undefined : this.#instances(names);
      return { ...held, ...(gives === "element" && { isMany: false }), names, writes };
    }
    return undefined;
  }

  #listed(holders: Copies, name: string): Declared[] {
    return holders.flatMap(({ file, members }) =>
      this.#types.evaluate(members?.get(name), file).flatMap((value) => (isObject(value) ? value.of : [])),
    );
  }

  /** The messages that some fields hold, or that some methods take or give. */
  #instances(
    holders: Copies,
    partOf = (value: Expression): Expression | undefined => value,
  ): Pick<Meaning, "type" | "isMany"> | undefined {
    let isMany = false;
    const type = holders.flatMap(({ file, declaration: { value } }) => {
      const whole = value && partOf(value);
      isMany = whole?.[0] === "instance" && whole[1][1] === REPEATED;
      const one = isMany && whole?.[0] === "instance" ? whole[2][0] : whole;
      return this.#types.evaluate(one, file).flatMap((held) => (held.is === "instance" ? held.of : []));
    });
    return type.length > 0 ? { type: distinct(type), isMany } : undefined;
  }
}

const isDeclaredType = ({ declaration }: Declared): boolean => isType(declaration);
