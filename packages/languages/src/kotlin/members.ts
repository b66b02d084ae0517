// What a name means after a dot, or alone: a member, an extension, or something of Java's.
import { type Expression, extendedMember, firstOf, member, resultOf, selfOf, UNKNOWN, union } from "@vital/model";
import { extensionKey, isCapitalised, isLocal, lookUp, methodKey, variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";

/** Each name is looked up in each, so lambdas that are nested deeper than this do not see the outer receivers. */
const MAX_LAMBDA_RECEIVERS = 12;

/** What `this` may be here, innermost first. Any lambda may have been given one. */
export function receiversAround({ chain }: Scope): Expression[] {
  const receivers: Expression[] = [];
  for (const { kind, owner, receiver } of chain) {
    if (kind === "class") receivers.push(selfOf(owner.expression));
    else if (receiver && receivers.length < MAX_LAMBDA_RECEIVERS) receivers.push(receiver());
  }
  return receivers;
}

/** An extension may be a member of a receiver, as well as local, imported or in the package. */
function extensionsIn(scope: Scope, key: string): Expression {
  const extension = extensionKey(key);
  const local = scope.chain.map(({ variables }) => variables.get(extension)?.value ?? UNKNOWN);
  return union([
    ...local,
    ...receiversAround(scope).map((receiver) => member(receiver, extension)),
    scope.unbound(extension),
  ]);
}

export const getterOf = (name: string): string =>
  methodKey(/^is\p{Lu}/u.test(name) ? name : `get${name.slice(0, 1).toUpperCase()}${name.slice(1)}`);

/** `read` turns a getter or an extension, which are functions, into what is wanted of it. */
export function propertyOf(owner: Expression, name: string, scope: Scope, read = resultOf): Expression {
  const key = variableKey(name);
  if (isCapitalised(name)) return firstOf([member(owner, key), member(owner, name)]);
  return propertyAmong(owner, name, extensionsIn(scope, key), read);
}

const propertyAmong = (owner: Expression, name: string, extensions: Expression, read: typeof resultOf): Expression =>
  firstOf([member(owner, variableKey(name)), read(extendedMember(owner, getterOf(name), extensions))]);

export function propertyNamed(name: string, offset: number, scope: Scope, read = resultOf): Expression {
  const key = variableKey(name);
  const plain = lookUp(key, offset, scope);
  if (plain[0] === "declared" || isLocal(key, scope)) return plain;
  if (isCapitalised(name)) return firstOf([plain, lookUp(name, offset, scope)]);
  const extensions = extensionsIn(scope, key);
  return firstOf([plain, ...receiversAround(scope).map((receiver) => propertyAmong(receiver, name, extensions, read))]);
}

/** A capital may mean a class, and any name a property that holds a function. */
export function methodOf(owner: Expression, name: string, scope: Scope): Expression {
  const key = methodKey(name);
  return firstOf([
    extendedMember(owner, key, extensionsIn(scope, key)),
    member(owner, isCapitalised(name) ? name : variableKey(name)),
  ]);
}

export function functionNamed(name: string, offset: number, scope: Scope): Expression {
  const key = methodKey(name);
  const find = (other: string): Expression => lookUp(other, offset, scope);
  if (isLocal(key, scope)) return find(key);
  const local = isLocal(variableKey(name), scope) ? find(variableKey(name)) : UNKNOWN;
  if (local[0] === "function") return local;
  if (isCapitalised(name)) return firstOf([find(key), find(name)]);
  const extensions = extensionsIn(scope, key);
  const members = receiversAround(scope).map((receiver) => extendedMember(receiver, key, extensions));
  return firstOf([...members, find(key), find(variableKey(name))]);
}
