// What a language's expressions and types mean is a table: a rule for each type of node.
import { type Expression, UNKNOWN, union } from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";
import type { Scope } from "./scope.ts";

export type Lowerer = (node: SyntaxNode | undefined, scope: Scope) => Expression;

/** `lower` is the lowerer whose table the rule is in. */
export type Rule = (node: SyntaxNode, scope: Scope, lower: Lowerer) => Expression;

/** An expression in the table is what every node of that type means. `default` is for all other types. */
export function lowerer(rules: Readonly<Record<string, Rule | Expression>>): Lowerer {
  const rulesByType = new Map(Object.entries(rules));
  return function lower(node, scope): Expression {
    if (!node) return UNKNOWN;
    const rule = rulesByType.get(node.type) ?? rules.default ?? asWalked;
    return typeof rule === "function" ? rule(node, scope, lower) : rule;
  };
}

/** A lambda, a class or a block was given its value when it was walked. */
const asWalked: Rule = (node, scope) => scope.file.valueOfNode(node) ?? UNKNOWN;

export const asFirstChild: Rule = (node, scope, lower) => lower(node.first, scope);

export const asLastChild: Rule = (node, scope, lower) => lower(node.last, scope);

export const asAnyChild: Rule = (node, scope, lower) => union(node.children.map((child) => lower(child, scope)));

export const asEitherBranch: Rule = (node, scope, lower) =>
  union([lower(node.field("consequence"), scope), lower(node.field("alternative"), scope)]);

/** What one field means: in the same table, or else to `other`. */
export function asField(role: string, other?: Lowerer): Rule {
  return (node, scope, lower) => (other ?? lower)(node.field(role), scope);
}
