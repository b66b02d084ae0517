// Types, variables and methods may share a name, so each kind of name has its own form of key.
import { type Expression, firstOf, imported, member, selfOf } from "@vital/model";
import type { Scope } from "../facts/scope.ts";

export const variableKey = (name: string): string => `.${name}`;

export const methodKey = (name: string): string => `${name}()`;

export const isCapitalised = (name: string): boolean => /^\p{Lu}/u.test(name);

/** What a class inherits comes before what is around it, and only the resolver can tell what that is. */
export function lookUp(key: string, offset: number, from: Scope): Expression {
  const inherited: Expression[] = [];
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const { kind, owner, variables } = scope;
    if (kind === "class") {
      const own = member(selfOf(owner.expression), key);
      if (owner.members.has(key)) return firstOf([...inherited, key.endsWith("()") ? own : owner.member(key).value]);
      if (key.endsWith("()") || owner.extends.length + owner.implements.length > 0) inherited.push(own);
    }
    const variable = variables.get(key);
    if (variable && variable.visibleFrom <= offset) return firstOf([...inherited, variable.value]);
  }
  return firstOf([...inherited, from.file.unbound(key)]);
}

/** A type with its package: `java.util.Map.Entry`. The package ends before the first capital, or else the last dot. */
export function qualifiedType(parts: string[]): Expression {
  const splits = parts.flatMap((part, index) => (isCapitalised(part) || index === parts.length - 1 ? index : []));
  return firstOf(
    splits.map((split) => parts.slice(split).reduce(member, imported(parts.slice(0, split).join(".")))).reverse(),
  );
}
