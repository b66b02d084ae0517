// Namespaces and `use` lines. The names of namespaces, classes and functions ignore case.

import { type Expression, external, firstOf, imported, member, selfOf, UNKNOWN } from "@vital/model";
import { mapPer } from "../facts/caches.ts";
import { gathered } from "../facts/includers.ts";
import { enclosingType, methodKey, variableKey } from "../facts/names.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { DESCRIBED } from "./frameworks/types.ts";
import { lastNameOf } from "./syntax.ts";

export const KEY_OF = {
  class: (name: string): string => name.toLowerCase(),
  function: (name: string): string => methodKey(name.toLowerCase()),
  const: (name: string): string => `::${name}`,
};

export type NameKind = keyof typeof KEY_OF;

/** Classes that a framework also gives a global name, as views use them. */
export const ALIASES = gathered("aliases");

/** What a class's scope binds its base to. */
export const PARENT = "<parent>";

export const propertyKey = (name: string): string => variableKey(name.replace(/^&?\$/, ""));

/** The qualified name that each `use` stands for, by its key. */
const usesIn = mapPer<Scope, string>();

export const namespaceOf = (scope: Scope): string => scope.namespace.qualifiedName ?? "";

export const nameVisitors: Visitors = {
  root(root, top): void {
    let scope = enterNamespace(undefined, top);
    for (const child of root.children) {
      if (child.type !== "namespace_definition") scope.visit(child);
      else {
        scope = enterNamespace(child.field("name"), top);
        scope.visit(child.field("body"));
      }
    }
  },
  namespace_use_declaration(node, scope): void {
    for (const { name, alias, kind } of importsOf(node)) {
      usesIn(scope.namespace).set(KEY_OF[kind](alias), name);
      scope.refer("import", () => qualified(name, kind));
    }
  },
};

export function importsOf(node: SyntaxNode): { name: string; alias: string; kind: NameKind }[] {
  const prefix = node.child("namespace_name")?.text;
  const clauses = (node.field("body") ?? node).childrenOfType("namespace_use_clause");
  return clauses.map((clause) => {
    const holders = prefix ? [clause, node] : [clauses[0], node];
    const kind = (["function", "const"] as const).find((word) => holders.some((holder) => holder?.has(word)));
    const name = (prefix ? `${prefix}\\${clause.first?.text}` : (clause.first?.text ?? "")).replace(/^\\/, "");
    return { name, alias: clause.field("alias")?.text ?? lastNameOf(name), kind: kind ?? "class" };
  });
}

/** A class's name with its `use` line applied. */
export function unaliased(written: string, scope: Scope | undefined): string {
  const [first = "", ...rest] = written.split("\\");
  return [(scope && usesIn(scope.namespace).get(KEY_OF.class(first))) ?? first, ...rest].filter(Boolean).join("\\");
}

function enterNamespace(name: SyntaxNode | undefined, top: Scope): Scope {
  const scope = top.enter("block");
  scope.qualifiedName = name?.text.toLowerCase() ?? "";
  return scope;
}

export function qualified(name: string, kind: NameKind): Expression {
  const namespace = name.slice(0, Math.max(0, name.lastIndexOf("\\"))).replace(/^\\/, "");
  const inIndex = member(imported(namespace.toLowerCase()), KEY_OF[kind](lastNameOf(name)));
  if (!namespace && kind === "class")
    return firstOf([inIndex, member(imported(ALIASES), KEY_OF.class(lastNameOf(name)))]);
  const whole = name.replace(/^\\/, "").toLowerCase();
  return DESCRIBED.has(whole) ? firstOf([inIndex, external(whole)]) : inIndex;
}

/** The qualified name of a library's class that the built-ins describe. */
export function describedName(type: Expression): string | undefined {
  const last = type[0] === "first" ? type[1].at(-1) : undefined;
  return last?.[0] === "external" && DESCRIBED.has(last[1]) ? last[1] : undefined;
}

/** Takes a name as it is written, in code or in a doc comment. */
export function lowerName(written: string, kind: NameKind, scope: Scope): Expression {
  const [first = "", ...rest] = written.split("\\");
  const relative = kind === "class" && rest.length === 0 ? relativeClass(first.toLowerCase(), scope) : undefined;
  if (relative) return relative;
  if (!first) return qualified(written, kind);
  const namespaceScope = scope.namespace;
  const used = usesIn(namespaceScope).get(KEY_OF[rest.length > 0 ? "class" : kind](first));
  if (used) return qualified([used, ...rest].join("\\"), kind);
  const own = rest.length === 0 ? namespaceScope.variables.get(KEY_OF[kind](first))?.value : undefined;
  if (own) return own;
  const inNamespace = qualified([namespaceOf(scope), ...(first === "namespace" ? rest : [written])].join("\\"), kind);
  // A function or a constant that the namespace lacks is a global one.
  return kind === "class" || rest.length > 0
    ? inNamespace
    : firstOf([inNamespace, qualified(first, kind), external(KEY_OF[kind](first))]);
}

function relativeClass(word: string, scope: Scope): Expression | undefined {
  if (word === "self" || word === "static") return enclosingType(scope);
  return word === "parent" ? (scope.enclosingClass?.variables.get(PARENT)?.value ?? UNKNOWN) : undefined;
}

export const lowerThis = (scope: Scope): Expression => selfOf(enclosingType(scope));
