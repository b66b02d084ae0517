// The parts of a condition that are alike in all languages.
import type { SyntaxNode } from "../syntax/node.ts";
import type { TypeTest } from "./narrowing.ts";
import type { Scope } from "./scope.ts";

/** What a condition proves when it has this outcome. */
type ConditionReader = (condition: SyntaxNode | undefined, outcome: boolean, scope: Scope) => TypeTest[];

const isAnd = (node: SyntaxNode): boolean => node.has("&&") || node.has("and");

const isOr = (node: SyntaxNode): boolean => node.has("||") || node.has("or");

const isNot = (node: SyntaxNode): boolean =>
  node.type === "not_operator" || (node.type.startsWith("unary_") && node.has("!"));

/** Follows brackets and logical operators. `readTest` is given the conditions that they combine. */
export function conditionReader(
  readTest: (test: SyntaxNode, outcome: boolean, scope: Scope) => TypeTest[],
): ConditionReader {
  return function read(condition, outcome, scope): TypeTest[] {
    if (!condition) return [];
    if (condition.type === "parenthesized_expression") return read(condition.first, outcome, scope);
    if (isNot(condition)) return read(condition.first, !outcome, scope);
    const provesBothSides = outcome ? isAnd(condition) : isOr(condition);
    return provesBothSides
      ? condition.children.flatMap((side) => read(side, outcome, scope))
      : readTest(condition, outcome, scope);
  };
}

/** The right side of a logical operator runs only if the left one had a certain outcome. */
export function narrowRightSide(node: SyntaxNode, typeTestsOf: ConditionReader, scope: Scope): void {
  if (node.last && (isAnd(node) || isOr(node)))
    scope.file.narrowings.add(typeTestsOf(node.first, isAnd(node), scope), node.last);
}
