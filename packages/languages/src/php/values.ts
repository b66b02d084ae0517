import {
  argumentOf,
  builtIn,
  constructed,
  type Expression,
  instanceOf,
  itemOf,
  member,
  resultOf,
  UNKNOWN,
  union,
} from "@vital/model";
import { type ArgumentLowerer, argumentsExcept } from "../facts/callbacks.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { arrayOf } from "./built-ins.ts";
import { KEY_OF, lowerName, lowerThis, propertyKey } from "./names.ts";

export const isName = (node: SyntaxNode | undefined): boolean =>
  /^((qualified_|relative_)?name|relative_scope)$/.test(node?.type ?? "");

export function lowerValue(node: SyntaxNode | undefined, scope: Scope): Expression {
  const lower = (part: SyntaxNode | undefined): Expression => lowerValue(part, scope);
  switch (node?.type) {
    case "variable_name":
      if (node.text === "$this") return lowerThis(scope);
      return scope.file.narrowings.typeOf(node) ?? scope.find(node.text)?.value ?? UNKNOWN;
    case "name":
    case "qualified_name":
      return lowerName(node.text, "const", scope);
    case "member_access_expression":
    case "nullsafe_member_access_expression":
      if (node.last?.type !== "name") return UNKNOWN;
      return scope.file.narrowings.typeOf(node) ?? member(lower(node.first), propertyKey(node.last.text));
    case "scoped_property_access_expression":
      return member(lowerClass(node.first, scope), propertyKey(node.last?.text ?? ""));
    case "class_constant_access_expression": {
      const type = lowerClass(node.first, scope);
      // A class's name is read as an instance, which is what a container or a factory gives for it.
      return node.last?.text === "class" ? instanceOf(type) : member(type, KEY_OF.const(node.last?.text ?? ""));
    }
    case "function_call_expression":
    case "member_call_expression":
    case "nullsafe_member_call_expression":
    case "scoped_call_expression":
      return lowerCall(node, (argument) => lower(argument.last), scope);
    case "object_creation_expression":
      if (node.first?.text === "static") return lowerThis(scope);
      return constructed(
        lowerCallee(node, scope),
        node.child("arguments")?.children.map(({ last }) => lower(last)),
      );
    case "subscript_expression":
      return itemOf(lower(node.first));
    case "array_creation_expression":
      return node.first ? arrayOf(lower(node.first.last)) : UNKNOWN;
    case "parenthesized_expression":
    case "clone_expression":
    case "assignment_expression":
    case "augmented_assignment_expression":
      return lower(node.last);
    case "conditional_expression":
      return union([lower(node.field("body") ?? node.first), lower(node.field("alternative"))]);
    case "binary_expression":
      return node.has("??") ? union(node.children.map(lower)) : UNKNOWN;
    case "string":
    case "encapsed_string":
      return builtIn("string");
    default:
      return (node && scope.file.valueOfNode(node)) ?? UNKNOWN;
  }
}

/** What stands before `::`, or after `new`. */
export const lowerClass = (node: SyntaxNode | undefined, scope: Scope): Expression =>
  node && isName(node) ? lowerName(node.text, "class", scope) : lowerValue(node, scope);

export function lowerCallee(call: SyntaxNode, scope: Scope): Expression {
  const [first, name] = [call.first, call.field("name")];
  if (call.type === "object_creation_expression")
    return isName(first) || first?.type === "anonymous_class" ? lowerClass(first, scope) : UNKNOWN;
  if (!name) return first && isName(first) ? lowerName(first.text, "function", scope) : lowerValue(first, scope);
  const isRelative = /^(self|static)$/.test(first?.text ?? "");
  const owner = isRelative ? lowerThis(scope) : (call.field("scope") ? lowerClass : lowerValue)(first, scope);
  return name.type === "name" ? member(owner, KEY_OF.function(name.text)) : UNKNOWN;
}

const lowerCall = (call: SyntaxNode, lowerArgument: ArgumentLowerer, scope: Scope): Expression =>
  resultOf(lowerCallee(call, scope), call.field("arguments")?.children.map(lowerArgument));

/** The type that its context expects of a closure. */
export function expectedType({ parent }: SyntaxNode, scope: Scope): Expression {
  const [list, call] = [parent?.parent, parent?.parent?.parent];
  if (!parent || list?.role !== "arguments" || !call) return UNKNOWN;
  const position = list.children.indexOf(parent);
  const others = argumentsExcept(position, ({ last }) => lowerValue(last, scope));
  return argumentOf(lowerCall(call, others, scope), position);
}
