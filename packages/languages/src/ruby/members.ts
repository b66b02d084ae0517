// Where definitions are put. Any file may reopen a class, so each shares the members that it adds.
import { getOrCreate, type ObjectKind, UNKNOWN } from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import type { Site } from "../facts/file-draft.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import { type Combiner, Variable } from "../facts/variable.ts";
import { insideOf } from "../projects/namespaces.ts";
import { CORE_CLASSES } from "./built-ins.ts";
import { nestingOf, qualify } from "./constants.ts";
import { constantKey, moduleFunctionKey, singletonKey } from "./keys.ts";
import { namespaces, TOP_LEVEL } from "./namespaces.ts";

/**
 * Bound in a class's scope while its definitions are of the class itself; or, after `module_function`, of both sides; or,
 * in a module, of the classes that include it.
 */
export const DEFINES = { singletons: "<singletons>", both: "<both>", forIncluders: "<for includers>" };

/** Bound in the scope of a block that is a test, or a group of them. */
export const TEST = "<test>";

export const testsAround = (scope: Scope): Scope[] => scope.chain.filter(({ variables }) => variables.has(TEST));

/** What a scope binds a method under, if that is known only inside it. */
export const localMethodKey = (name: string): string => `def ${name}`;

/** A title is a part only of the names of other tests, so that rewording it changes no other id. */
function declare(name: string, kind: ObjectKind, site: Site, scope: Scope): ObjectDraft {
  const holder = testsAround(scope).at(-1)?.parent;
  const isInTest = testsAround(scope)[0]?.owner === scope.owner;
  return (holder && isInTest ? holder : scope).declare(name, kind, site, new Variable());
}

const pendingIn = cachedPer<Scope, (() => void)[]>(() => []);

/** For what a library generates. A method that the class writes itself takes precedence, and keeps the plain id. */
export function afterClassBody(scope: Scope, work: () => void): void {
  if (scope.enclosingClass) pendingIn(scope.enclosingClass).push(work);
}

export function finishClassBody(scope: Scope): void {
  for (const work of pendingIn(scope)) work();
}

export const lacks = (key: string, scope: Scope): boolean => !scope.enclosingClass?.owner.members.has(key);

/** A later definition replaces an earlier one. */
const asLast: Combiner = (options) => options.at(-1) ?? UNKNOWN;

export function memberIn(scope: Scope, key: string, combine?: Combiner): Variable {
  const { owner, qualifiedName = "", file } = scope.enclosingClass ?? scope;
  return getOrCreate(owner.members, key, () => namespaces.share(insideOf(qualifiedName), key, file, combine));
}

export const defines = (what: keyof typeof DEFINES, scope: Scope): boolean =>
  scope.chain
    .find(({ variables, kind }) => kind === "class" || variables.has(DEFINES[what]))
    ?.variables.has(DEFINES[what]) ?? false;

/** Bound in the scope of a module's body. */
export const MODULE = "<module body>";

/** The key of a method of the class or module itself. */
export function ownKey(name: string, scope: Scope): string {
  const { enclosingClass } = scope;
  return enclosingClass?.variables.has(MODULE) && !defines("forIncluders", scope)
    ? moduleFunctionKey(enclosingClass.qualifiedName ?? "", name)
    : singletonKey(name);
}

/** The keys that a method of this name gets here. */
export function keysOf(name: string, scope: Scope, isSingleton = defines("singletons", scope)): string[] {
  return isSingleton ? [ownKey(name, scope)] : defines("both", scope) ? [name, ownKey(name, scope)] : [name];
}

export function declareMember(name: string, kind: ObjectKind, keys: string[], site: Site, scope: Scope): ObjectDraft {
  const object = declare(name, kind, site, scope);
  for (const key of keys) memberIn(scope, key, asLast).declare(() => object.expression);
  return object;
}

export function declareTopLevel(name: string, site: Site, scope: Scope): ObjectDraft {
  const object = declare(name, "function", site, scope);
  const top = scope.root;
  getOrCreate(top.variables, localMethodKey(name), () => new Variable(asLast)).declare(() => object.expression);
  // One inside a block, as in a test's `describe`, belongs to whatever runs that.
  if (scope === top) namespaces.share(TOP_LEVEL, name, scope.file, asLast).declare(() => object.expression);
  return object;
}

/** The qualified name that a path gets when it is declared here. */
export function qualifiedNameOf([first = "", ...rest]: string[], scope: Scope): string {
  const nesting = nestingOf(scope);
  const isFromTop = first === "" || (rest.length > 0 && nesting.at(-1)?.split("::")[0] === first);
  return [first, ...rest].reduce(qualify, isFromTop ? "" : (nesting[0] ?? ""));
}

export function declareConstant(qualifiedName: string, kind: ObjectKind, site: Site, scope: Scope): ObjectDraft {
  const [namespace, own = ""] = [qualifiedName.split("::").slice(0, -1).join("::"), qualifiedName.split("::").at(-1)];
  const object = declare(own, kind, site, scope);
  const shared = CORE_CLASSES.has(qualifiedName) ? undefined : namespaces.share(namespace, own, scope.file);
  // Of a class that one file opens twice, the first stands for both.
  if (!shared || shared.isDeclared) return object;
  shared.declare(() => object.expression);
  // A name that is derived from a word, as an association's class is, does not tell where its capitals are.
  if (kind === "class") namespaces.share(namespace, own.toLowerCase(), scope.file).declare(() => object.expression);
  scope.root.variables.set(constantKey(qualifiedName), shared);
  if (scope.enclosingClass?.qualifiedName === namespace)
    scope.enclosingClass.owner.members.set(constantKey(own), shared);
  return object;
}
