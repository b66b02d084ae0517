// Types, variables and methods may share a name, so each kind of name has its own form of key.
import { type Expression, firstOf, member, PROTOCOL, selfOf, UNKNOWN } from "@vital/model";
import type { Scope } from "./scope.ts";

export const variableKey = (name: string): string => `.${name}`;

export const methodKey = (name: string): string => `${name}()`;

/** A function that is written as a member of its receiver, and declared apart from that. */
export const extensionKey = (key: string): string => `+${key}`;

/** A type's variables go by position, where each of its methods may call them something else. */
export const positional = (index: number): string => `#${index}`;

export const isCapitalised = (name: string): boolean => /^\p{Lu}/u.test(name);

export const capitalised = (name: string): string => name.replace(/^./u, (first) => first.toUpperCase());

/** What an overload adds to its id: its parameters' types as written, without comments and optional spaces. */
export function parameterList(types: string[]): string {
  const normalize = (type: string): string =>
    type
      .replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, " ")
      .replace(/\s+/g, " ")
      .replace(/ ?([^\p{L}\p{N}_$? ]) ?/gu, "$1")
      .trim();
  return `(${types.map(normalize).join()})`;
}

/** Inherited members hide outer names, but only the resolver knows them. So this gives each candidate, in order. */
export function lookUp(key: string, offset: number, from: Scope): Expression {
  const nearer: Expression[] = [];
  const received = new Set<Expression>();
  const isMethod = key.endsWith("()");
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const { kind, owner, variables, receiver } = scope;
    if (kind === "class") {
      const own = member(selfOf(owner.expression), key);
      if (owner.members.has(key)) return firstOf([...nearer, isMethod ? own : owner.member(key).value]);
      const hasOthers = owner.extends.length + owner.implements.length > 0 || owner.members.has(PROTOCOL.rest);
      if (isMethod || hasOthers) nearer.push(own);
    }
    const variable = variables.get(key);
    if (variable && variable.visibleFrom <= offset) {
      // A local hides the members of a receiver, even of one that is nearer.
      const alternatives = kind === "module" ? nearer : nearer.filter((option) => !received.has(option));
      return firstOf([...alternatives, variable.value]);
    }
    if (!receiver) continue;
    const ofReceiver = member(receiver(), key);
    received.add(ofReceiver);
    nearer.push(ofReceiver);
  }
  return firstOf([...nearer, from.unbound(key)]);
}

/** A method, or else a variable that holds a function. If the index has neither, it is a library's method. */
export const orHeld = (method: Expression, variable: Expression): Expression =>
  firstOf([firstOf([method, variable]), method]);

/** Whether a function around this scope binds the key. */
export const isLocal = (key: string, scope: Scope): boolean =>
  scope.chain.some(({ variables, outsideBlocks }) => outsideBlocks.kind === "function" && variables.has(key));

export const enclosingType = ({ enclosingClass }: Scope): Expression => enclosingClass?.owner.expression ?? UNKNOWN;
