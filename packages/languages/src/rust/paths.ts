// What a path such as `crate::a::B` means. Types, values and macros each have names of their own.

import { baseName, type Expression, external, firstOf, member, UNKNOWN } from "@vital/model";
import type { Lowerer } from "../facts/lowering.ts";
import { isCapitalised, methodKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import { unknown } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { moduleOf } from "./modules.ts";

export type KeyOf = (name: string) => string;

/** The names of a path, in order. One that starts with `::` starts with an empty one. */
export type Path = (SyntaxNode | undefined)[];

export const typeKey: KeyOf = (name) => name;
export const valueKey: KeyOf = methodKey;
export const macroKey: KeyOf = (name) => `${name}!`;

export const nameOf = (node: SyntaxNode): string => node.text.replace(/^r#/, "");

/** A file or a `mod` block. Its qualified name is what its exports start with. */
export const isModule = ({ qualifiedName }: Scope): boolean => qualifiedName !== undefined;

export const moduleValue = ({ file, qualifiedName = "" }: Scope): Expression =>
  moduleOf("self", baseName(file.path), qualifiedName);

/** A module sees nothing of those around it, but their macros. */
export function lookUp(key: string, offset: number, from: Scope): Expression {
  const globbed: Expression[] = [];
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const variable = scope.variables.get(key);
    if (variable && variable.visibleFrom <= offset) return firstOf([...globbed, variable.value]);
    if (!isModule(scope)) globbed.push(...scope.opened.map((holder) => member(holder(), key)));
    else {
      if (scope.opened.length > 0) globbed.push(member(moduleValue(scope), key));
      if (!key.endsWith("!")) break;
    }
  }
  return firstOf([...globbed, external(key)]);
}

export function segmentsOf(node: SyntaxNode | undefined): Path {
  if (!node?.type.startsWith("scoped_")) return [node];
  return [...segmentsOf(node.field("path")), node.field("name")];
}

/** `lowerStart` reads a first segment that is a type and no mere name, as in `Vec::<u8>::new`. */
export function lowerSegments(segments: Path, keyOf: KeyOf, scope: Scope, lowerStart: Lowerer = unknown): Expression {
  const [first, second] = segments;
  const [start, used] = first ? startOf(segments, keyOf, scope, lowerStart) : [crateNamed(second), 2];
  return segments.slice(used).reduce<Expression>((owner, name, index, rest) => {
    const isLast = index === rest.length - 1;
    return name ? member(owner, (isLast ? keyOf : typeKey)(nameOf(name))) : UNKNOWN;
  }, start);
}

const crateNamed = (name: SyntaxNode | undefined): Expression => (name ? moduleOf("extern", nameOf(name)) : UNKNOWN);

function startOf(segments: Path, keyOf: KeyOf, scope: Scope, lowerStart: Lowerer): [start: Expression, used: number] {
  const first = segments[0] as SyntaxNode;
  const file = baseName(scope.file.path);
  if (first.type === "crate") return [moduleOf("crate", file), 1];
  if (first.type === "self" || first.type === "super") {
    const used = segments.findLastIndex((name) => name?.type === "super" || name === first) + 1;
    const modules = scope.chain.filter(isModule);
    const ups = used - Number(first.type === "self");
    const inFile = modules[ups];
    return [inFile ? moduleValue(inFile) : moduleOf("super", file, String(ups - modules.length + 1)), used];
  }
  if (!first.type.endsWith("identifier")) return [lowerStart(first, scope), 1];
  const [name, isAlone] = [nameOf(first), segments.length === 1];
  const known = lookUp((isAlone && name !== "Self" ? keyOf : typeKey)(name), first.start, scope);
  const mayBeCrate = !isCapitalised(name) && (!isAlone || first.parent?.type.includes("use"));
  if (!mayBeCrate || known[0] === "import") return [known, 1];
  // Of names that are all outside the index the last counts, and an imported one says which library it is from.
  return [
    known[0] === "member" ? ["first", [known, crateNamed(first), known]] : firstOf([known, crateNamed(first)]),
    1,
  ];
}
