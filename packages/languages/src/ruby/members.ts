// Where definitions are put. Any file may reopen a class, so each shares the members that it adds.
import { getOrCreate, type ObjectKind, UNKNOWN } from "@vital/model";
import type { Site } from "../facts/file-draft.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import { type Combiner, Variable } from "../facts/variable.ts";
import { insideOf } from "../projects/namespaces.ts";
import { CORE_CLASSES } from "./built-ins.ts";
import { constantKey, moduleFunctionKey, nestingOf, qualify, singletonKey } from "./constants.ts";
import { namespaces } from "./modules.ts";
import { TOP_LEVEL } from "./values.ts";

/** Bound in a class's scope while its definitions are of the class itself; or, after `module_function`, of both sides. */
export const DEFINES = { singletons: "<singletons>", both: "<both>" };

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
export function ownKey(name: string, { enclosingClass }: Scope): string {
  return enclosingClass?.variables.has(MODULE)
    ? moduleFunctionKey(enclosingClass.qualifiedName ?? "", name)
    : singletonKey(name);
}

/** The keys that a method of this name gets here. */
export function keysOf(name: string, scope: Scope, isSingleton = defines("singletons", scope)): string[] {
  return isSingleton ? [ownKey(name, scope)] : defines("both", scope) ? [name, ownKey(name, scope)] : [name];
}

export function declareMember(name: string, kind: ObjectKind, keys: string[], site: Site, scope: Scope): ObjectDraft {
  const object = scope.declare(name, kind, site, new Variable());
  for (const key of keys) memberIn(scope, key, asLast).declare(() => object.expression);
  return object;
}

export function declareTopLevel(name: string, site: Site, scope: Scope): ObjectDraft {
  const object = scope.declare(name, "function", site, new Variable());
  const top = scope.root;
  getOrCreate(top.variables, `def ${name}`, () => new Variable(asLast)).declare(() => object.expression);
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
  const object = scope.declare(own, kind, site, new Variable());
  const shared = CORE_CLASSES.has(qualifiedName) ? undefined : namespaces.share(namespace, own, scope.file);
  // Of a class that one file opens twice, the first stands for both.
  if (!shared || shared.isDeclared) return object;
  shared.declare(() => object.expression);
  scope.root.variables.set(constantKey(qualifiedName), shared);
  if (scope.enclosingClass?.qualifiedName === namespace)
    scope.enclosingClass.owner.members.set(constantKey(own), shared);
  return object;
}
