// A file exports all that it declares, under its qualified name, and sees what the files that it includes export.
import { type Expression, external, firstOf, freeName, member, UNKNOWN } from "@vital/model";
import { cachedPer, cachedPerKey, mapPer } from "../facts/caches.ts";
import { isCapitalised, isLocal, lookUp, methodKey, variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { Combiner } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";

export type KeyOf = (name: string) => string;

export const typeKey: KeyOf = (name) => name;

/** In C, `struct list` and `list` are different names. */
export const tagKey: KeyOf = (name) => `struct ${name}`;

export const qualify = (outer: string, name: string): string => (outer ? `${outer}::${name}` : name);

/** Of the alternatives that `#if` chooses between, the first stands for all. */
export const firstOnly: Combiner = ([first]) => first ?? UNKNOWN;

/** What each `namespace short = long` stands for. Each `using namespace` is kept under its own name, after a space. */
export const namespacesIn = mapPer<Scope, string>();

export const qualifiedNameAround = (scope: Scope): string => scope.namespace.qualifiedName ?? "";

/** Where a name is looked up, innermost first. */
const prefixesAround = (scope: Scope): string[] => prefixesOf(nearestNamespace(scope));

const nearestNamespace = (scope: Scope): Scope =>
  scope.parent && scope.qualifiedName === undefined && namespacesIn(scope).size === 0
    ? nearestNamespace(scope.parent)
    : scope;

const prefixesOf = cachedPer(({ chain }: Scope): string[] => {
  const outers = chain.flatMap(({ qualifiedName }) => qualifiedName ?? []);
  const used = chain.flatMap((outer) =>
    [...namespacesIn(outer)].flatMap(([key, name]) => (key.startsWith(" ") && name !== "std" ? name : [])),
  );
  return [...new Set([...outers, ...used.flatMap((name) => outers.map((outer) => qualify(outer, name)))])];
});

export const unbound = (key: string, scope: Scope): Expression => seenFrom(nearestNamespace(scope), key);

const seenFrom = cachedPerKey((scope: Scope, key): Expression => {
  const names = prefixesAround(scope).map((prefix) => freeName(qualify(prefix, key)));
  // C++ may leave `struct` out before a type that C declares.
  return firstOf(/^\w+$/.test(key) ? [...names, freeName(tagKey(key)), external(key)] : [...names, external(key)]);
});

/** The parts of `a::B<T>::c`. One that starts with `::` starts with nothing. */
export function segmentsOf(node: SyntaxNode | undefined): (SyntaxNode | undefined)[] {
  if (node?.type === "dependent_name" || node?.type === "dependent_type") return segmentsOf(node.last);
  return node?.type === "qualified_identifier" ? [node.field("scope"), ...segmentsOf(node.last)] : [node];
}

/** Without any template arguments. An operator is one word with its symbol. */
export function nameOf(segment: SyntaxNode | undefined): string {
  const name = segment?.type.startsWith("template_") ? segment.field("name") : segment;
  if (name?.type === "operator_cast") return `operator ${name.field("type")?.text.replace(/<.*|.*::/gs, "")}`;
  return name?.text.replace(/\s+(?!\w)/g, "").replace(/\s+/g, " ") ?? "";
}

/** `owner` is the type that the qualifier names, if it is no namespace. */
export function lowerQualified(qualifier: string[], key: string, owner: () => Expression, scope: Scope): Expression {
  const [first = "", ...rest] = qualifier;
  if (first === "std") return rest.length > 0 ? member(owner(), key) : external(key);
  const alias = scope.chain.map((outer) => namespacesIn(outer).get(first)).find(Boolean);
  const written = [alias ?? first, ...rest, key].reduce(qualify);
  const names = (first ? prefixesAround(scope) : [""]).map((prefix) => freeName(qualify(prefix, written)));
  if (!first && rest.length === 0) return firstOf(names);
  // A macro may have opened the outermost namespace, and then its members seem global.
  const bare = isCapitalised(first) || !first ? [] : [freeName([...rest, key].reduce(qualify))];
  return firstOf([member(owner(), key), ...names, ...bare, external(key)]);
}

/** Anything that can be called: a function, a type, or a variable that holds one. */
export function callableAmong(name: string, find: (key: string) => Expression): Expression {
  // Whatever is outside the index is known by the last of these.
  return firstOf([find(methodKey(name)), find(variableKey(name)), find(name), external(methodKey(name))]);
}

/** `using db::open` binds every kind of name, since it does not say which it means. */
export const isLocalVariable = (name: string, scope: Scope): boolean =>
  isLocal(variableKey(name), scope) && !isLocal(methodKey(name), scope);

export function functionNamed(name: SyntaxNode, scope: Scope): Expression {
  const [text, find] = [nameOf(name), (key: string): Expression => lookUp(key, name.start, scope)];
  return isLocalVariable(text, scope) ? find(variableKey(text)) : callableAmong(text, find);
}
