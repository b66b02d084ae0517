import { narrowRightSide } from "../facts/conditions.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { referenceVisitor } from "../facts/scope.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { typeTestsOf } from "./locals.ts";
import { lastNameOf, lowerName } from "./names.ts";
import { isName, lowerCallee, lowerValue } from "./values.ts";

const refer = referenceVisitor("value", lowerValue);

export const isWritten: WriteTest = writeTest({
  assignments: "assignment_expression augmented_assignment_expression reference_assignment_expression",
  steps: "update_expression",
  patterns: "list_literal",
});

export const referenceVisitors: Visitors = {
  name: refer,
  qualified_name: refer,
  member_access_expression: referToMember,
  nullsafe_member_access_expression: referToMember,
  scoped_property_access_expression: referToMember,
  class_constant_access_expression: referToMember,
  named_type: (node, scope) => visitClass(node.first, scope),
  attribute(node, scope): void {
    visitClass(node.first, scope);
    scope.visit(node.field("parameters"));
  },
  binary_expression(node, scope): void {
    narrowRightSide(node, typeTestsOf, scope);
    scope.visit(node.first);
    if (node.has("instanceof")) visitClass(node.last, scope);
    else scope.visit(node.last);
  },
  argument: (node, scope) => scope.visit(node.last),
  function_call_expression: visitCall,
  member_call_expression: visitCall,
  nullsafe_member_call_expression: visitCall,
  scoped_call_expression: visitCall,
  object_creation_expression: visitCall,
  named_label_statement: () => {},
  goto_statement: () => {},
};

function referToMember(node: SyntaxNode, scope: Scope): void {
  refer(node, scope);
  visitClass(node.first, scope);
  if (node.last?.type !== "name") scope.visit(node.last);
}

/** For a place where a name means a class, and anything else is a value. */
function visitClass(node: SyntaxNode | undefined, scope: Scope): void {
  if (!node || !isName(node)) scope.visit(node);
  else if (!/^(self|static|parent)$/i.test(node.text)) scope.refer("type", () => lowerName(node.text, "class", scope));
}

function visitCall(node: SyntaxNode, scope: Scope): void {
  const name = node.field("name") ?? node.first;
  const isSuper = node.field("scope")?.type === "relative_scope" && node.first?.text.toLowerCase() === "parent";
  // `f(...)` only makes a closure of it.
  if (node.field("arguments")?.child("variadic_placeholder")) scope.use(node, () => lowerCallee(node, scope));
  else if (name && isName(name))
    scope.call({ start: name.start, text: lastNameOf(name.text) }, true, () => lowerCallee(node, scope), { isSuper });
  for (const child of node.children) {
    if (child !== name) visitClass(child, scope);
    else if (!isName(child)) scope.visit(child);
  }
}
