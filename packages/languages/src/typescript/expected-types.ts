// The type that its context expects of an expression. It is how a callback's parameters get theirs.
import { argumentOf, type Expression, elementOf, member, resultOf, UNKNOWN } from "@vital/model";
import { argumentsExcept } from "../facts/callbacks.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { memberName } from "./nodes.ts";
import { lowerType } from "./types.ts";
import { lowerInvocation, lowerValue, propertyName } from "./values.ts";

export function expectedType(node: SyntaxNode, scope: Scope): Expression {
  const { parent, role } = node;
  switch (parent?.type) {
    case "arguments":
      return expectedArgument(node, parent, scope);
    case "variable_declarator":
    case "public_field_definition":
    case "required_parameter":
    case "optional_parameter":
      return lowerType(parent.field("type"), scope);
    case "as_expression":
    case "satisfies_expression":
      return lowerType(parent.children[1], scope);
    case "assignment_expression":
      // An untyped variable's type is this very value.
      return parent.first?.type === "member_expression" ? lowerValue(parent.first, scope) : declaredType(parent, scope);
    case "return_statement":
    case "arrow_function":
      return scope.expectedResult?.() ?? UNKNOWN;
    case "parenthesized_expression":
    case "ternary_expression":
    case "binary_expression":
    case "await_expression":
    case "jsx_expression":
      return role === "condition" ? UNKNOWN : expectedType(parent, scope);
    case "array":
      return elementOf(expectedType(parent, scope));
    case "pair":
      return expectedType(parent, scope);
    case "object":
      return member(expectedType(parent, scope), propertyName(node) ?? "");
    case "jsx_attribute":
      return expectedProperty(parent.parent, parent.first ? memberName(parent.first) : "", scope);
    case "jsx_element":
      return expectedProperty(parent.first, "children", scope);
    default:
      return UNKNOWN;
  }
}

function declaredType({ first }: SyntaxNode, scope: Scope): Expression {
  const variable = scope.find(first?.text ?? "");
  return variable?.isDeclared ? variable.value : UNKNOWN;
}

function expectedArgument(node: SyntaxNode, list: SyntaxNode, scope: Scope): Expression {
  const [call, position] = [list.parent, list.children.indexOf(node)];
  if (!call) return UNKNOWN;
  const lower = argumentsExcept(position, (other) => lowerValue(other, scope));
  const invocation = lowerInvocation(call, lower, scope);
  return argumentOf(invocation[0] === "await" ? invocation[1] : invocation, position, expectedType(call, scope));
}

function expectedProperty(tag: SyntaxNode | undefined, name: string, scope: Scope): Expression {
  return member(argumentOf(resultOf(lowerValue(tag?.field("name"), scope), [UNKNOWN]), 0), name);
}
