// What a pattern is matched against, and the members that it reads.
import { type Expression, member, UNKNOWN } from "@vital/model";
import { variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { lowerType, nameOf } from "./types.ts";
import { accessOf, lowerValue } from "./values.ts";

export function subjectOf({ parent }: SyntaxNode, scope: Scope): Expression {
  switch (parent?.type) {
    case "is_pattern_expression":
      return lowerValue(parent.first, scope);
    case "switch_expression_arm":
      return lowerValue(parent.parent?.first, scope);
    case "switch_section":
      return lowerValue(parent.parent?.parent?.first, scope);
    case "subpattern":
      return readBy(parent, scope);
    default:
      return parent && /^(negated|and|or|parenthesized)_pattern$/.test(parent.type)
        ? subjectOf(parent, scope)
        : UNKNOWN;
  }
}

/** `A.B: 1` reads a path, and a part in round brackets reads by its place. */
function readBy(part: SyntaxNode, scope: Scope, path = part.first): Expression {
  const pattern = part.parent?.parent;
  if (!pattern) return UNKNOWN;
  const { owner, name } = (part.parent?.type === "property_pattern_clause" && accessOf(path)) || {};
  if (owner) return member(readBy(part, scope, owner), variableKey(nameOf(name)));
  const whole = pattern.field("type") ? lowerType(pattern.field("type"), scope) : subjectOf(pattern, scope);
  return member(whole, name ? variableKey(nameOf(name)) : String(part.parent?.children.indexOf(part)));
}

export function visitSubpattern(part: SyntaxNode, scope: Scope): void {
  const isNamed = part.parent?.type === "property_pattern_clause";
  for (let path = part.first; path; path = isNamed ? accessOf(path)?.owner : undefined) {
    const read = path;
    if (read.type !== "discard") scope.use(read, () => readBy(part, scope, read), false);
  }
  scope.visit(part.last);
}
