import { type Expression, firstOf, member, withoutTypeArguments } from "@vital/model";
import { isLocal } from "../facts/names.ts";
import { referenceVisitor, type Scope, type Visitors } from "../facts/scope.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { moduleOf, SHARED } from "./modules.ts";
import { macroKey, nameOf, segmentsOf, typeKey, valueKey } from "./paths.ts";
import { lowerPath } from "./types.ts";
import { calleeOf, fieldKey, isVariant, lowerCallee, lowerValue } from "./values.ts";

/** These are the standard library's, whichever dependency has one of the same name. */
const STANDARD_MACROS =
  /^(assert|debug_assert|e?print|write|format|panic|vec|matches|unreachable|todo|cfg|include|concat|env)/;

const refer = referenceVisitor("value", lowerValue, "value");

export const isWritten: WriteTest = writeTest({
  assignments: "assignment_expression compound_assignment_expr",
  patterns: "tuple_expression array_expression parenthesized_expression",
});

export const referenceVisitors: Visitors = {
  identifier: refer,
  field_expression: refer,
  scoped_identifier(node, scope): void {
    refer(node, scope);
    visitOwner(node, scope);
  },
  type_identifier: referToType,
  scoped_type_identifier(node, scope): void {
    referToType(node, scope);
    visitOwner(node, scope);
  },
  type_binding: (node, scope) => scope.visit(node.field("type")),
  parameter: (node, scope) => scope.visit(node.field("type")),
  call_expression: visitCall,
  struct_expression: visitStruct,
  macro_invocation(node, scope): void {
    callMacro(node, scope);
    scope.visit(node.field("arguments") ?? node.field("items"));
  },
};

export function callMacro(node: SyntaxNode, scope: Scope): void {
  const path = node.field("macro");
  const name = segmentsOf(path).at(-1);
  if (name) scope.call(name, true, () => lowerMacro(path, name.text, scope));
}

function referToType(node: SyntaxNode | undefined, scope: Scope): void {
  if (node?.text !== "Self") scope.refer("type", () => lowerPath(node, typeKey, scope));
}

/** In `Type::new`, the type is used too. */
function visitOwner(path: SyntaxNode | undefined, scope: Scope): void {
  const owner = path?.field("path");
  if (owner?.type.endsWith("identifier")) referToType(owner, scope);
  else scope.visit(owner);
}

function visitCall(node: SyntaxNode, scope: Scope): void {
  const [callee, values] = [calleeOf(node), node.field("arguments")];
  const name = callee?.type === "field_expression" ? callee.field("field") : segmentsOf(callee).at(-1);
  if (!callee || !name?.type.endsWith("identifier") || isVariant(callee)) return scope.visitChildren(node);
  const isCallback = callee === name && isLocal(valueKey(name.text), scope);
  const lowerValues = (): Expression[] => values?.children.map((value) => lowerValue(value, scope)) ?? [];
  const lower = (): Expression =>
    name.text === "Self" ? withoutTypeArguments(lowerCallee(node, scope)) : lowerCallee(node, scope);
  scope.call({ start: name.start, text: nameOf(name) }, !isCallback, lower, { values: lowerValues });
  visitOwner(callee, scope);
  scope.visitAll(callee.field("value"), node.field("function")?.field("type_arguments"), values);
}

function visitStruct(node: SyntaxNode, scope: Scope): void {
  const path = node.field("name");
  const name = segmentsOf(path?.type.startsWith("generic") ? path.first : path).at(-1);
  const type = (): Expression => withoutTypeArguments(lowerPath(path, typeKey, scope));
  if (name && !isVariant(path)) scope.call(name, true, type);
  else scope.visit(path);
  for (const part of node.field("body")?.children ?? []) {
    const field = part.field("field") ?? (part.type.startsWith("shorthand") ? part.last : undefined);
    if (field) scope.use(field, () => member(type(), fieldKey(nameOf(field))), true);
    scope.visit(part.last);
  }
}

/** A macro need not be imported: `#[macro_use]` puts it in scope for a whole crate. */
function lowerMacro(path: SyntaxNode | undefined, name: string, scope: Scope): Expression {
  const names = [SHARED.macro, ...(STANDARD_MACROS.test(name) ? [] : [SHARED.exportedMacro])];
  const isStandard = /^(::)?(std|core|alloc)::/.test(path?.text ?? "");
  const shared = isStandard ? [] : names.map((nameFor) => member(moduleOf("shared"), nameFor(name)));
  return firstOf([lowerPath(path, macroKey, scope), ...shared]);
}
