import { type Expression, itemOf, member, resultOf, UNKNOWN } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { lowerType, lowerTypeName, typeArgumentsOf } from "./types.ts";

export function lowerValue(node: SyntaxNode | undefined, scope: Scope): Expression {
  const lower = (part: SyntaxNode | undefined): Expression => lowerValue(part, scope);
  switch (node?.type) {
    case "identifier":
      return scope.lookUp(node.text, node.start);
    case "selector_expression":
      return member(lower(node.field("operand")), node.field("field")?.text ?? "");
    case "call_expression":
      return lowerCall(node, scope);
    case "type_conversion_expression": {
      // `f[T](x)` is read as a conversion, whatever `f` is.
      const type = node.field("type");
      if (type?.type !== "generic_type") return lowerType(type, scope);
      return resultOf(lowerTypeName(type, scope), [lower(node.field("operand"))], typeArgumentsOf(type, scope));
    }
    case "composite_literal":
    case "type_assertion_expression":
      return lowerType(node.field("type"), scope);
    case "index_expression":
      return itemOf(lower(node.field("operand")));
    case "unary_expression":
      return node.has("<-") ? itemOf(lower(node.first)) : lower(node.first);
    case "parenthesized_expression":
    case "slice_expression":
    case "variadic_argument":
    case "binary_expression":
      return lower(node.first);
    default:
      return (node && scope.file.valueOfNode(node)) ?? UNKNOWN;
  }
}

function lowerCall(node: SyntaxNode, scope: Scope): Expression {
  const [{ callee, typeArgument }, values] = [calleeOf(node, scope), node.field("arguments")?.children ?? []];
  const name = callee?.type === "identifier" && !scope.find(callee.text, node.start) ? callee.text : undefined;
  if (name === "new" || name === "make") return lowerType(values[0], scope);
  if (name === "append") return lowerValue(values[0], scope);
  const lowered = values.map((value) => lowerValue(value, scope));
  const typeArguments = typeArgument ? [lowerType(typeArgument, scope)] : typeArgumentsOf(node, scope);
  return resultOf(lowerValue(callee, scope), lowered, typeArguments);
}

/** `f[T](…)` is read as a call of an item. It is one only if the index is a literal or a local variable. */
export function calleeOf(call: SyntaxNode, scope: Scope): { callee?: SyntaxNode; typeArgument?: SyntaxNode } {
  const callee = call.field("function");
  const index = callee?.type === "index_expression" ? callee.field("index") : undefined;
  const local = index && scope.find(index.text.replace(/^\*|\..*/gs, ""), index.start);
  const isType = index && !index.type.endsWith("literal") && !local?.visibleFrom;
  return isType ? { callee: callee?.field("operand"), typeArgument: index } : { callee };
}

/** The type of `{…}`, which may be left out inside another literal. */
export function literalType({ parent }: SyntaxNode, scope: Scope): Expression {
  if (parent?.type === "composite_literal") return lowerType(parent.field("type"), scope);
  const outer = parent?.parent?.type === "keyed_element" ? parent.parent.parent : parent?.parent;
  return outer ? itemOf(literalType(outer, scope)) : UNKNOWN;
}
