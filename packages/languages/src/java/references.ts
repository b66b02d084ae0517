import { constructed, type Expression, member, PROTOCOL } from "@vital/model";
import { referenceVisitor, type Scope, type Visitors } from "../facts/scope.ts";
import { storeArguments } from "../facts/stored-arguments.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { lowerTypeName } from "./types.ts";
import { lowerCallee, lowerMethodReference, lowerReferenced, lowerValue } from "./values.ts";

const refer = referenceVisitor("value", lowerValue, "object");
const referToType = referenceVisitor("type", lowerTypeName);

export const isWritten: WriteTest = writeTest({ assignments: "assignment_expression", steps: "update_expression" });

export const referenceVisitors: Visitors = {
  identifier: refer,
  field_access: refer,
  type_identifier: referToType,
  scoped_type_identifier: referToType,
  annotation: visitAnnotation,
  marker_annotation: visitAnnotation,
  element_value_pair: (node, scope) => scope.visit(node.field("value")),
  method_invocation: (node, scope) => visitCall(node, node.field("name"), scope),
  explicit_constructor_invocation: (node, scope) => visitCall(node, node.field("constructor"), scope),
  method_reference(node, scope): void {
    scope.file.setValueOfNode(node, () => lowerMethodReference(node, scope));
    scope.use(node, () => lowerReferenced(node, scope));
    scope.visit(node.first);
  },
};

function visitAnnotation(node: SyntaxNode, scope: Scope): void {
  scope.refer("type", () => lowerTypeName(node.field("name"), scope));
  scope.visit(node.field("arguments"));
}

/** Any kind of call. `body` is that of an anonymous class, which is walked apart. */
export function visitCall(node: SyntaxNode, written: SyntaxNode | undefined, scope: Scope, body?: SyntaxNode): void {
  const type = written?.type === "generic_type" ? written.first : written;
  const name = type?.last ?? type;
  const values = (): Expression[] => node.field("arguments")?.children.map((value) => lowerValue(value, scope)) ?? [];
  const isMethod = node.type === "method_invocation";
  const isSuper = node.child("super") !== undefined;
  // `this(…)` is an edge to the other constructor, since one to its own class would say nothing.
  if (name?.type === "this")
    scope.call(name, false, () => member(lowerCallee(node, scope), PROTOCOL.construct), { values });
  else if (name) scope.call(name, isMethod, () => lowerCallee(node, scope), isMethod ? { values, isSuper } : {});
  if (!isMethod && !body)
    storeArguments(
      node.field("arguments")?.children ?? [],
      () => constructed(lowerCallee(node, scope), values()),
      scope,
    );
  scope.visit(written?.child("type_arguments"));
  for (const child of node.children) if (child !== written && child !== body) scope.visit(child);
}
