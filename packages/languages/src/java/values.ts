import {
  argumentOf,
  builtIn,
  constructed,
  type Expression,
  firstOf,
  instanceOf,
  itemOf,
  member,
  parameterOf,
  resultOf,
  selfOf,
  shortName,
  superOf,
  UNKNOWN,
  union,
  withoutTypeArguments,
} from "@vital/model";
import { takesAnything } from "../facts/built-ins.ts";
import { type ArgumentLowerer, argumentsExcept } from "../facts/callbacks.ts";
import { asEitherBranch, asFirstChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import { enclosingType, isCapitalised, lookUp, methodKey, variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { isGenericBuiltIn, orOfAnyReceiver } from "./built-ins.ts";
import { isInferred, lowerType, lowerTypeName, orQualified, typeArgumentsOf, withDimensions } from "./types.ts";

export const COMPARISONS = ["==", "!=", "<", ">", "<=", ">=", "&&", "||"];

const FACTORY = /^(create|from|just|of)/;
const [STRING, BOOLEAN] = [builtIn("String"), builtIn("boolean")];

export const lowerValue: Lowerer = lowerer({
  identifier: (node, scope) => variableOrType(node.text, (key) => lookUp(key, node.start, scope)),
  this: (_, scope) => selfOf(enclosingType(scope)),
  super: (_, scope) => superOf(enclosingType(scope)),
  field_access(node, scope): Expression {
    const [owner, field] = [lowerValue(node.field("object"), scope), node.field("field")];
    if (field?.type === "this") return selfOf(owner);
    const meaning = variableOrType(field?.text ?? "", (key) => member(owner, key));
    return orQualified(meaning, node);
  },
  method_invocation: (node, scope) => lowerInvocation(node, (value) => lowerValue(value, scope), scope),
  object_creation_expression: (node, scope) =>
    scope.file.objectOfNode.has(node)
      ? instanceOf(scope.file.valueOfNode(node) ?? UNKNOWN)
      : lowerInvocation(node, (value) => lowerValue(value, scope), scope),
  array_creation_expression: (node, scope) => withDimensions(lowerType(node.field("type"), scope), node),
  array_access: (node, scope) => itemOf(lowerValue(node.field("array"), scope)),
  cast_expression: (node, scope) => union(node.fields("type").map((type) => lowerType(type, scope))),
  class_literal: (node, scope) => builtIn("Class", lowerType(node.first, scope)),
  parenthesized_expression: asFirstChild,
  assignment_expression: asFirstChild,
  update_expression: asFirstChild,
  unary_expression: (node, scope) => (node.has("!") ? BOOLEAN : lowerValue(node.first, scope)),
  ternary_expression: asEitherBranch,
  binary_expression(node, scope): Expression {
    if (COMPARISONS.some((operator) => node.has(operator))) return BOOLEAN;
    const sides = node.children.map((side) => lowerValue(side, scope));
    return sides.includes(STRING) ? STRING : union(sides);
  },
  string_literal: STRING,
  character_literal: () => builtIn("char"),
  true: BOOLEAN,
  false: BOOLEAN,
  instanceof_expression: BOOLEAN,
  default: lowerOther,
});

function lowerOther(node: SyntaxNode, scope: Scope): Expression {
  if (node.type.endsWith("integer_literal")) return builtIn(/l$/i.test(node.text) ? "long" : "int");
  if (node.type.endsWith("floating_point_literal")) return builtIn(/f$/i.test(node.text) ? "float" : "double");
  return scope.file.valueOfNode(node) ?? UNKNOWN;
}

/** A variable comes before a type. Types are taken to start with a capital. */
function variableOrType(name: string, find: (key: string) => Expression): Expression {
  const variable = find(variableKey(name));
  return isCapitalised(name) && variable[0] !== "declared" ? firstOf([variable, find(name)]) : variable;
}

/** The method or the class that any kind of call names. */
export function lowerCallee(node: SyntaxNode, scope: Scope): Expression {
  switch (node.type) {
    case "method_invocation": {
      const [object, key] = [node.field("object"), methodKey(node.field("name")?.text ?? "")];
      if (!object) return lookUp(key, node.start, scope);
      const owner = lowerValue(object, scope);
      // `Base.super.method()` picks one interface's default.
      const isQualifiedSuper = object.type !== "super" && node.child("super");
      return member(isQualifiedSuper ? instanceOf(owner) : owner, key);
    }
    case "object_creation_expression": {
      const [outer, type] = [node.first, node.field("type")];
      const isInner = outer?.role === null && outer.type !== "type_arguments" && !outer.type.endsWith("annotation");
      return isInner ? member(lowerValue(outer, scope), type?.text.split("<")[0] ?? "") : lowerTypeName(type, scope);
    }
    default: {
      const isSuper = node.field("constructor")?.type === "super";
      return isSuper
        ? withoutTypeArguments(scope.enclosingClass?.owner.extends[0]?.() ?? UNKNOWN)
        : enclosingType(scope);
    }
  }
}

/** What `Type::method` or `Type::new` names. */
export function lowerReferenced(node: SyntaxNode, scope: Scope): Expression {
  const [owner, name] = [node.first, node.children.length > 1 ? node.last : undefined];
  const holder = owner?.type.includes("type") ? lowerTypeName(owner, scope) : lowerValue(owner, scope);
  return name?.type === "identifier" ? member(holder, methodKey(name.text)) : holder;
}

/** What a library's generic method gives depends on the first argument: its receiver, as in `Optional::get`, or its parameter. */
export function lowerMethodReference(node: SyntaxNode, scope: Scope): Expression {
  const method = lowerReferenced(node, scope);
  if (node.children.length < 2 || !isGenericBuiltIn(shortName(node.first?.text ?? "")))
    return takesAnything(resultOf(method));
  const [first, name] = [parameterOf(expectedType(node, scope), 0), node.last?.text ?? ""];
  const ofFirst = FACTORY.test(name) ? UNKNOWN : resultOf(member(first, methodKey(name)));
  return takesAnything(firstOf([ofFirst, resultOf(method, [first])]));
}

function lowerInvocation(node: SyntaxNode, lowerArgument: ArgumentLowerer, scope: Scope): Expression {
  const values = node.field("arguments")?.children.map(lowerArgument) ?? [];
  if (node.type === "method_invocation") {
    const callee = orOfAnyReceiver(lowerCallee(node, scope), node.field("name")?.text ?? "");
    return resultOf(callee, values, typeArgumentsOf(node, scope));
  }
  return constructed(lowerCallee(node, scope), values, typeArgumentsOf(node.field("type"), scope));
}

/** The type that its context expects of an expression. It is how a lambda's parameters get theirs. */
export function expectedType(node: SyntaxNode, scope: Scope): Expression {
  const { parent } = node;
  switch (parent?.type) {
    case "argument_list": {
      const [call, position] = [parent.parent ?? parent, parent.children.indexOf(node)];
      const others = argumentsExcept(position, (other) => lowerValue(other, scope));
      return argumentOf(lowerInvocation(call, others, scope), position, expectedType(call, scope));
    }
    case "variable_declarator": {
      const type = parent.parent?.field("type");
      return isInferred(type) ? UNKNOWN : lowerType(type, scope);
    }
    case "assignment_expression":
    case "cast_expression":
      return lowerValue(parent, scope);
    case "return_statement":
    case "lambda_expression":
      return scope.expectedResult?.() ?? UNKNOWN;
    case "parenthesized_expression":
    case "ternary_expression":
      return expectedType(parent, scope);
    default:
      return UNKNOWN;
  }
}
