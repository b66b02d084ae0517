import { type Expression, itemOf, member, resultOf, UNKNOWN } from "@vital/model";
import { asField, asFirstChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { lowerType, lowerTypeName, typeArgumentsOf } from "./types.ts";

export const lowerValue: Lowerer = lowerer({
  identifier: (node, scope) => scope.lookUp(node.text, node.start),
  selector_expression: (node, scope) =>
    member(lowerValue(node.field("operand"), scope), node.field("field")?.text ?? ""),
  call_expression: lowerCall,
  type_conversion_expression(node, scope): Expression {
    // `f[T](x)` is read as a conversion, whatever `f` is.
    const type = node.field("type");
    if (type?.type !== "generic_type") return lowerType(type, scope);
    return resultOf(
      lowerTypeName(type, scope),
      [lowerValue(node.field("operand"), scope)],
      typeArgumentsOf(type, scope),
    );
  },
  composite_literal: asField("type", lowerType),
  type_assertion_expression: asField("type", lowerType),
  index_expression: (node, scope) => itemOf(lowerValue(node.field("operand"), scope)),
  unary_expression: (node, scope) =>
    node.has("<-") ? itemOf(lowerValue(node.first, scope)) : lowerValue(node.first, scope),
  parenthesized_expression: asFirstChild,
  slice_expression: asFirstChild,
  variadic_argument: asFirstChild,
  binary_expression: asFirstChild,
});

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
