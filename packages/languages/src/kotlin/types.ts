import { type Expression, firstOf, functionOf, instanceOf, member, UNKNOWN, union } from "@vital/model";
import { isCapitalised, lookUp } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import { qualifiedType } from "../java/names.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { nameOf } from "./imports.ts";

export const isType = (node: SyntaxNode | undefined): boolean => node?.type.endsWith("_type") ?? false;

export const typeIn = (node: SyntaxNode | undefined): SyntaxNode | undefined => node?.children.find(isType);

/** The declaration that a type's name means, without its type arguments. */
export function lowerTypeName(node: SyntaxNode | undefined, scope: Scope): Expression {
  if (node?.type !== "user_type")
    return isType(node) && node?.type !== "function_type" ? lowerTypeName(typeIn(node), scope) : UNKNOWN;
  const [first = "", ...rest] = node.childrenOfType("identifier").map(nameOf);
  const nested = rest.reduce(member, lookUp(first, node.start, scope));
  return isCapitalised(first) || rest.length === 0 ? nested : firstOf([nested, qualifiedType([first, ...rest])]);
}

export const typeArgumentsOf = (node: SyntaxNode | undefined, scope: Scope): Expression[] =>
  node
    ?.childrenOfType("type_arguments")
    .at(-1)
    ?.children.map((projection) => lowerType(typeIn(projection), scope)) ?? [];

/** An instance of a type. */
export function lowerType(node: SyntaxNode | undefined, scope: Scope): Expression {
  if (node?.type === "user_type") return instanceOf(lowerTypeName(node, scope), typeArgumentsOf(node, scope));
  if (node?.type !== "function_type") return isType(node) ? lowerType(typeIn(node), scope) : UNKNOWN;
  const list = node.child("function_type_parameters");
  const receiver = node.children.find((part) => isType(part) && part.end <= (list?.start ?? 0));
  return functionOf({
    parameters: list?.children.map((part) => lowerType(isType(part) ? part : typeIn(part), scope)) ?? [],
    receiver: receiver && lowerType(receiver, scope),
    returns: lowerType(node.last, scope),
  });
}

/** Gives the type variables, in order. */
export function bindTypeParameters(node: SyntaxNode, scope: Scope): Lazy[] {
  const constraints = node.child("type_constraints")?.children ?? [];
  return (node.child("type_parameters")?.children ?? []).map((parameter) => {
    const name = nameOf(parameter.child("identifier"));
    const bounds = [parameter, ...constraints.filter(({ first }) => first?.text === name)].flatMap(
      (holder) => typeIn(holder) ?? [],
    );
    for (const bound of bounds) scope.visit(bound);
    return scope.bindTypeVariable(name, () => union(bounds.map((bound) => lowerType(bound, scope))));
  });
}
