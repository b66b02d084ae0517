// Where a method or a property is looked for.

import { type Expression, firstOf, instanceOf, member, UNKNOWN, union } from "@vital/model";
import { includersOfMixin, shareInclusion } from "../facts/includers.ts";
import type { Scope } from "../facts/scope.ts";
import type { Combiner, Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { FORWARDS, UNDECLARED } from "./built-ins.ts";
import { KEY_OF, lowerThis, propertyKey } from "./names.ts";
import { namespaces } from "./namespaces.ts";
import { lastNameOf } from "./syntax.ts";

/** Bound in the scope of a trait's body. */
export const TRAIT = "<trait>";

/** A test calls these of its base so often that they would bury the other unresolved calls. */
const OF_TEST_CASES = /^(assert|expect|createMock$|createStub$|getMockBuilder$|markTest)/;

function includersAround({ enclosingClass: body }: Scope): Expression {
  if (!body?.variables.has(TRAIT)) return UNKNOWN;
  return includersOfMixin(body.owner.expression, KEY_OF.class(body.owner.name));
}

export function addIncluder(written: string, mixin: Lazy, scope: Scope): void {
  const includer = (): Expression => union([instanceOf(scope.owner.expression), includersAround(scope)]);
  shareInclusion({ name: KEY_OF.class(lastNameOf(written)), mixin, includer }, namespaces, scope.file);
}

const placesOf = (owner: Expression, key: string): Expression[] => [
  member(owner, key),
  member(member(owner, FORWARDS), key),
];

export const methodOf = (owner: Expression, name: string): Expression =>
  firstOf([...placesOf(owner, KEY_OF.function(name)), member(owner, UNDECLARED)]);

export function ownMethod(name: string, scope: Scope): Expression {
  const [self, key] = [lowerThis(scope), KEY_OF.function(name)];
  if (OF_TEST_CASES.test(name)) return firstOf([member(self, key), member(includersAround(scope), key)]);
  return firstOf([...placesOf(self, key), member(includersAround(scope), key), member(self, UNDECLARED)]);
}

export function ownProperty(key: string, scope: Scope): Expression {
  const body = scope.enclosingClass;
  // Outside a class, a closure has been bound to something, as a test's is.
  if (!body) return scope.root.variables.get(key)?.value ?? UNKNOWN;
  const places = placesOf(lowerThis(scope), key).slice(0, body.owner.members.has(FORWARDS) ? 2 : 1);
  return firstOf([...places, member(includersAround(scope), key)]);
}

/** The method that reading a property runs. */
export const getterKey = (name: string): string => `${propertyKey(name)}()`;

/** The method that assigning to a property runs. */
export const setterKey = (name: string): string => `${propertyKey(name)}=`;

/** For a call that is made only if there is such a method. It is never unresolved. */
export function callIfDefined({ start }: SyntaxNode, callee: Lazy, scope: Scope): void {
  scope.call({ start, text: "" }, false, callee);
}

/** Every object that stands for it, and the first of its types that is known. */
const asMagic: Combiner = (options) =>
  union([...options.filter(([form]) => form === "declared"), firstOf(options.filter(([form]) => form !== "declared"))]);

/** For a member that `__get` or `__call` provides. One that is declared hides it. */
export function addMagicMember(key: string, scope: Scope, ...sources: Lazy[]): void {
  for (const source of sources) scope.owner.member(key, asMagic).assign(source);
}
