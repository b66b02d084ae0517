import { builtIn, type Expression, firstOf, instanceOf, member, UNKNOWN } from "@vital/model";
import { asAnyChild, asLastChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import { isCapitalised, lookUp } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { qualifiedType } from "./names.ts";

const OBJECT = builtIn("Object");

export const arrayOf = (item: Expression): Expression => builtIn("[]", item);

/** `val` is Lombok's. */
export const isInferred = (type: SyntaxNode | undefined): boolean => /^(var|(lombok\.)?val)$/.test(type?.text ?? "");

/** The declaration that a type's name means, without its type arguments. */
export function lowerTypeName(node: SyntaxNode | undefined, scope: Scope): Expression {
  switch (node?.type) {
    case "type_identifier":
    case "identifier":
      return lookUp(node.text, node.start, scope);
    case "generic_type":
      return lowerTypeName(node.first, scope);
    case "annotated_type":
      return lowerTypeName(node.last, scope);
    case "scoped_type_identifier":
    case "scoped_identifier":
      return orQualified(member(lowerTypeName(node.first, scope), node.last?.text ?? ""), node);
    default:
      return UNKNOWN;
  }
}

/** A dotted name that starts in lower case may spell out a package. */
export function orQualified(meaning: Expression, node: SyntaxNode): Expression {
  const parts = node.end - node.start < 200 && /^\p{Ll}[\p{L}\p{N}_.]*$/u.test(node.text) ? node.text.split(".") : [];
  const endsPackage = parts.length > 1 && parts.findIndex(isCapitalised) === parts.length - 1;
  return endsPackage ? firstOf([meaning, qualifiedType(parts)]) : meaning;
}

/** An instance of a type. */
export const lowerType: Lowerer = lowerer({
  integral_type: (node) => builtIn(node.text),
  floating_point_type: (node) => builtIn(node.text),
  boolean_type: (node) => builtIn(node.text),
  array_type: (node, scope) => withDimensions(lowerType(node.field("element"), scope), node),
  annotated_type: asLastChild,
  wildcard: asLastChild,
  catch_type: asAnyChild,
  type_bound: asAnyChild,
  default: (node, scope) => instanceOf(lowerTypeName(node, scope), typeArgumentsOf(node, scope)),
});

export const typeArgumentsOf = (node: SyntaxNode | undefined, scope: Scope): Expression[] =>
  node?.child("type_arguments")?.children.map((type) => lowerType(type, scope)) ?? [];

/** Brackets may follow a type, or the name that is declared. */
export function withDimensions(item: Expression, node: SyntaxNode): Expression {
  const brackets = node
    .fields("dimensions")
    .flatMap(({ type, text }) => (type === "dimensions" ? text.match(/\[/g) : "["));
  return brackets.reduce<Expression>(arrayOf, item);
}

/** Gives the type variables, in order. */
export function bindTypeParameters(node: SyntaxNode, scope: Scope): Lazy[] {
  return (node.field("type_parameters")?.children ?? []).map((parameter) => {
    const [name = "", bound] = [parameter.child("type_identifier")?.text, parameter.child("type_bound")];
    scope.visit(bound);
    return scope.bindTypeVariable(name, () => (bound ? lowerType(bound, scope) : OBJECT));
  });
}
