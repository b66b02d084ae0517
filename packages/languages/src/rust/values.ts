import {
  argumentOf,
  awaited,
  builtIn,
  constructed,
  type Expression,
  instanceOf,
  itemOf,
  member,
  resultOf,
  tuple,
  UNKNOWN,
  union,
} from "@vital/model";
import type { ArgumentLowerer } from "../facts/callbacks.ts";
import { isCapitalised, variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { vectorOf } from "./built-ins.ts";
import { lookUp, nameOf, segmentsOf, typeKey, valueKey } from "./paths.ts";
import { lowerPath, lowerType, typeArgumentsIn } from "./types.ts";

export const SELF = valueKey("self");

export const fieldKey = (name: string): string => (/^\d/.test(name) ? name : variableKey(name));

export function lowerValue(node: SyntaxNode | undefined, scope: Scope): Expression {
  const lower = (part: SyntaxNode | undefined): Expression => lowerValue(part, scope);
  switch (node?.type) {
    case "self":
      return lookUp(SELF, node.start, scope);
    case "identifier":
    case "scoped_identifier":
    case "generic_function":
      return lowerPath(node, valueKey, scope);
    case "field_expression": {
      const field = node.field("field");
      return field ? member(lower(node.field("value")), fieldKey(nameOf(field))) : UNKNOWN;
    }
    case "call_expression":
      return lowerCall(node, lower, scope);
    case "struct_expression":
      return lowerStruct(node.field("name"), scope);
    case "try_expression":
      return itemOf(lower(node.first));
    case "index_expression":
      return node.last?.type === "range_expression" ? lower(node.first) : itemOf(lower(node.first));
    case "await_expression":
      return awaited(lower(node.first));
    case "reference_expression":
    case "parenthesized_expression":
    case "unary_expression":
    case "unsafe_block":
    case "async_block":
    case "else_clause":
      return lower(node.last);
    case "type_cast_expression":
      return lowerType(node.field("type"), scope);
    case "tuple_expression":
      return tuple(node.children.map(lower));
    case "array_expression":
      return vectorOf(lower(node.first));
    case "macro_invocation":
      return node.first?.text === "vec" ? vectorOf(lower(node.field("arguments")?.first)) : UNKNOWN;
    case "if_expression":
      return union([lower(node.field("consequence")), lower(node.field("alternative"))]);
    case "string_literal":
    case "raw_string_literal":
      return builtIn("str");
    case "boolean_literal":
      return builtIn("bool");
    default:
      return (node && scope.file.valueOfNode(node)) ?? UNKNOWN;
  }
}

/** Whether a path is written as `Enum::Variant`. */
export function isVariant(path: SyntaxNode | undefined): boolean {
  const names = segmentsOf(path).slice(-2);
  return names.length === 2 && names.every((name) => isCapitalised(name?.text ?? ""));
}

function lowerStruct(name: SyntaxNode | undefined, scope: Scope): Expression {
  if (isVariant(name)) return instanceOf(lowerPath(name?.field("path"), typeKey, scope));
  const type = lowerPath(name, typeKey, scope);
  return name?.text === "Self" ? type : constructed(type);
}

/** What is called, without its type arguments. */
export function calleeOf(call: SyntaxNode): SyntaxNode | undefined {
  const written = call.field("function");
  return written?.type === "generic_function" ? written.field("function") : written;
}

export function lowerCallee(call: SyntaxNode, scope: Scope): Expression {
  const callee = calleeOf(call);
  const method = callee?.type === "field_expression" ? callee.field("field") : undefined;
  return method
    ? member(lowerValue(callee?.field("value"), scope), valueKey(nameOf(method)))
    : lowerValue(callee, scope);
}

function lowerCall(call: SyntaxNode, lowerArgument: ArgumentLowerer, scope: Scope): Expression {
  if (calleeOf(call)?.text === "Self") return lowerCallee(call, scope);
  const typeArguments = typeArgumentsIn(call.field("function")).map((type) => lowerType(type, scope));
  return resultOf(lowerCallee(call, scope), call.field("arguments")?.children.map(lowerArgument), typeArguments);
}

/** The type that its context expects of a closure. */
export function expectedType(closure: SyntaxNode, scope: Scope): Expression {
  const { parent } = closure;
  if (parent?.type === "let_declaration") return lowerType(parent.field("type"), scope);
  if (parent?.parent?.type !== "call_expression") return UNKNOWN;
  const position = parent.children.indexOf(closure);
  const earlier: ArgumentLowerer = (other, index) => (index < position ? lowerValue(other, scope) : UNKNOWN);
  return argumentOf(lowerCall(parent.parent, earlier, scope), position);
}
