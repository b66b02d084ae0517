import { imported, withoutTypeArguments } from "@vital/model";
import { referenceVisitor, type Scope, type Visitors } from "../facts/scope.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { loadedSpecifier, withoutCasts } from "./nodes.ts";
import { lowerTypeName } from "./types.ts";
import { lowerValue } from "./values.ts";

const refer = referenceVisitor("value", lowerValue, "object");
const referToType = referenceVisitor("type", lowerTypeName);

export const isWritten: WriteTest = writeTest({
  assignments: "assignment_expression augmented_assignment_expression",
  steps: "update_expression",
  patterns: "array_pattern parenthesized_expression non_null_expression",
});

export const referenceVisitors: Visitors = {
  identifier: refer,
  shorthand_property_identifier: refer,
  member_expression: refer,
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

function visitCall(node: SyntaxNode, scope: Scope): void {
  const specifier = loadedSpecifier(node);
  if (specifier) return scope.refer("import", () => imported(specifier));
  const callee = node.field("function");
  const base = scope.enclosingClass?.owner.extends[0];
  if (callee?.type === "super" && base) scope.call(callee, false, () => withoutTypeArguments(base()));
  // The grammar reads `await f<T>(x)` as a call of `await f`.
  visitCallOf(callee?.type === "await_expression" ? callee.first : callee, node, scope, callee);
}

function visitCallOf(written: SyntaxNode | undefined, node: SyntaxNode, scope: Scope, visited = written): void {
  const callee = withoutCasts(written);
  const name = callee?.type === "identifier" ? callee : callee?.field("property");
  const owner = callee?.field("object");
  if (name) scope.call(name, name !== callee, () => lowerValue(callee, scope), { isSuper: owner?.type === "super" });
  scope.visit(name ? owner : written);
  scope.visitChildren(node, visited);
}

/** A lower-case tag is an HTML element, whatever is in scope. */
function visitTag(node: SyntaxNode, scope: Scope): void {
  const name = node.field("name");
  const isElement = name?.type === "identifier" && /^[a-z]/.test(name.text);
  visitCallOf(isElement ? undefined : name, node, scope, name);
}
