import { awaited, type Expression, elementOf, listOf, member, resultOf, superOf, UNKNOWN, union } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { lowerType } from "./types.ts";

/** Built-in functions whose result holds the elements of their first argument. */
const SAME_ELEMENTS: ReadonlySet<string> = new Set(["list", "set", "tuple", "sorted", "reversed", "iter", "frozenset"]);

export function lowerValue(node: SyntaxNode | undefined, scope: Scope): Expression {
  switch (node?.type) {
    case "identifier":
      return scope.lookUp(node.text);
    case "attribute":
      return member(lowerValue(node.field("object"), scope), node.field("attribute")?.text ?? "");
    case "call":
      return lowerCall(node, scope);
    case "await":
      return awaited(lowerValue(node.first, scope));
    case "subscript":
      return elementOf(lowerValue(node.field("value"), scope));
    case "parenthesized_expression":
      return lowerValue(node.first, scope);
    case "assignment":
      return lowerValue(node.field("right"), scope);
    case "named_expression":
      return lowerValue(node.field("value"), scope);
    case "boolean_operator":
      return union([lowerValue(node.field("left"), scope), lowerValue(node.field("right"), scope)]);
    case "conditional_expression":
      return union([lowerValue(node.children[0], scope), lowerValue(node.children[2], scope)]);
    case "list":
    case "set":
      return node.first?.type === "call" ? listOf(lowerValue(node.first, scope)) : UNKNOWN;
    default:
      return UNKNOWN;
  }
}

function lowerCall(call: SyntaxNode, scope: Scope): Expression {
  const callee = call.field("function");
  const argument = call.field("arguments")?.first;
  const name = callee?.type === "attribute" ? callee.field("attribute")?.text : callee?.text;
  if (name === "cast" && call.field("arguments")?.children.length === 2) return lowerType(argument, scope);
  if (callee?.type === "identifier" && name && !scope.find(name)) {
    if (name === "super") return lowerSuper(scope);
    if (SAME_ELEMENTS.has(name)) return listOf(elementOf(lowerValue(argument, scope)));
  }
  return resultOf(lowerValue(callee, scope));
}

function lowerSuper({ enclosingClass }: Scope): Expression {
  return enclosingClass ? superOf(enclosingClass.owner.expression) : UNKNOWN;
}
