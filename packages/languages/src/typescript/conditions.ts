// `instanceof` and type guards, and the code in which they have passed.

import { type Expression, firstOf, instanceOf, member, resultOf } from "@vital/model";
import { conditionReader, narrowRightSide } from "../facts/conditions.ts";
import type { TypeTest } from "../facts/narrowing.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { GUARDED } from "./types.ts";
import { lowerValue } from "./values.ts";

export const conditionVisitors: Visitors = {
  if_statement: visitBranch,
  ternary_expression: visitBranch,
  binary_expression(node, scope): void {
    narrowRightSide(node, typeTestsOf, scope);
    scope.visitChildren(node);
  },
};

function visitBranch(node: SyntaxNode, scope: Scope): void {
  const [condition, passed] = [node.field("condition"), node.field("consequence")];
  const last = passed?.type === "statement_block" ? passed.last : passed;
  if (passed) scope.file.narrowings.addBranch((outcome) => typeTestsOf(condition, outcome, scope), node, passed, last);
  scope.visitChildren(node);
}

const typeTestsOf = conditionReader((test, outcome, scope) => {
  if (!outcome) return [];
  if (test.type === "call_expression") return guardTests(test, scope);
  const [subject, type] = test.children;
  return subject && test.has("instanceof") ? [{ subject, type: () => instanceOf(lowerValue(type, scope)) }] : [];
});

/** Whether the function is a guard is known only once it is resolved. If it is not, the subject is what it was. */
function guardTests(call: SyntaxNode, scope: Scope): TypeTest[] {
  const [subject, ...others] = call.field("arguments")?.children ?? [];
  if (others.length > 0 || (subject?.type !== "identifier" && subject?.type !== "member_expression")) return [];
  const result = (): Expression => resultOf(lowerValue(call.field("function"), scope));
  return [{ subject, type: () => firstOf([member(result(), GUARDED), lowerValue(subject, scope)]) }];
}
