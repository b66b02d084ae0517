// The parts of calls, literals and attributes.
import type { SyntaxNode } from "../syntax/node.ts";

/** What a string spells. */
export interface Word {
  text: string;
  start: number;
  node: SyntaxNode;
}

export const lastNameOf = (name: string): string => name.slice(name.lastIndexOf("\\") + 1);

export const isName = (node: SyntaxNode | undefined): boolean =>
  /^((qualified_|relative_)?name|relative_scope)$/.test(node?.type ?? "");

export const argumentsOf = (call: SyntaxNode): SyntaxNode[] =>
  (call.child("arguments")?.children ?? []).flatMap(({ last }) => last ?? []);

/** Nothing, for a function. */
export const receiverOf = (call: SyntaxNode): SyntaxNode | undefined => (call.field("name") ? call.first : undefined);

/** In lower case. `new` stands for any constructor. */
export function nameOfCall(call: SyntaxNode): string {
  if (call.type === "object_creation_expression") return "new";
  const name = call.field("name") ?? call.first;
  return name && isName(name) ? lastNameOf(name.text).toLowerCase() : "";
}

/** Nothing, if it is computed. */
export function wordOf(node: SyntaxNode | undefined): Word | undefined {
  const isPlain = (part: SyntaxNode): boolean => /^(string_content|escape_sequence)$/.test(part.type);
  if (node?.type !== "string" && !(node?.type === "encapsed_string" && node.children.every(isPlain))) return undefined;
  return { text: node.text.slice(1, -1).replace(/\\([\\'"])/g, "$1"), start: node.start, node };
}

/** An array's elements. One with no key is its own. */
export const entriesOf = (node: SyntaxNode | undefined): [key: SyntaxNode, value: SyntaxNode][] =>
  node?.type === "array_creation_expression"
    ? node.children.flatMap(({ first, last }) => (first && last ? [[first, last]] : []))
    : [];

export const isClassName = (node: SyntaxNode | undefined): boolean =>
  node?.type === "class_constant_access_expression" && node.last?.text === "class";

export const attributeOf = (declaration: SyntaxNode, names: RegExp): SyntaxNode | undefined =>
  declaration
    .field("attributes")
    ?.children.flatMap(({ children }) => children)
    .find(({ first }) => names.test(lastNameOf(first?.text ?? "")));

export const namedArgumentOf = (call: SyntaxNode | undefined, name: string): SyntaxNode | undefined =>
  call?.child("arguments")?.children.find((argument) => argument.field("name")?.text === name)?.last;

export const methodNamed = (type: SyntaxNode, name: string): SyntaxNode | undefined =>
  type.field("body")?.children.find((node) => node.type === "method_declaration" && node.field("name")?.text === name);

/** What the last statement of a function's body returns. */
export function returnedBy(method: SyntaxNode | undefined): SyntaxNode | undefined {
  const last = method?.field("body")?.last;
  return last?.type === "return_statement" ? last.first : undefined;
}
