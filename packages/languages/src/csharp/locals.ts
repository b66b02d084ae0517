import { contentsOf, elementOf, member, UNKNOWN } from "@vital/model";
import { variableKey } from "../facts/names.ts";
import { type Scope, type Visitors, visitBlock } from "../facts/scope.ts";
import { type Lazy, once } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { subjectOf } from "./patterns.ts";
import { visitQuery } from "./queries.ts";
import { lowerType, nameOf, visitType } from "./types.ts";
import { expectedType, lowerValue } from "./values.ts";

export const localVisitors: Visitors = {
  block: visitBlock,
  switch_section: visitBlock,
  for_statement: visitBlock,
  using_statement: visitBlock,
  catch_clause: visitBlock,
  variable_declaration(node, scope): void {
    for (const declarator of node.childrenOfType("variable_declarator")) {
      const value = declarator.children.length > 1 ? declarator.last : undefined;
      bindLocal(declarator.first, node.field("type"), () => lowerValue(value, scope), scope);
      scope.visit(value);
    }
  },
  foreach_statement(node, scope): void {
    const [inner, items] = [scope.enter("block"), node.field("right")];
    bindLocal(node.field("left"), node.field("type"), () => elementOf(lowerValue(items, scope)), inner);
    scope.visit(items);
    inner.visit(node.field("body"));
  },
  switch_expression(node, scope): void {
    scope.visit(node.first);
    const results = node.childrenOfType("switch_expression_arm").map((arm): Lazy => {
      const inner = scope.enter("block");
      inner.visitChildren(arm);
      return () => lowerValue(arm.last, inner);
    });
    scope.file.setValueOfNode(node, () => results[0]?.() ?? UNKNOWN);
  },
  query_expression: visitQuery,
  catch_declaration: visitPattern,
  declaration_pattern: visitPattern,
  recursive_pattern: visitPattern,
  var_pattern: visitPattern,
  declaration_expression: (node, scope) =>
    bindLocal(node.field("name"), node.field("type"), () => expectedType(node, scope), scope),
  labeled_statement: (node, scope) => scope.visitChildren(node, node.first),
  goto_statement: () => {},
};

function visitPattern(node: SyntaxNode, scope: Scope): void {
  bindLocal(node.field("name"), node.field("type"), () => contentsOf(subjectOf(node, scope)), scope);
  for (const part of node.children) if (part.role === null) scope.visit(part);
}

/** `inferred` is what it holds if no type is written. */
function bindLocal(name: SyntaxNode | undefined, type: SyntaxNode | undefined, inferred: Lazy, scope: Scope): void {
  const isInferred = !type || type.text === "var";
  if (!isInferred) visitType(type, scope);
  if (name?.type === "tuple_pattern") {
    const whole = once(isInferred ? inferred : () => UNKNOWN);
    for (const [index, part] of name.children.entries()) {
      const component: Lazy = () => member(whole(), String(index));
      if (part.type !== "discard") scope.use(part, component, false);
      bindLocal(part, undefined, () => contentsOf(component()), scope);
    }
  } else if (name?.type === "identifier") {
    scope.bindFrom(name.start, variableKey(nameOf(name))).declare(isInferred ? inferred : () => lowerType(type, scope));
  }
}
