import { type Expression, firstOf, member, UNKNOWN } from "@vital/model";
import type { Scope, Visitors } from "../facts/scope.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { packageNameKey, qualifiersOf } from "./package.ts";
import { lowerTypeName } from "./types.ts";
import { calleeOf, literalType, lowerValue } from "./values.ts";

const isAssigned = writeTest({
  assignments: "assignment_statement inc_statement dec_statement range_clause receive_statement",
  patterns: "expression_list parenthesized_expression",
});

/** `for range a.b` starts with what it reads. */
export const isWritten: WriteTest = (node) => node.role !== "right" && isAssigned(node);

export const referenceVisitors: Visitors = {
  identifier: (node, scope) => scope.use(node, () => lowerValue(node, scope)),
  selector_expression(node, scope): void {
    scope.use(node, () => lowerValue(node, scope));
    visitOperand(node, scope);
  },
  type_identifier: (node, scope) => scope.refer("type", () => lowerTypeName(node, scope)),
  qualified_type(node, scope): void {
    scope.refer("type", () => lowerTypeName(node, scope));
    visitOperand(node, scope);
  },
  call_expression(node, scope): void {
    const { callee, typeArgument } = calleeOf(node, scope);
    visitCall(callee, scope);
    scope.visitAll(typeArgument, node.field("type_arguments"), node.field("arguments"));
  },
  type_conversion_expression(node, scope): void {
    const type = node.field("type");
    if (type?.type !== "generic_type") return scope.visitChildren(node);
    visitCall(type.first, scope);
    scope.visitAll(type.field("type_arguments"), node.field("operand"));
  },
  keyed_element: visitKeyedElement,
};

function visitCall(callee: SyntaxNode | undefined, scope: Scope): void {
  const isNamed = callee && /identifier$|^selector_expression$|^qualified_type$/.test(callee.type);
  if (!isNamed) return scope.visit(callee);
  const lower = callee.type.includes("type") ? lowerTypeName : lowerValue;
  scope.call(callee.last ?? callee, callee.children.length > 0, () => lower(callee, scope));
  visitOperand(callee, scope);
}

/** A file imports a whole package, which is not an object. Its `imports` edges lead to the members that it uses. */
function visitOperand({ first, children }: SyntaxNode, scope: Scope): void {
  scope.visit(first);
  if (!first?.type.endsWith("identifier")) return;
  if (!scope.find(first.text, first.start)) qualifiersOf(scope.file).add(first.text);
  scope.file.uses.addReference(scope.file.module.key, "import", (): Expression => {
    const operand = scope.lookUp(first.text, first.start);
    const isPackage = (option: Expression): boolean =>
      option[0] === "member" && option[2] === packageNameKey(first.text);
    const named = operand[0] === "first" ? firstOf(operand[1].filter(isPackage)) : UNKNOWN;
    return member(operand[0] === "import" ? operand : named, children.at(-1)?.text ?? "");
  });
}

/** A bare key is a struct's field, unless the literal is written as a map or an array. */
function visitKeyedElement(node: SyntaxNode, scope: Scope): void {
  const [key, literal] = [node.first?.first, node.parent];
  const isKeyedByValue = /^(map|slice|array|implicit)/.test(literal?.parent?.field("type")?.type ?? "");
  if (key?.type !== "identifier" || !literal || isKeyedByValue) return scope.visitChildren(node);
  scope.use(key, () => member(literalType(literal, scope), key.text), true);
  scope.visitChildren(node, node.first);
}
