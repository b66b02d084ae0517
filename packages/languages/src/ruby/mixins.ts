// What ties a module to the classes that include it, or are extended with it.

import { type Expression, instanceOf, member, PROTOCOL, record, superOf, UNKNOWN, union } from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import { includersOfMixin, shareInclusion } from "../facts/includers.ts";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { classOfInstance } from "./built-ins.ts";
import { pathOf } from "./constants.ts";
import { EXTENDED } from "./keys.ts";
import { MODULE, memberIn } from "./members.ts";
import { namespaces } from "./namespaces.ts";

export const CLASS_METHODS = "ClassMethods";

/** What `self` may be in a module's methods, besides the module. Takes the scope of its body. */
export const includersOf: (body: Scope) => Expression = cachedPer((body: Scope): Expression => {
  if (!body.variables.has(MODULE)) return UNKNOWN;
  const name = body.qualifiedName?.split("::").at(-1) ?? "";
  const outer = body.parent?.enclosingClass;
  if (name === CLASS_METHODS && outer) return classOfInstance(instancesOf(outer));
  return includersOfMixin(body.owner.expression, name);
});

const instancesOf = (body: Scope): Expression => union([instanceOf(body.owner.expression), includersOf(body)]);

export function addIncluder(written: SyntaxNode, module: Lazy, side: "class" | "instance", scope: Scope): void {
  const [name, body] = [pathOf(written)?.at(-1), scope.enclosingClass];
  if (!name || !body) return;
  const includer = (): Expression => (side === "class" ? classOfInstance(instancesOf(body)) : instancesOf(body));
  shareInclusion({ name, mixin: module, includer }, namespaces, scope.file);
}

/** The last module to be added is asked first, and those of the ancestors last. */
export function extendWith(module: Lazy, scope: Scope): void {
  const inherited = member(superOf(scope.enclosingClass?.owner.expression ?? UNKNOWN), EXTENDED);
  const inTurn = (modules: readonly Expression[]): Expression =>
    record([[PROTOCOL.rest, union([...modules.toReversed(), inherited])]]);
  memberIn(scope, EXTENDED, inTurn).declare(module);
}
