import { type Expression, functionsOf, imported, member, UNKNOWN, union, withoutTypeArguments } from "@vital/model";
import { isCapitalised } from "../facts/names.ts";
import { referenceVisitor, type Scope, type Visitors } from "../facts/scope.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { argumentsOf, isElementName, loadedSpecifier, unquoted, withoutCasts } from "./nodes.ts";
import { enterTestBlock } from "./test-blocks.ts";
import { lowerTypeName } from "./types.ts";
import { lowerValue } from "./values.ts";

const refer = referenceVisitor("value", lowerValue, "object");
const referToType = referenceVisitor("type", lowerTypeName);

const INDIRECT_CALLS: ReadonlySet<string> = new Set(["call", "apply"]);

const isAssigned = writeTest({
  assignments: "assignment_expression augmented_assignment_expression",
  steps: "update_expression",
  patterns: "parenthesized_expression non_null_expression",
});
const PATTERNS: ReadonlySet<string> = new Set(["array_pattern", "rest_pattern", "pair_pattern", "assignment_pattern"]);

export const isWritten: WriteTest = (node) => {
  const { parent, role } = node;
  if (parent?.type === "unary_expression") return parent.text.startsWith("delete");
  return PATTERNS.has(parent?.type ?? "") ? role !== "right" && role !== "key" : isAssigned(node);
};

export const referenceVisitors: Visitors = {
  identifier: refer,
  shorthand_property_identifier: refer,
  member_expression: refer,
  subscript_expression(node, scope): void {
    if (node.field("index")?.type === "string") scope.use(node, () => lowerValue(node, scope), isWritten(node));
    scope.visitChildren(node);
  },
  type_identifier: referToType,
  nested_type_identifier: referToType,
  call_expression: visitCall,
  new_expression: (node, scope) => visitCallOf(node.field("constructor"), node, scope),
  jsx_opening_element: visitTag,
  jsx_self_closing_element: visitTag,
  jsx_closing_element: () => {},
  // Labels in a tuple type parse as parameters.
  required_parameter: (node, scope) => scope.visit(node.field("type")),
  optional_parameter: (node, scope) => scope.visit(node.field("type")),
};

function visitCall(node: SyntaxNode, outer: Scope): void {
  const specifier = loadedSpecifier(node);
  if (specifier) return outer.refer("import", () => imported(specifier));
  const scope = enterTestBlock(node, outer);
  const callee = node.field("function");
  const base = scope.enclosingClass?.owner.extends[0];
  if (callee?.type === "super" && base) scope.call(callee, false, () => withoutTypeArguments(base()));
  // The grammar reads `await f<T>(x)` as a call of `await f`.
  visitCallOf(callee?.type === "await_expression" ? callee.first : callee, node, scope, callee);
}

function visitCallOf(written: SyntaxNode | undefined, node: SyntaxNode, scope: Scope, visited = written): void {
  const callee = withoutCasts(written);
  const name = callee?.type === "identifier" ? callee : callee?.field("property");
  const owner = callee?.field("object");
  const index = callee?.type === "subscript_expression" ? callee.field("index") : undefined;
  if (index?.type === "string") {
    scope.call({ start: index.start, text: unquoted(index) }, true, () => lowerValue(callee, scope));
  } else if (name && owner && INDIRECT_CALLS.has(name.text)) callIndirectly(name, owner, node, scope);
  else if (name)
    scope.call(name, name !== callee, () => lowerValue(callee, scope), { isSuper: owner?.type === "super" });
  scope.visit(name ? owner : written);
  scope.visitChildren(node, visited);
}

/** `f.call(…)` and `f.apply(…)` call `f`, unless they are methods of its own. */
function callIndirectly(method: SyntaxNode, owner: SyntaxNode, call: SyntaxNode, scope: Scope): void {
  const ownerName = owner.type === "identifier" ? owner : owner.field("property");
  const passesThis = /^(this|null|undefined)$/.test(argumentsOf(call)[0]?.type ?? "");
  const isStatic = !passesThis && isCapitalised(ownerName?.text ?? "");
  const callee = (): Expression => {
    const value = lowerValue(owner, scope);
    return union([member(value, method.text), isStatic ? UNKNOWN : functionsOf(value)]);
  };
  const name = passesThis && ownerName ? ownerName : method;
  scope.call(name, name !== owner, callee, { isSuper: owner.type === "super" });
}

function visitTag(node: SyntaxNode, scope: Scope): void {
  const name = node.field("name");
  visitCallOf(isElementName(name) ? undefined : name, node, scope, name);
}
