import {
  awaited,
  type Entry,
  type Expression,
  elementOf,
  imported,
  instanceOf,
  listOf,
  member,
  record,
  resultOf,
  UNKNOWN,
  union,
} from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { loadedSpecifier, memberName } from "./nodes.ts";
import { lowerType } from "./types.ts";

export function lowerValue(node: SyntaxNode | undefined, scope: Scope): Expression {
  switch (node?.type) {
    case "identifier":
    case "shorthand_property_identifier":
    case "this":
    case "super":
      return scope.lookUp(node.text);
    case "member_expression":
      return member(lowerValue(node.field("object"), scope), node.field("property")?.text ?? "");
    case "call_expression": {
      const specifier = loadedSpecifier(node);
      return specifier ? imported(specifier) : resultOf(lowerValue(node.field("function"), scope));
    }
    case "new_expression": {
      const typeArguments = node.field("type_arguments")?.children.map((type) => lowerType(type, scope));
      return instanceOf(lowerValue(node.field("constructor"), scope), typeArguments);
    }
    case "await_expression": {
      const promise = lowerValue(node.first, scope);
      return promise[0] === "import" ? promise : awaited(promise);
    }
    case "subscript_expression":
      return elementOf(lowerValue(node.field("object"), scope));
    case "parenthesized_expression":
    case "non_null_expression":
    case "satisfies_expression":
    case "instantiation_expression":
      return lowerValue(node.first, scope);
    case "as_expression":
      // `as const` has no type node.
      return node.children[1] ? lowerType(node.children[1], scope) : lowerValue(node.first, scope);
    case "assignment_expression":
      return lowerValue(node.field("right"), scope);
    case "ternary_expression":
      return union([lowerValue(node.field("consequence"), scope), lowerValue(node.field("alternative"), scope)]);
    case "binary_expression":
      if (node.has("&&")) return lowerValue(node.field("right"), scope);
      return node.has("||") || node.has("??") ? union(node.children.map((side) => lowerValue(side, scope))) : UNKNOWN;
    case "array":
      return node.first?.type === "new_expression" ? listOf(lowerValue(node.first, scope)) : UNKNOWN;
    case "object":
      return record(node.children.flatMap((property) => entriesOfProperty(property, scope)));
    default:
      return (node && scope.file.objectOfNode.get(node)?.expression) ?? UNKNOWN;
  }
}

/** The name of an object literal's property, unless it is a spread. */
export function propertyName(property: SyntaxNode): string | undefined {
  const key =
    property.type === "shorthand_property_identifier" ? property : (property.field("key") ?? property.field("name"));
  return key && memberName(key);
}

export const lowerProperty = (property: SyntaxNode, scope: Scope): Expression =>
  lowerValue(property.type === "pair" ? property.field("value") : property, scope);

function entriesOfProperty(property: SyntaxNode, scope: Scope): Entry[] {
  const name = propertyName(property);
  return name === undefined ? [] : [[name, lowerProperty(property, scope)]];
}
