import { fieldOf, firstOf, member } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import { type Lazy, unknown } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { memberName } from "./nodes.ts";
import { lowerValue } from "./values.ts";

interface Destructured {
  name: SyntaxNode;
  value: Lazy;
}

/** Each name in a pattern, with its part of the value. Default values are visited on the way. */
export function destructure(pattern: SyntaxNode | undefined, value: Lazy, scope: Scope): Destructured[] {
  switch (pattern?.type) {
    case "identifier":
      return [{ name: pattern, value }];
    case "shorthand_property_identifier_pattern":
      scope.use(pattern, () => fieldOf(value(), pattern.text), false);
      return [{ name: pattern, value: () => member(value(), pattern.text) }];
    case "pair_pattern": {
      const key = pattern.field("key");
      if (key) scope.use(key, () => fieldOf(value(), memberName(key)), false);
      return destructure(pattern.field("value"), key ? () => member(value(), memberName(key)) : unknown, scope);
    }
    case "assignment_pattern":
    case "object_assignment_pattern":
      scope.visit(pattern.field("right"));
      return destructure(pattern.field("left"), value, scope).map((part) => ({
        name: part.name,
        value: () => firstOf([part.value(), lowerValue(pattern.field("right"), scope)]),
      }));
    case "object_pattern":
      return pattern.children.flatMap((property) => destructure(property, value, scope));
    case "array_pattern":
      return pattern.children.flatMap((item) =>
        destructure(
          item,
          item.type === "rest_pattern" ? value : () => member(value(), positionOf(item, pattern)),
          scope,
        ),
      );
    case "rest_pattern":
      return destructure(pattern.first, value, scope);
    default:
      return [];
  }
}

/** Holes have no nodes, so the commas before the first item count too. */
function positionOf(item: SyntaxNode, pattern: SyntaxNode): string {
  const holes = /^[[\s,]*/.exec(pattern.text)?.[0].split(",").length ?? 1;
  return String(pattern.children.indexOf(item) + holes - 1);
}

export function bindPattern(pattern: SyntaxNode | undefined, value: Lazy, scope: Scope): void {
  for (const part of destructure(pattern, value, scope)) scope.bind(part.name.text).assign(part.value);
}
