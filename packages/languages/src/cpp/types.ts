import { builtIn, type Expression, firstOf, functionOf, instanceOf, typeVariable, UNKNOWN } from "@vital/model";
import { type Lowerer, lowerer } from "../facts/lowering.ts";
import { lookUp, positional } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { type Declarator, parameterNodesOf, readDeclarator } from "./declarators.ts";
import { type KeyOf, lowerQualified, nameOf, segmentsOf, tagKey, typeKey } from "./names.ts";

export const templateArgumentsOf = (name: SyntaxNode | undefined, scope: Scope): Expression[] =>
  name?.type.startsWith("template_")
    ? (name.field("arguments")?.children.map((type) => lowerType(type, scope)) ?? [])
    : [];

/** What a plain or a qualified name means as this kind of name. */
export function lowerPath(segments: (SyntaxNode | undefined)[], keyOf: KeyOf, scope: Scope): Expression {
  const [last, outer] = [segments.at(-1), segments.slice(0, -1)];
  if (!last) return UNKNOWN;
  const key = keyOf(nameOf(last));
  if (outer.length === 0) return lookUp(key, last.start, scope);
  return lowerQualified(outer.map(nameOf), key, () => lowerOwner(outer, scope), scope);
}

/** An instance of the type that a path names. */
export const lowerOwner = (segments: (SyntaxNode | undefined)[], scope: Scope): Expression =>
  instanceOf(lowerPath(segments, typeKey, scope), templateArgumentsOf(segments.at(-1), scope));

/** The declaration that a type's name means. */
export function lowerTypeName(node: SyntaxNode | undefined, scope: Scope): Expression {
  if (!node?.type.endsWith("_specifier")) return lowerPath(segmentsOf(node), typeKey, scope);
  const path = segmentsOf(node.field("name"));
  return scope.file.valueOfNode(node) ?? firstOf([lowerPath(path, tagKey, scope), lowerPath(path, typeKey, scope)]);
}

/** An instance of a type. Pointers, references and arrays are what they lead to. */
export const lowerType: Lowerer = lowerer({
  primitive_type: (node) => builtIn(node.text),
  sized_type_specifier: (node) => builtIn(node.text),
  type_descriptor: (node, scope) => lowerDeclared(node.field("type"), readDeclarator(node.field("declarator")), scope),
  struct_specifier: (node, scope) => instanceOf(lowerTypeName(node, scope)),
  class_specifier: (node, scope) => instanceOf(lowerTypeName(node, scope)),
  union_specifier: (node, scope) => instanceOf(lowerTypeName(node, scope)),
  enum_specifier: (node, scope) => instanceOf(lowerTypeName(node, scope)),
  type_identifier: lowerNamedType,
  template_type: lowerNamedType,
  qualified_identifier: lowerNamedType,
  dependent_type: lowerNamedType,
  default: UNKNOWN,
});

function lowerNamedType(node: SyntaxNode, scope: Scope): Expression {
  const segments = segmentsOf(node);
  const isFunction = nameOf(segments.at(-1)) === "function" && nameOf(segments[0]) === "std";
  return isFunction ? (templateArgumentsOf(segments.at(-1), scope)[0] ?? UNKNOWN) : lowerOwner(segments, scope);
}

/** The type of a variable, a field or an alias. */
export function lowerDeclared(type: SyntaxNode | undefined, { signature }: Declarator, scope: Scope): Expression {
  if (!signature) return lowerType(type, scope);
  return functionOf({
    parameters: parameterNodesOf(signature).map((node) => lowerType(node.field("type"), scope)),
    returns: lowerType(type, scope),
  });
}

const nameOfParameter = (parameter: SyntaxNode): string =>
  (parameter.field("name") ?? (parameter.type.includes("type_parameter") ? parameter.first : undefined))?.text ?? "";

export function bindTemplateParameters(template: SyntaxNode, scope: Scope): void {
  for (const name of template.field("parameters")?.children.map(nameOfParameter) ?? []) {
    if (name) scope.bind(name).declare(() => typeVariable(name));
  }
}

/** The type variables of the template that a declaration is, in order. */
export function templateParametersOf({ parent }: SyntaxNode): Lazy[] {
  const parameters = parent?.type === "template_declaration" ? parent.field("parameters")?.children : undefined;
  return (
    parameters?.map((parameter, index) => () => typeVariable(nameOfParameter(parameter) || positional(index))) ?? []
  );
}
