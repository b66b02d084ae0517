import { imported } from "@vital/model";
import type { Scope, Visitors } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { loadedSpecifier } from "./nodes.ts";
import { lowerTypeName } from "./types.ts";
import { lowerValue } from "./values.ts";

const NAMES: ReadonlySet<string> = new Set(["identifier", "shorthand_property_identifier", "member_expression"]);

export const referenceVisitors: Visitors = {
  identifier: (node, scope) => refer("value", node, scope),
  shorthand_property_identifier: (node, scope) => refer("value", node, scope),
  member_expression: (node, scope) => refer("value", node, scope),
  type_identifier: referToType,
  nested_type_identifier: referToType,
  call_expression: visitCall,
  new_expression: (node, scope) => visitCallOf(node.field("constructor"), node, scope),
  jsx_opening_element: visitTag,
  jsx_self_closing_element: visitTag,
  jsx_closing_element: () => {},
  // Labels in a tuple type parse as parameters.
  required_parameter: (node, scope) => scope.visit(node.field("type")),
  optional_parameter: (node, scope) => scope.visit(node.field("type")),
};

function refer(usage: "call" | "value", node: SyntaxNode | undefined, scope: Scope): void {
  if (node?.type === "non_null_expression") return refer(usage, node.first, scope);
  if (!node || !NAMES.has(node.type)) return scope.visit(node);
  scope.refer(usage, () => lowerValue(node, scope));
  scope.visit(node.field("object"));
}

function referToType(node: SyntaxNode, scope: Scope): void {
  scope.refer("type", () => lowerTypeName(node, scope));
}

function visitCall(node: SyntaxNode, scope: Scope): void {
  const specifier = loadedSpecifier(node);
  if (specifier) return scope.refer("import", () => imported(specifier));
  const callee = node.field("function");
  const base = scope.owner.parent?.extends[0];
  if (callee?.type === "super" && base) scope.refer("call", base);
  // The grammar reads `await f<T>(x)` as a call of `await f`.
  visitCallOf(callee?.type === "await_expression" ? callee.first : callee, node, scope, callee);
}

function visitCallOf(callee: SyntaxNode | undefined, node: SyntaxNode, scope: Scope, visited = callee): void {
  refer("call", callee, scope);
  scope.visitChildren(node, visited);
}

/** A lower-case tag is an HTML element, whatever is in scope. */
function visitTag(node: SyntaxNode, scope: Scope): void {
  const name = node.field("name");
  const isElement = name?.type === "identifier" && /^[a-z]/.test(name.text);
  visitCallOf(isElement ? undefined : name, node, scope, name);
}
