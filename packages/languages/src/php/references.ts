import { type Expression, member, UNKNOWN } from "@vital/model";
import { narrowRightSide } from "../facts/conditions.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { referenceVisitor } from "../facts/scope.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { visitFrameworkCall } from "./frameworks/all.ts";
import { typeTestsOf } from "./locals.ts";
import { callIfDefined, getterKey, ownMethod, setterKey } from "./look-ups.ts";
import { KEY_OF, lowerName, propertyKey } from "./names.ts";
import { isClassName, isName, lastNameOf, wordOf } from "./syntax.ts";
import { lowerCallee, lowering, lowerValue, propertyOf } from "./values.ts";

const refer = referenceVisitor("value", lowerValue);

const isAssigned = writeTest({
  assignments: "assignment_expression augmented_assignment_expression reference_assignment_expression",
  steps: "update_expression",
  patterns: "list_literal",
});

/** An array is a value, so storing an element changes the property that holds it. */
export const isWritten: WriteTest = (node) => {
  const { parent } = node;
  if (parent?.type === "subscript_expression") return parent.first === node && isWritten(parent);
  return parent?.type === "unset_statement" || isAssigned(node);
};

export const referenceVisitors: Visitors = {
  name: refer,
  qualified_name: refer,
  member_access_expression: referToMember,
  nullsafe_member_access_expression: referToMember,
  scoped_property_access_expression: referToMember,
  class_constant_access_expression: referToMember,
  named_type: (node, scope) => visitClass(node.first, scope),
  attribute(node, scope): void {
    visitClass(node.first, scope);
    scope.visit(node.field("parameters"));
  },
  binary_expression(node, scope): void {
    narrowRightSide(node, typeTestsOf, scope);
    scope.visit(node.first);
    if (node.has("instanceof")) visitClass(node.last, scope);
    else scope.visit(node.last);
  },
  argument: (node, scope) => scope.visit(node.last),
  function_call_expression: visitCall,
  member_call_expression: visitCall,
  nullsafe_member_call_expression: visitCall,
  scoped_call_expression: visitCall,
  object_creation_expression: visitCall,
  array_creation_expression(node, scope): void {
    visitCallable(node, scope);
    scope.visitChildren(node);
  },
  named_label_statement: () => {},
  goto_statement: () => {},
};

function referToMember(node: SyntaxNode, scope: Scope): void {
  refer(node, scope);
  if (node.last?.type === "name" && node.field("object")) callAccessor(node, node.last, scope);
  visitClass(node.first, scope);
  if (node.last?.type !== "name") scope.visit(node.last);
}

function callAccessor(access: SyntaxNode, name: SyntaxNode, scope: Scope): void {
  const key = (isAssigned(access) ? setterKey : getterKey)(name.text);
  // Most are a class's uses of its own fields.
  const isOwnField = (): boolean =>
    access.first?.text === "$this" &&
    scope.enclosingClass?.owner.members.get(propertyKey(name.text))?.isDeclared === true;
  callIfDefined(name, () => (isOwnField() ? UNKNOWN : propertyOf(access.first, key, scope)), scope);
}

/** For a place where a name means a class, and anything else is a value. */
function visitClass(node: SyntaxNode | undefined, scope: Scope): void {
  if (!node || !isName(node)) scope.visit(node);
  else if (!/^(self|static|parent)$/i.test(node.text)) scope.refer("type", () => lowerName(node.text, "class", scope));
}

/** As in `$text |> trim(...)`, which calls it at once. */
function isPipedTo(node: SyntaxNode): boolean {
  const { parent } = node;
  if (parent?.type !== "binary_expression" || parent.last !== node || !parent.first) return false;
  return parent.text.slice(parent.first.end - parent.start, node.start - parent.start).trim() === "|>";
}

function visitCall(node: SyntaxNode, scope: Scope): void {
  const name = node.field("name") ?? node.first;
  const isSuper = node.field("scope")?.type === "relative_scope" && node.first?.text.toLowerCase() === "parent";
  // `f(...)` only makes a closure of it.
  if (node.field("arguments")?.child("variadic_placeholder") && !isPipedTo(node))
    scope.use(node, () => lowerCallee(node, scope));
  else if (name && isName(name))
    scope.call({ start: name.start, text: lastNameOf(name.text) }, true, () => lowerCallee(node, scope), { isSuper });
  else if (node.type === "function_call_expression")
    scope.call({ start: node.field("arguments")?.start ?? node.start, text: "" }, true, () => lowerCallee(node, scope));
  if (node.type === "object_creation_expression") writeNamedArguments(node, scope);
  if (visitFrameworkCall(node, scope, lowering)) return;
  for (const child of node.children) {
    if (child !== name) visitClass(child, scope);
    else if (!isName(child)) scope.visit(child);
  }
}

function writeNamedArguments(call: SyntaxNode, scope: Scope): void {
  for (const argument of call.child("arguments")?.children ?? []) {
    const name = argument.field("name");
    if (name) scope.use(name, () => member(lowerCallee(call, scope), propertyKey(name.text)), true);
  }
}

/** Whoever is given `[$this, "run"]` calls that method. A pair that starts with any other value may be only data. */
function visitCallable(array: SyntaxNode, scope: Scope): void {
  if (array.children.length !== 2 || array.children.some(({ children }) => children.length > 1)) return;
  const [owner, word] = [array.first?.first, wordOf(array.last?.first)];
  if (!owner || !word) return;
  const isOwn = owner.text === "$this" || owner.text === "__CLASS__";
  const isArgument = array.parent?.type === "argument" && !wordOf(owner);
  const callee = (): Expression =>
    isOwn ? ownMethod(word.text, scope) : member(lowerValue(owner, scope), KEY_OF.function(word.text));
  if (isOwn || isClassName(owner) || isArgument) scope.call(word, true, callee);
}
