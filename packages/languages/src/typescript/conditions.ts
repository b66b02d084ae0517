// `instanceof` and type guards, and the code in which they have passed.
import { type Expression, firstOf, instanceOf, member, resultOf } from "@vital/model";
import type { TypeTest } from "../facts/narrowing.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { GUARDED } from "./types.ts";
import { lowerValue } from "./values.ts";

export const conditionVisitors: Visitors = {
  if_statement: visitBranch,
  ternary_expression: visitBranch,
  binary_expression(node, scope): void {
    const right = node.field("right");
    if (right && (node.has("&&") || node.has("||"))) {
      scope.file.narrowings.add(typeTestsOf(node.field("left"), node.has("&&"), scope), right);
    }
    scope.visitChildren(node);
  },
};

function visitBranch(node: SyntaxNode, scope: Scope): void {
  const [condition, passed] = [node.field("condition"), node.field("consequence")];
  const last = passed?.type === "statement_block" ? passed.last : passed;
  if (passed) scope.file.narrowings.addBranch((outcome) => typeTestsOf(condition, outcome, scope), node, passed, last);
  scope.visitChildren(node);
}

/** What a condition proves when it has this outcome. */
function typeTestsOf(condition: SyntaxNode | undefined, outcome: boolean, scope: Scope): TypeTest[] {
  switch (condition?.type) {
    case "parenthesized_expression":
      return typeTestsOf(condition.first, outcome, scope);
    case "unary_expression":
      return condition.has("!") ? typeTestsOf(condition.first, !outcome, scope) : [];
    case "binary_expression": {
      const [subject, type] = condition.children;
      if (condition.has(outcome ? "&&" : "||"))
        return condition.children.flatMap((side) => typeTestsOf(side, outcome, scope));
      const isTest = outcome && condition.has("instanceof");
      return isTest && subject ? [{ subject, type: () => instanceOf(lowerValue(type, scope)) }] : [];
    }
    case "call_expression":
      return outcome ? guardTests(condition, scope) : [];
    default:
      return [];
  }
}

/** Whether the function is a guard is known only once it is resolved. If it is not, the subject is what it was. */
function guardTests(call: SyntaxNode, scope: Scope): TypeTest[] {
  const [subject, ...others] = call.field("arguments")?.children ?? [];
  if (others.length > 0 || (subject?.type !== "identifier" && subject?.type !== "member_expression")) return [];
  const result = (): Expression => resultOf(lowerValue(call.field("function"), scope));
  return [{ subject, type: () => firstOf([member(result(), GUARDED), lowerValue(subject, scope)]) }];
}
