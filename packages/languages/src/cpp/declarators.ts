// C writes a name inside its type.
import type { SyntaxNode } from "../syntax/node.ts";

export interface Declarator {
  name: SyntaxNode | undefined;
  /** The node with its parameters, if it is a function or a pointer to one. */
  signature: SyntaxNode | undefined;
  isFunction: boolean;
  value: SyntaxNode | undefined;
}

export function readDeclarator(whole: SyntaxNode | undefined): Declarator {
  let node = whole;
  let signature: SyntaxNode | undefined;
  let isFunction = false;
  while (node?.type.endsWith("declarator") && node.type !== "structured_binding_declarator") {
    // What is nearest to the name says what it is.
    if (node.type.endsWith("function_declarator")) [signature, isFunction] = [node, true];
    else if (/pointer|array|reference/.test(node.type)) isFunction = false;
    node =
      node.field("declarator") ??
      node.children.find(
        ({ type, role }) => role === null && /(declarator|identifier|_name|primitive_type)$/.test(type),
      );
  }
  const conversion =
    node?.type === "operator_cast" ? node : node?.last?.type === "operator_cast" ? node.last : undefined;
  if (conversion) return { ...readDeclarator(conversion.field("declarator")), name: node };
  return { name: node, signature, isFunction, value: whole?.field("value") };
}

export const parameterNodesOf = (signature: SyntaxNode | undefined): readonly SyntaxNode[] =>
  signature?.field("parameters")?.children.filter(({ text }) => text !== "void") ?? [];

/** Without its name and its default. */
export function writtenType(parameter: SyntaxNode): string {
  const { name } = readDeclarator(parameter.field("declarator"));
  const end = (parameter.field("default_value")?.start ?? parameter.end) - parameter.start;
  const text = parameter.text.slice(0, end).replace(/=\s*$/, "");
  return name ? text.slice(0, name.start - parameter.start) + text.slice(name.end - parameter.start) : text;
}
