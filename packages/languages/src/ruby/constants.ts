// What a constant means, and which `self` code runs with.
import { type Expression, external, firstOf, imported, member, UNKNOWN } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { CORE_CLASSES } from "./built-ins.ts";
import { constantKey } from "./keys.ts";

/**
 * Bound in a scope where `self` is a class, or an instance; or, in a block that rebinds it, nothing known. An instance is
 * of the enclosing class, unless its variable is declared.
 */
export const SELF = { class: "<class>", instance: "<instance>", unknown: "<unknown>" };

const SIDES = ["class", "instance", "unknown"] as const;

/** No class has this name. */
const ANY_CLASS = "*";

export const qualify = (outer: string, name: string): string => (outer && name ? `${outer}::${name}` : outer || name);

export const isConstant = (node: SyntaxNode | undefined): boolean =>
  node?.type === "constant" || node?.type === "scope_resolution";

/** The names of a constant's path. It starts with an empty one after `::`, and is undefined if it starts with a value. */
export function pathOf(node: SyntaxNode | undefined): string[] | undefined {
  if (node?.type === "constant") return [node.text];
  if (node?.type !== "scope_resolution") return undefined;
  const outer = node.field("scope") ? pathOf(node.field("scope")) : [""];
  return outer && [...outer, node.field("name")?.text ?? ""];
}

/** The classes and modules that code is written in, innermost first. */
export const nestingOf = (scope: Scope): string[] => scope.chain.flatMap(({ qualifiedName }) => qualifiedName ?? []);

/**
 * `except` is the class whose base or mixin this is. In `class Error < Error` the base is another, and what the class
 * inherits cannot be asked yet.
 */
export function lowerConstant(node: SyntaxNode | undefined, scope: Scope, except?: string): Expression {
  const path = pathOf(node);
  if (!node || !path) return UNKNOWN;
  const [name = "", written] = [path.at(-1), path.slice(0, -1).filter(Boolean).join("::")];
  const shared = (outer: string): Expression[] => {
    const namespace = qualify(outer, written);
    if (qualify(namespace, name) === except) return [];
    const own = scope.root.variables.get(constantKey(qualify(namespace, name)));
    return [own?.value ?? member(imported(namespace), name)];
  };
  const lexical = path[0] === "" ? [] : nestingOf(scope).filter(Boolean).flatMap(shared);
  const ownClass = except ? undefined : scope.enclosingClass?.owner.expression;
  const holder = path.length > 1 ? lowerConstant(node.field("scope"), scope, except && ANY_CLASS) : ownClass;
  const inherited = holder ? [member(holder, constantKey(name))] : [];
  const global = path.length === 1 && CORE_CLASSES.has(name) ? [] : shared("");
  return firstOf([
    ...lexical,
    ...(path.length > 1 ? [...global, ...inherited] : [...inherited, ...global]),
    external(qualify(written, name)),
  ]);
}

/** The nearest scope that says what `self` is. */
export const selfScopeOf = (scope: Scope): Scope | undefined =>
  scope.chain.find(({ variables }) => SIDES.some((side) => variables.has(SELF[side])));

export function selfIn(scope: Scope): keyof typeof SELF {
  const variables = selfScopeOf(scope)?.variables;
  return SIDES.find((side) => variables?.has(SELF[side])) ?? "instance";
}

/** A scope in which `self` is the enclosing class, or an instance of it, or else `value`. */
export function withSelf(side: keyof typeof SELF, scope: Scope, value?: Lazy): Scope {
  const inner = scope.enter("block");
  const self = inner.bind(SELF[side]);
  if (value) self.declare(value);
  return inner;
}

/** Whether code here runs once, as its class is defined. */
export const isInClassBody = (scope: Scope): boolean =>
  scope.outsideBlocks.kind === "class" && selfIn(scope) === "class";
