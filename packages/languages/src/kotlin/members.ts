// What a name means after a dot, or alone: a member, an extension, or something of Java's.
import {
  builtIn,
  type Expression,
  extendedMember,
  firstOf,
  member,
  resultOf,
  selfOf,
  UNKNOWN,
  UNSEEN,
  union,
} from "@vital/model";
import { extensionKey, isCapitalised, isLocal, lookUp, methodKey, orHeld, variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import { beforeField, getterOf, setterOf } from "../java/names.ts";
import { isBuiltInValue } from "./built-ins.ts";
import { importedAs, usesCompose } from "./imports.ts";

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

const LIBRARY_VALUE = builtIn("");

const withUnseenReceiver = new WeakSet<Scope>();

/** For a lambda that surely has a receiver, whether or not its type is known. */
export function markUnseenReceiver(scope: Scope): void {
  withUnseenReceiver.add(scope);
}

/** A name that is called alone is no library's if it may be a method of a receiver whose type is unknown. */
export function orOfUnseenReceiver(callee: Expression, name: string, scope: Scope): Expression {
  const receiver = scope.chain.find((outer) => withUnseenReceiver.has(outer))?.receiver;
  if (!receiver || isCapitalised(name) || importedAs(methodKey(name), scope.file)) return callee;
  return firstOf([callee, member(firstOf([UNSEEN, receiver()]), methodKey(name))]);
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

/** What is wanted of a property: its value, or the object that reading it or assigning to it uses. */
export type Access = "value" | "read" | "write";

export function propertyOf(owner: Expression, name: string, scope: Scope, access: Access): Expression {
  const key = variableKey(name);
  if (isCapitalised(name)) return firstOf([member(owner, key), member(owner, name)]);
  return propertyAmong(owner, name, extensionsIn(scope, key), access);
}

/** Java's accessors and extensions are functions. */
function propertyAmong(owner: Expression, name: string, extensions: Expression, access: Access): Expression {
  const [field, getter] = [member(owner, variableKey(name)), extendedMember(owner, getterOf(name), extensions)];
  const written = member(owner, beforeField(getterOf(name)));
  if (access === "value") return firstOf([resultOf(written), field, resultOf(getter)]);
  if (access === "read") return firstOf([written, field, getter]);
  return firstOf([member(owner, beforeField(setterOf(name))), field, member(owner, setterOf(name)), getter]);
}

export function propertyNamed(name: string, offset: number, scope: Scope, access: Access): Expression {
  const key = variableKey(name);
  const plain = lookUp(key, offset, scope);
  if (plain[0] === "declared" || isLocal(key, scope)) return plain;
  if (isCapitalised(name)) return firstOf([plain, lookUp(name, offset, scope)]);
  const extensions = extensionsIn(scope, key);
  return firstOf([
    plain,
    ...receiversAround(scope).map((receiver) => propertyAmong(receiver, name, extensions, access)),
  ]);
}

/** A capital may mean a class, and any name a property that holds a function. */
export function methodOf(owner: Expression, name: string, scope: Scope): Expression {
  const key = methodKey(name);
  const method = extendedMember(owner, key, extensionsIn(scope, key));
  return isCapitalised(name)
    ? firstOf([method, member(owner, name)])
    : orHeld(method, member(owner, variableKey(name)));
}

export function functionNamed(name: string, offset: number, scope: Scope): Expression {
  const key = methodKey(name);
  const find = (other: string): Expression => lookUp(other, offset, scope);
  if (isLocal(key, scope)) return find(key);
  const local = isLocal(variableKey(name), scope) ? find(variableKey(name)) : UNKNOWN;
  if (local[0] === "function") return local;
  // Nearly every name with a capital is a class's. Only Compose gives one to methods and extensions.
  if (isCapitalised(name) && !usesCompose(scope.file)) return firstOf([find(key), find(name)]);
  const extensions = extensionsIn(scope, key);
  const members = receiversAround(scope).map((receiver) => extendedMember(receiver, key, extensions));
  const ofHidden = ofHiddenReceiver(key, extensions, scope);
  if (isCapitalised(name)) return orHeld(firstOf([find(key), find(name)]), firstOf([...members, ofHidden]));
  return firstOf([...members, orHeld(find(key), firstOf([find(variableKey(name)), ofHidden]))]);
}

/** A library's lambda may have a receiver of any library type, as `LazyColumn { }` has, and the project may extend that. */
function ofHiddenReceiver(key: string, extensions: Expression, scope: Scope): Expression {
  const lambda = scope.chain.find(({ kind, returns }) => kind === "function" && returns);
  if (!lambda || withUnseenReceiver.has(lambda) || isBuiltInValue(extensionKey(key))) return UNKNOWN;
  // What is imported under the name hides the package's extensions.
  const named = importedAs(extensionKey(key), scope.file);
  return extendedMember(LIBRARY_VALUE, key, named ? union(named) : extensions);
}
