// A variable belongs to its whole function, and may hold whatever it is assigned anywhere there.

import { type Expression, elementOf, instanceOf, itemOf } from "@vital/model";
import { conditionReader } from "../facts/conditions.ts";
import { returnVisitor, type Scope, type Visitors } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { arrayOf } from "./built-ins.ts";
import { propertyKey } from "./names.ts";
import { DocTags, lowerType } from "./types.ts";
import { lowerClass, lowerValue } from "./values.ts";

const EXIT = /^(return|throw|continue|break)\b/;

/** What each class's methods assign to its properties. A property's own declaration may come later. */
export const assignedKey = (property: string): string => `<assigned ${property}>`;

export const localVisitors: Visitors = {
  assignment_expression: visitAssignment,
  reference_assignment_expression: visitAssignment,
  augmented_assignment_expression: (node, scope) =>
    node.has("??=") ? visitAssignment(node, scope) : scope.visitChildren(node),
  foreach_statement(node, scope): void {
    const target = node.children[1]?.type === "pair" ? node.children[1].last : node.children[1];
    const element: Lazy = () => elementOf(lowerValue(node.first, scope));
    assign(target, element, node, scope);
    // Two loops may use one name for different things.
    if (target) {
      const type: Lazy = () => documented(target, node, scope) ?? documentedInside(target, node, scope) ?? element();
      scope.file.narrowings.add([{ subject: target, type }], node.field("body") ?? node);
    }
    scope.visitChildren(node);
  },
  catch_clause(node, scope): void {
    const [name, type] = [node.field("name"), (): Expression => lowerType(node.field("type")?.text, scope)];
    if (name) scope.file.narrowings.add([{ subject: name, type }], node);
    scope.visitChildren(node);
  },
  if_statement: visitBranch,
  else_if_clause: visitBranch,
  conditional_expression: visitBranch,
  return_statement: returnVisitor(lowerValue),
};

function documented(target: SyntaxNode, statement: SyntaxNode, scope: Scope): Expression | undefined {
  const type = new DocTags(statement, scope).typeOf("var", target.text);
  return type ? lowerType(type, scope) : undefined;
}

/** A loop's variable is often described on the first line of its body. */
function documentedInside(target: SyntaxNode, loop: SyntaxNode, scope: Scope): Expression | undefined {
  const first = loop.field("body")?.first;
  const type = first && new DocTags(first, scope).all("var").find(([, name]) => name === target.text)?.[0];
  return type ? lowerType(type, scope) : undefined;
}

function visitAssignment(node: SyntaxNode, scope: Scope): void {
  assign(node.first, () => lowerValue(node.last, scope), node, scope);
  if (node.first) scope.file.narrowings.forget(node.first, node.end);
  scope.visitChildren(node);
}

function assign(target: SyntaxNode | undefined, value: Lazy, statement: SyntaxNode, scope: Scope): void {
  switch (target?.type) {
    case "variable_name":
      scope.outsideBlocks.bind(target.text).assign(() => documented(target, statement, scope) ?? value());
      return;
    case "by_ref":
      return assign(target.first, value, statement, scope);
    case "subscript_expression":
      return assign(target.first, () => arrayOf(value()), target, scope);
    case "list_literal":
      for (const part of target.children) assign(part, () => itemOf(value()), statement, scope);
      return;
    case "member_access_expression":
    case "scoped_property_access_expression":
      if (/^(\$this|self|static)$/.test(target.first?.text ?? "")) {
        const key = propertyKey(target.last?.text ?? "");
        (scope.enclosingClass?.bind(assignedKey(key)) ?? scope.root.bind(key)).assign(value);
      }
  }
}

function visitBranch(node: SyntaxNode, scope: Scope): void {
  const [test, body] = [node.field("condition"), node.field("body")];
  const { narrowings } = scope.file;
  if (test && body) {
    narrowings.addBranch((outcome) => typeTestsOf(test, outcome, scope), node, body);
    const last = body.type === "compound_statement" ? body.last : body;
    if (node.type === "if_statement" && EXIT.test(last?.text.slice(0, 9) ?? ""))
      narrowings.addAfter(typeTestsOf(test, false, scope), node);
  }
  scope.visitChildren(node);
}

export const typeTestsOf = conditionReader((test, outcome, scope) => {
  if (!outcome || !test.first || !test.has("instanceof")) return [];
  return [{ subject: test.first, type: () => instanceOf(lowerClass(test.last, scope)) }];
});
