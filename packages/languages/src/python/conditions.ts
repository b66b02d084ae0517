// `isinstance` tests, and the code in which they have passed.
import { conditionReader, narrowRightSide } from "../facts/conditions.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { lowerType } from "./types.ts";

export const conditionVisitors: Visitors = {
  if_statement: visitBranch,
  elif_clause: visitBranch,
  while_statement: visitBranch,
  conditional_expression(node, scope): void {
    const [consequence, condition, alternative] = node.children;
    if (consequence) scope.file.narrowings.add(typeTestsOf(condition, true, scope), consequence);
    if (alternative) scope.file.narrowings.add(typeTestsOf(condition, false, scope), alternative);
    scope.visitChildren(node);
  },
  boolean_operator(node, scope): void {
    narrowRightSide(node, typeTestsOf, scope);
    scope.visitChildren(node);
  },
  assert_statement(node, scope): void {
    scope.file.narrowings.addAfter(typeTestsOf(node.first, true, scope), node);
    scope.visitChildren(node);
  },
  case_clause(node, scope): void {
    const [subject, pattern] = [node.parent?.parent?.field("subject"), node.first?.first];
    if (subject && pattern?.type === "class_pattern") {
      scope.file.narrowings.add([{ subject, type: () => lowerType(pattern.first, scope) }], node);
    }
    scope.visitChildren(node);
  },
};

function visitBranch(node: SyntaxNode, scope: Scope): void {
  const [condition, block] = [node.field("condition"), node.field("consequence") ?? node.field("body")];
  const last = node.type === "if_statement" ? block?.last : undefined;
  if (block) scope.file.narrowings.addBranch((outcome) => typeTestsOf(condition, outcome, scope), node, block, last);
  scope.visitChildren(node);
}

export const typeTestsOf = conditionReader((test, outcome, scope) => {
  const [subject, type] = test.field("arguments")?.children ?? [];
  const isTest = outcome && test.field("function")?.text === "isinstance";
  return isTest && subject ? [{ subject, type: () => lowerType(type, scope) }] : [];
});
