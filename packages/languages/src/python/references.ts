import { referenceVisitor, type Visitors } from "../facts/scope.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { DOTTED_NAME, lowerDottedName } from "./types.ts";
import { calleeOf, lowerValue } from "./values.ts";

const refer = referenceVisitor("value", lowerValue, "object");

export const isWritten: WriteTest = writeTest({
  assignments: "assignment augmented_assignment",
  patterns: "pattern_list tuple_pattern list_pattern",
});

export const referenceVisitors: Visitors = {
  identifier: refer,
  attribute: refer,
  dotted_name: (node, scope) => scope.use(node, () => lowerDottedName(node.text, scope)),
  keyword_argument: (node, scope) => scope.visit(node.field("value")),
  call(node, scope): void {
    const callee = calleeOf(node);
    const name = callee?.type === "identifier" ? callee : callee?.field("attribute");
    const owner = callee?.field("object");
    const isSuper = owner?.type === "call" && owner.first?.text === "super" && !scope.find("super");
    if (name) scope.call(name, name !== callee, () => lowerValue(callee, scope), { isSuper });
    scope.visit(name ? owner : callee);
    if (callee !== node.first) scope.visitChildren(node.first, callee);
    scope.visit(node.field("arguments"));
  },
  string(node, scope): void {
    if (!isForwardReference(node)) return scope.visitChildren(node);
    for (const name of node.child("string_content")?.text.match(DOTTED_NAME) ?? []) {
      scope.refer("type", () => lowerDottedName(name, scope));
    }
  },
};

/** A string in an annotation, other than the values of `Literal[…]` and the notes of `Annotated[…]`. */
function isForwardReference({ parent }: SyntaxNode): boolean {
  for (let node = parent; node; node = node.parent) {
    if (node.type === "subscript" || node.type === "generic_type") {
      if (/(Literal|Annotated)$/.test(node.first?.text ?? "")) return false;
    } else if (node.type === "type" && node.role) return true;
    else if (!["type", "type_parameter", "union_type", "binary_operator", "list"].includes(node.type)) return false;
  }
  return false;
}
