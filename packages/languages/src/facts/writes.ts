import type { SyntaxNode } from "../syntax/node.ts";

/** Types of node, with spaces between them. */
interface WriteSyntax {
  /** Those that store to their first child. */
  assignments: string;
  /** Those that store to their operand if their operator is `++` or `--`. */
  steps?: string;
  /** Those that may stand between a target and its assignment, such as the tuple in `a.x, a.y = point`. */
  patterns?: string;
}

export type WriteTest = (node: SyntaxNode) => boolean;

const STEP = /^(\+\+|--)|(\+\+|--)$/;

/** Makes the test of whether a name or a member access is assigned to, rather than read. */
export function writeTest({ assignments, steps = "", patterns = "" }: WriteSyntax): WriteTest {
  const setOf = (types: string): Set<string> => new Set(types.split(" "));
  const [isAssignment, isStep, isPattern] = [setOf(assignments), setOf(steps), setOf(patterns)];
  return (target) => {
    let node = target;
    while (node.parent && isPattern.has(node.parent.type)) node = node.parent;
    const { parent } = node;
    if (!parent || parent.first !== node) return false;
    return isAssignment.has(parent.type) || (isStep.has(parent.type) && STEP.test(parent.text));
  };
}
