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
} from "@vital/model";
import type { ArgumentLowerer } from "../facts/callbacks.ts";
import { asEitherBranch, asField, asLastChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import { isCapitalised, variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { vectorOf } from "./built-ins.ts";
import { lookUp, nameOf, segmentsOf, typeKey, valueKey } from "./paths.ts";
import { lowerPath, lowerType, typeArgumentsIn } from "./types.ts";

export const SELF = valueKey("self");

export const fieldKey = (name: string): string => (/^\d/.test(name) ? name : variableKey(name));

export const lowerValue: Lowerer = lowerer({
  self: (node, scope) => lookUp(SELF, node.start, scope),
  identifier: (node, scope) => lowerPath(node, valueKey, scope),
  scoped_identifier: (node, scope) => lowerPath(node, valueKey, scope),
  generic_function: (node, scope) => lowerPath(node, valueKey, scope),
  field_expression(node, scope): Expression {
    const field = node.field("field");
    return field ? member(lowerReceiver(node, scope), fieldKey(nameOf(field))) : UNKNOWN;
  },
  call_expression: (node, scope) => lowerCall(node, (value) => lowerValue(value, scope), scope),
  struct_expression: asField("name", lowerStruct),
  try_expression: (node, scope) => itemOf(lowerValue(node.first, scope)),
  index_expression: ({ first, last }, scope) =>
    last?.type === "range_expression" ? lowerValue(first, scope) : itemOf(lowerValue(first, scope)),
  await_expression: (node, scope) => awaited(lowerValue(node.first, scope)),
  reference_expression: asLastChild,
  parenthesized_expression: asLastChild,
  unary_expression: asLastChild,
  unsafe_block: asLastChild,
  async_block: asLastChild,
  else_clause: asLastChild,
  type_cast_expression: asField("type", lowerType),
  tuple_expression: (node, scope) => tuple(node.children.map((item) => lowerValue(item, scope))),
  array_expression: (node, scope) => vectorOf(lowerValue(node.first, scope)),
  macro_invocation: (node, scope) =>
    node.first?.text === "vec" ? vectorOf(lowerValue(node.field("arguments")?.first, scope)) : UNKNOWN,
  if_expression: asEitherBranch,
  string_literal: () => builtIn("str"),
  raw_string_literal: () => builtIn("str"),
  boolean_literal: () => builtIn("bool"),
});

/** A variable that no scope binds was bound by a macro, and is no library's. */
function lowerReceiver(access: SyntaxNode | undefined, scope: Scope): Expression {
  const receiver = access?.field("value");
  const isVariable = receiver?.type === "identifier" && !isCapitalised(receiver.text);
  return isVariable && !scope.find(valueKey(nameOf(receiver))) ? UNKNOWN : lowerValue(receiver, scope);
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
  return method ? member(lowerReceiver(callee, scope), valueKey(nameOf(method))) : lowerValue(callee, scope);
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
