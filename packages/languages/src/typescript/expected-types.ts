// The type that its context expects of an expression. It is how a callback's parameters get theirs.
import {
  argumentOf,
  type Entry,
  type Expression,
  elementOf,
  firstOf,
  itemOf,
  member,
  record,
  resultOf,
  UNKNOWN,
} from "@vital/model";
import { gives } from "../facts/built-ins.ts";
import { argumentsExcept } from "../facts/callbacks.ts";
import type { Scope } from "../facts/scope.ts";
import { type Lazy, unknown, type Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { inlineType } from "./doc-comments.ts";
import { isSelfReferring } from "./frameworks/calls.ts";
import {
  argumentsOf,
  calledName,
  isElementName,
  isFunction,
  memberName,
  namesOfPath,
  resultNodeOf,
  statementOf,
  withoutCasts,
} from "./nodes.ts";
import { knownOr, lowerType } from "./types.ts";
import { lowerInvocation, lowerValue, propertyName } from "./values.ts";

/** Those of object literals and of tags' props, which each of their keys asks for. */
const known = new WeakMap<SyntaxNode, Expression>();
const expectedOfVariables = new WeakMap<Variable, Lazy>();

function remembered(node: SyntaxNode, find: Lazy): Expression {
  if (!known.has(node)) known.set(node, find());
  return known.get(node) ?? UNKNOWN;
}

/** A variable with no type of its own is expected to be what its first use asks for. */
export function expectOfVariable(variable: Variable, type: Lazy): void {
  if (!expectedOfVariables.has(variable)) expectedOfVariables.set(variable, type);
}

export const expectedType = (node: SyntaxNode, scope: Scope): Expression =>
  node.type === "object" ? remembered(node, () => expectedAt(node, scope)) : expectedAt(node, scope);

function expectedAt(node: SyntaxNode, scope: Scope): Expression {
  const { parent, role } = node;
  switch (parent?.type) {
    case "arguments":
      return expectedArgument(node, parent, scope);
    case "variable_declarator":
      return knownOr(lowerType(parent.field("type"), scope), () => expectedOfUntyped(parent, scope));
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
      return knownOr(inlineType(parent, scope), () => expectedType(parent, scope));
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
      return expectedProperty(node, expectedType(parent, scope));
    case "jsx_attribute":
      return member(expectedProps(parent.parent, scope), parent.first ? memberName(parent.first) : "");
    case "jsx_element":
      return member(expectedProps(parent.first, scope), "children");
    default:
      return UNKNOWN;
  }
}

/** A key that the type does not declare has the type of its items, as in a `Record`. */
function expectedProperty(property: SyntaxNode, whole: Expression): Expression {
  const named = member(whole, propertyName(property) ?? "");
  // A library's type of one argument is taken for a container of it, which its options are not.
  const isTable = whole[0] === "record" || (whole[0] === "instance" && whole[2].length === 2);
  return isTable || property.first?.type === "computed_property_name" ? firstOf([named, itemOf(whole)]) : named;
}

function expectedOfUntyped(declarator: SyntaxNode, scope: Scope): Expression {
  const variable = declarator.first?.type === "identifier" ? scope.find(declarator.first.text) : undefined;
  const used = variable && expectedOfVariables.get(variable);
  return knownOr(inlineType(statementOf(declarator.parent ?? declarator), scope), used ?? unknown);
}

function declaredType({ first }: SyntaxNode, scope: Scope): Expression {
  const variable = scope.find(first?.text ?? "");
  return variable?.isDeclared ? variable.value : UNKNOWN;
}

function expectedArgument(node: SyntaxNode, list: SyntaxNode, scope: Scope): Expression {
  const [call, position] = [list.parent, list.children.indexOf(node)];
  if (!call) return UNKNOWN;
  const lower = argumentsExcept(position, (other) => lowerValue(other, scope));
  const own = isSelfReferring(calledName(call)) ? outline(node, scope) : UNKNOWN;
  const invocation = lowerInvocation(call, (value, index) => (value === node ? own : lower(value, index)), scope);
  return argumentOf(invocation[0] === "await" ? invocation[1] : invocation, position, expectedType(call, scope));
}

/** As much of an argument as is known without its callbacks' parameters: the objects and names in its literals. */
function outline(written: SyntaxNode | undefined, scope: Scope, isInScope = true): Expression {
  const node = withoutCasts(written);
  if (!node) return UNKNOWN;
  const object = scope.file.objectOfNode.get(node);
  if (object) return object.expression;
  if (node.type === "call_expression") return outline(argumentsOf(node).findLast(isCreator), scope, isInScope);
  if (isFunction(node)) return gives(outline(resultNodeOf(node), scope, false));
  if (node.type !== "object")
    return isInScope && (node.type === "shorthand_property_identifier" || namesOfPath(node).length > 0)
      ? lowerValue(node, scope)
      : UNKNOWN;
  return record(
    node.children.map(
      (property): Entry => [
        propertyName(property) ?? "",
        outline(property.field("value") ?? property, scope, isInScope),
      ],
    ),
  );
}

const isCreator = (node: SyntaxNode): boolean => isFunction(node) || node.type === "call_expression";

export function expectedProps(tag: SyntaxNode | undefined, scope: Scope): Expression {
  const name = tag?.field("name");
  if (!tag || isElementName(name)) return UNKNOWN;
  return remembered(tag, () => argumentOf(resultOf(lowerValue(name, scope), [UNKNOWN]), 0));
}
