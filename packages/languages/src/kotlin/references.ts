import { type Expression, member, PROTOCOL, withoutTypeArguments } from "@vital/model";
import { enclosingType, isLocal, variableKey } from "../facts/names.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { nameOf } from "./imports.ts";
import { lowerTypeName } from "./types.ts";
import { lowerArgument, lowerCallee, lowerReferenced, partsOf, WORDS } from "./values.ts";

export const isWritten: WriteTest = writeTest({ assignments: "assignment", steps: "unary_expression" });

export const referenceVisitors: Visitors = {
  identifier: (node, scope) => (WORDS.has(node.text) ? undefined : refer(node, scope)),
  navigation_expression: refer,
  callable_reference: refer,
  user_type(node, scope): void {
    scope.refer("type", () => lowerTypeName(node, scope));
    for (const list of node.childrenOfType("type_arguments")) scope.visit(list);
  },
  parameter: (node, scope) => scope.visit(node.last),
  value_argument: (node, scope) => scope.visit(node.last),
  this_expression: () => {},
  super_expression: () => {},
  call_expression: visitCall,
  infix_expression: visitCall,
  constructor_invocation(node, scope): void {
    const name = node.first?.childrenOfType("identifier").at(-1);
    const isBase = node.parent?.type === "delegation_specifier";
    if (name && isBase) scope.call(name, true, () => lowerTypeName(node.first, scope));
    scope.visitChildren(node);
  },
  constructor_delegation_call(node, scope): void {
    const values = (): Expression[] => node.last?.children.map((value) => lowerArgument(value, scope)) ?? [];
    // `this(…)` is an edge to the other constructor, if that is an object.
    const callee = (): Expression =>
      node.text.startsWith("this")
        ? member(enclosingType(scope), PROTOCOL.construct)
        : withoutTypeArguments(scope.enclosingClass?.owner.extends[0]?.() ?? enclosingType(scope));
    scope.call({ start: node.start, text: "" }, false, callee, { values });
    scope.visit(node.last);
  },
};

function refer(node: SyntaxNode, scope: Scope): void {
  scope.use(node, () => lowerReferenced(node, scope));
  if (node.children.length > 1) scope.visit(node.first);
}

function visitCall(node: SyntaxNode, scope: Scope): void {
  const { owner, name, values } = partsOf(node);
  if (!name) return scope.visitChildren(node);
  const isCallback = !owner && isLocal(variableKey(nameOf(name)), scope);
  scope.call({ start: name.start, text: isCallback ? "" : nameOf(name) }, true, () => lowerCallee(node, scope), {
    values: () => values.map((value) => lowerArgument(value, scope)),
    isSuper: owner?.type === "super_expression",
  });
  scope.visitAll(owner, node.child("type_arguments"), ...values);
}
