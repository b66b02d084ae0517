import { contentsOf, elementOf, member } from "@vital/model";
import { variableKey } from "../facts/names.ts";
import { type Scope, type Visitors, visitBlock } from "../facts/scope.ts";
import { type Lazy, unknown } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { visitFields } from "./classes.ts";
import { isInferred, lowerType, lowerTypeName, withDimensions } from "./types.ts";
import { lowerValue } from "./values.ts";

export const localVisitors: Visitors = {
  block: visitBlock,
  switch_block: visitBlock,
  switch_rule: visitBlock,
  for_statement: visitBlock,
  catch_clause: visitBlock,
  try_with_resources_statement: visitBlock,
  if_statement(node, scope): void {
    // What a negated test binds is in scope after the statement.
    const bindsBeyond = /!\s*\(/.test(node.field("condition")?.text ?? "");
    (bindsBeyond ? scope : scope.enter("block")).visitChildren(node);
  },
  local_variable_declaration(node, scope): void {
    // A compact source file has fields outside any class.
    if (scope.kind === "module") return visitFields(node, scope);
    for (const declarator of node.fields("declarator")) {
      const value = declarator.field("value");
      bindLocal(declarator.field("name"), node.field("type"), () => lowerValue(value, scope), scope);
      scope.visit(value);
    }
  },
  resource(node, scope): void {
    const [name, value] = [node.field("name"), node.field("value")];
    bindLocal(name, node.field("type"), () => lowerValue(value, scope), scope);
    scope.visit(name ? value : node.first);
  },
  enhanced_for_statement(node, scope): void {
    const [inner, items] = [scope.enter("block"), node.field("value")];
    bindLocal(node.field("name"), node.field("type"), () => elementOf(lowerValue(items, scope)), inner);
    scope.visit(items);
    inner.visit(node.field("body"));
  },
  catch_formal_parameter: (node, scope) => bindLocal(node.field("name"), node.child("catch_type"), unknown, scope),
  instanceof_expression(node, scope): void {
    const name = node.field("name");
    bindLocal(name, node.field("right"), unknown, scope);
    scope.visitChildren(node, name);
  },
  type_pattern: visitPattern,
  record_pattern: visitRecordPattern,
  labeled_statement: (node, scope) => scope.visitChildren(node, node.first),
  break_statement: () => {},
  continue_statement: () => {},
};

function visitPattern(node: SyntaxNode, scope: Scope): void {
  bindLocal(node.last, node.children.at(-2), unknown, scope);
}

/** A pattern reads each component by its place. */
function visitRecordPattern(node: SyntaxNode, scope: Scope): void {
  const type: Lazy = () => lowerType(node.first, scope);
  scope.refer("type", () => lowerTypeName(node.first, scope));
  for (const [index, part] of node.child("record_pattern_body")?.children.entries() ?? []) {
    const component: Lazy = () => member(type(), String(index));
    if (part.text !== "_") scope.use(part, component, false);
    if (part.type === "record_pattern") scope.visit(part);
    else if (part.children.length > 1) bindLocal(part.last, part.children.at(-2), () => contentsOf(component()), scope);
  }
}

/** `inferred` is what it holds if its type is `var`. */
function bindLocal(name: SyntaxNode | undefined, type: SyntaxNode | undefined, inferred: Lazy, scope: Scope): void {
  if (!name) return;
  const hasType = !isInferred(type);
  const declared: Lazy = () => withDimensions(lowerType(type, scope), name.parent ?? name);
  scope.bindFrom(name.start, variableKey(name.text)).declare(hasType ? declared : inferred);
  if (hasType) scope.visit(type);
}
