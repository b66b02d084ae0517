// Blocks, patterns and the other expressions that bind names.
import { type Expression, elementOf, firstOf, itemOf, member, UNKNOWN, union } from "@vital/model";
import { isCapitalised } from "../facts/names.ts";
import { returnVisitor, type Scope, type Visitors } from "../facts/scope.ts";
import { type Lazy, once } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { ERROR } from "./built-ins.ts";
import { nameOf, typeKey, valueKey } from "./paths.ts";
import { lowerPath, lowerType } from "./types.ts";
import { fieldKey, isVariant, lowerValue } from "./values.ts";

export const localVisitors: Visitors = {
  block: visitBlock,
  if_expression: visitGuarded,
  while_expression: visitGuarded,
  let_condition(node, scope): void {
    scope.visit(node.field("value"));
    const value = once(() => lowerValue(node.field("value"), scope));
    bindPattern(node.field("pattern"), value, scope, node.end);
  },
  for_expression(node, scope): void {
    const [inner, items] = [scope.enter("block"), node.field("value")];
    scope.visit(items);
    const element = once(() => elementOf(lowerValue(items, scope)));
    bindPattern(node.field("pattern"), element, inner);
    inner.visit(node.field("body"));
  },
  match_expression(node, scope): void {
    const subject = once(() => lowerValue(node.field("value"), scope));
    scope.visit(node.field("value"));
    const results = (node.field("body")?.childrenOfType("match_arm") ?? []).map((arm): Lazy => {
      const [inner, pattern] = [scope.enter("block"), arm.field("pattern")];
      const withoutGuard = pattern?.children.find(({ role }) => role === null);
      bindPattern(withoutGuard, subject, inner);
      inner.visitAll(pattern?.field("condition"), arm.field("value"));
      return () => lowerValue(arm.field("value"), inner);
    });
    scope.file.setValueOfNode(node, () => union(results.slice(0, MAX_ARMS).map((result) => result())));
  },
  return_expression: returnVisitor(lowerValue),
};

/** All arms have one type, so a few are enough to find it. */
const MAX_ARMS = 4;

function visitGuarded(node: SyntaxNode, scope: Scope): void {
  const otherwise = node.field("alternative");
  scope.enter("block").visitChildren(node, otherwise);
  scope.visit(otherwise);
}

/** Each `let` opens a scope, since it may take a name that an earlier one has. Items are visible in the whole block. */
function visitBlock(node: SyntaxNode, outer: Scope): void {
  const whole = outer.enter("block");
  let scope = whole;
  for (const statement of node.children) {
    if (statement.type === "let_declaration") scope = visitLet(statement, scope);
    else (/_item$|^use_|^macro_def/.test(statement.type) ? whole : scope).visit(statement);
  }
  const { last } = node;
  const result = last?.type === "expression_statement" && last.first?.end === last.end ? last.first : last;
  outer.file.setValueOfNode(node, () => lowerValue(result, scope));
}

function visitLet(node: SyntaxNode, scope: Scope): Scope {
  const [type, value, inner] = [node.field("type"), node.field("value"), scope.enter("block")];
  scope.visitAll(type, value, node.field("alternative"));
  const isWritten = type && !/\b_\b/.test(type.text);
  const held: Lazy = () =>
    isWritten ? lowerType(type, scope) : firstOf([lowerValue(value, scope), lowerType(type, scope)]);
  bindPattern(node.field("pattern"), once(held), inner);
  return inner;
}

export function bindPattern(pattern: SyntaxNode | undefined, value: Lazy, scope: Scope, from = 0): void {
  const bind = (part: SyntaxNode | undefined, held: Lazy): void => bindPattern(part, held, scope, from);
  const type = pattern?.field("type");
  switch (pattern?.type) {
    case "identifier":
    case "shorthand_field_identifier":
      // A capital marks a constant or a variant.
      if (isCapitalised(pattern.text)) return scope.visit(pattern);
      return scope.bindFrom(from, valueKey(nameOf(pattern))).declare(value);
    case "tuple_pattern":
    case "tuple_struct_pattern": {
      scope.refer("value", () => lowerPath(type, valueKey, scope));
      const parts = pattern.children.filter((part) => part !== type);
      const rest = parts.findIndex((part) => part.type === "remaining_field_pattern");
      // After `..`, a part's position is unknown.
      for (const [index, part] of parts.entries()) {
        bind(part, () => (rest >= 0 && index > rest ? UNKNOWN : partOf(value(), type, String(index), scope)));
      }
      return;
    }
    case "struct_pattern":
      scope.visit(type);
      for (const field of pattern.childrenOfType("field_pattern")) {
        const name = field.field("name");
        if (name) scope.use(name, () => member(lowerPath(type, typeKey, scope), fieldKey(nameOf(name))), false);
        bind(field.field("pattern") ?? name, () => partOf(value(), type, fieldKey(name?.text ?? ""), scope));
      }
      return;
    case "slice_pattern":
      for (const part of pattern.children) bind(part, () => (part.text.endsWith("..") ? value() : elementOf(value())));
      return;
    case "or_pattern":
    case "captured_pattern":
    case "ref_pattern":
    case "mut_pattern":
    case "reference_pattern":
      for (const part of pattern.children) bind(part, value);
      return;
    default:
      scope.visit(pattern);
  }
}

function partOf(whole: Expression, type: SyntaxNode | undefined, key: string, scope: Scope): Expression {
  if (type?.text === "Some" || type?.text === "Ok") return itemOf(whole);
  if (type?.text === "Err") return member(whole, ERROR);
  if (!type) return member(whole, key);
  const declared = member(lowerPath(type, typeKey, scope), key);
  return isVariant(type) ? declared : firstOf([member(whole, key), declared]);
}
