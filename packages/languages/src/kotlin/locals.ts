// Blocks, local variables and smart casts.

import { contentsOf, type Expression, elementOf, firstOf, member, resultOf, union } from "@vital/model";
import { conditionReader, narrowRightSide } from "../facts/conditions.ts";
import { methodKey, variableKey } from "../facts/names.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { type Lazy, once, unknown } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { testBlockOf } from "./frameworks/specs.ts";
import { nameOf } from "./imports.ts";
import { visitTest } from "./references.ts";
import { lowerType, typeIn } from "./types.ts";
import { lowerValue } from "./values.ts";

/** All branches have one type, so a few are enough to find it. */
const MAX_BRANCHES = 3;

export const localVisitors: Visitors = {
  block(node, scope): void {
    const inner = scope.enter("block");
    inner.visitChildren(node);
    scope.file.setValueOfNode(node, () => lowerValue(node.last, inner));
  },
  for_statement(node, scope): void {
    const [inner, [target, items, body]] = [
      scope.enter("block"),
      node.children.filter(({ type }) => !/^(label|annotation)$/.test(type)),
    ];
    scope.visit(items);
    const held: Lazy = () => {
      const collection = lowerValue(items, scope);
      return firstOf([elementOf(collection), elementOf(resultOf(member(collection, methodKey("entrySet"))))]);
    };
    bindVariable(target, held, inner);
    inner.visit(body);
  },
  catch_block(node, scope): void {
    const inner = scope.enter("block");
    bindVariable(node, unknown, inner);
    inner.visit(node.child("block"));
  },
  when_expression: visitWhen,
  if_expression(node, scope): void {
    const [test, body] = node.children;
    if (body) scope.file.narrowings.addBranch((outcome) => typeTestsOf(test, outcome, scope), node, body);
    const last = body?.type === "block" ? body.last : body;
    if (/^(return|throw|continue|break)\b/.test(last?.text.slice(0, 9) ?? ""))
      scope.file.narrowings.addAfter(typeTestsOf(test, false, scope), node);
    scope.visitChildren(node);
  },
  binary_expression(node, scope): void {
    const test = testBlockOf(node);
    if (test) return visitTest(node, test, scope);
    narrowRightSide(node, typeTestsOf, scope);
    scope.visitChildren(node);
  },
  return_expression: (node, scope) => scope.visitChildren(node, node.field("label")),
};

/** Takes one variable, or several in brackets. `inferred` is what it holds if no type is written. */
export function bindVariable(target: SyntaxNode | undefined, inferred: Lazy, scope: Scope, from = 0): void {
  if (target?.type === "multi_variable_declaration") {
    const whole = once(inferred);
    for (const [index, part] of target.children.entries()) {
      const ofEntry = methodKey(index === 0 ? "getKey" : "getValue");
      const component: Lazy = () => member(whole(), String(index));
      const others = (): Expression[] =>
        [methodKey(`component${index + 1}`), ofEntry].map((key) => resultOf(member(whole(), key)));
      const value: Lazy = () => firstOf([contentsOf(component()), ...others(), elementOf(whole())]);
      if (part.text !== "_") scope.use(part, component, false);
      bindVariable(part, value, scope, from);
    }
    return;
  }
  const type = typeIn(target);
  scope
    .bindFrom(from, variableKey(nameOf(target?.child("identifier"))))
    .declare(type ? () => lowerType(type, scope) : inferred);
  scope.visit(type);
}

function visitWhen(node: SyntaxNode, scope: Scope): void {
  const [inner, header] = [scope.enter("block"), node.child("when_subject")];
  const variable = header?.child("variable_declaration");
  if (variable) bindVariable(variable, () => lowerValue(header?.last, scope), inner);
  scope.visit(header?.last);
  const subject = variable?.child("identifier") ?? header?.last;
  const entries = node.childrenOfType("when_entry");
  for (const entry of entries) {
    const [test, ...others] = entry.children.slice(0, -1);
    const isTypeTest = subject && test?.type === "type_test" && test.text.startsWith("is");
    const tests = isTypeTest ? [{ subject, type: () => lowerType(test.last, inner) }] : typeTestsOf(test, true, inner);
    if (others.length === 0 && entry.last) scope.file.narrowings.add(tests, entry.last);
    inner.visitChildren(entry);
  }
  scope.file.setValueOfNode(node, () =>
    union(entries.slice(0, MAX_BRANCHES).map(({ last }) => lowerValue(last, inner))),
  );
}

const typeTestsOf = conditionReader((test, outcome, scope) => {
  if (test.type !== "is_expression" || !test.first || test.has("is") !== outcome) return [];
  return [{ subject: test.first, type: () => lowerType(test.last, scope) }];
});
