import { type Expression, member, PROTOCOL, resultOf, withoutTypeArguments } from "@vital/model";
import { enclosingType, isCapitalised, isLocal, variableKey } from "../facts/names.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { storeArguments } from "../facts/stored-arguments.ts";
import { testTitle } from "../facts/test-titles.ts";
import { type Lazy, once, Variable } from "../facts/variable.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { delegateOperator, OPERATORS } from "./delegates.ts";
import { type TestBlock, testBlockOf } from "./frameworks/specs.ts";
import { nameOf } from "./imports.ts";
import { orOfUnseenReceiver, propertyNamed } from "./members.ts";
import { lowerTypeName } from "./types.ts";
import { lowerArgument, lowerCallee, lowerDelegate, lowerReferenced, partsOf, WORDS } from "./values.ts";

const NAME = /^[\p{L}_][\p{L}\p{N}_]*/u;

export const isWritten: WriteTest = writeTest({ assignments: "assignment", steps: "unary_expression" });

export const referenceVisitors: Visitors = {
  identifier: (node, scope) => (WORDS.has(node.text) ? undefined : refer(node, scope)),
  navigation_expression: refer,
  callable_reference: refer,
  user_type(node, scope): void {
    scope.refer("type", () => lowerTypeName(node, scope));
    for (const list of node.childrenOfType("type_arguments")) scope.visit(list);
  },
  parameter: (node, scope) => scope.visit(node.last),
  value_argument: (node, scope) => scope.visit(node.last),
  this_expression: () => {},
  super_expression: () => {},
  call_expression: visitCall,
  infix_expression: visitCall,
  constructor_invocation(node, scope): void {
    const name = node.first?.childrenOfType("identifier").at(-1);
    const isBase = node.parent?.type === "delegation_specifier";
    if (name && isBase) scope.call(name, true, () => lowerTypeName(node.first, scope));
    if (isBase)
      storeValues(node.child("value_arguments")?.children ?? [], () => lowerTypeName(node.first, scope), scope);
    scope.visitChildren(node);
  },
  property_delegate(node, scope): void {
    const delegate = once(() => lowerDelegate(node, scope));
    for (const name of node.parent?.has("var") ? (["getValue", "setValue"] as const) : (["getValue"] as const)) {
      const details = { values: () => OPERATORS[name] };
      scope.call({ start: node.start, text: "" }, false, () => delegateOperator(delegate(), name, scope), details);
    }
    scope.visitChildren(node);
  },
  string_literal: visitTemplate,
  multiline_string_literal: visitTemplate,
  constructor_delegation_call(node, scope): void {
    const values = (): Expression[] => node.last?.children.map((value) => lowerArgument(value, scope)) ?? [];
    // `this(…)` is an edge to the other constructor, if that is an object.
    const callee = (): Expression =>
      node.text.startsWith("this")
        ? member(enclosingType(scope), PROTOCOL.construct)
        : withoutTypeArguments(scope.enclosingClass?.owner.extends[0]?.() ?? enclosingType(scope));
    scope.call({ start: node.start, text: "" }, false, callee, { values });
    storeValues(node.last?.children ?? [], callee, scope);
    scope.visit(node.last);
  },
};

/** The grammar reads `$name` as two pieces of text. */
function visitTemplate(node: SyntaxNode, scope: Scope): void {
  for (const [index, part] of node.children.entries()) {
    const name =
      node.children[index - 1]?.text === "$" && part.type === "string_content" ? NAME.exec(part.text)?.[0] : undefined;
    const sign = node.children[index - 1];
    if (!name || !sign) scope.visit(part);
    else if (!isLocal(variableKey(name), scope))
      scope.use(sign, () => propertyNamed(name, part.start, scope, "read"), false);
  }
}

/** For the arguments of what may be a primary constructor, or a data class's `copy`. */
export function storeValues(values: readonly SyntaxNode[], callee: Lazy, scope: Scope): void {
  storeArguments(
    values,
    () =>
      resultOf(
        callee(),
        values.map((value) => lowerArgument(value, scope)),
      ),
    scope,
  );
}

function refer(node: SyntaxNode, scope: Scope): void {
  scope.use(node, () => lowerReferenced(node, scope, isWritten(node) ? "write" : "read"));
  if (node.children.length > 1) scope.visit(node.first);
}

function visitCall(node: SyntaxNode, scope: Scope): void {
  const test = testBlockOf(node);
  if (test) return visitTest(node, test, scope);
  const { owner, name, values } = partsOf(node);
  if (!name) return scope.visitChildren(node);
  const isCallback = !owner && isLocal(variableKey(nameOf(name)), scope);
  const callee = once(() => lowerCallee(node, scope));
  const called: Lazy = owner || isCallback ? callee : () => orOfUnseenReceiver(callee(), nameOf(name), scope);
  let lowered: Expression[] | undefined;
  const lowerValues = (): Expression[] => {
    lowered ??= values.map((value) => lowerArgument(value, scope));
    return lowered;
  };
  if (name.text === "copy" || isCapitalised(name.text))
    storeArguments(values, () => resultOf(callee(), lowerValues()), scope);
  scope.call({ start: name.start, text: isCallback ? "" : nameOf(name) }, true, called, {
    values: lowerValues,
    isSuper: owner?.type === "super_expression",
  });
  scope.visitAll(owner, node.child("type_arguments"), ...values);
}

export function visitTest(node: SyntaxNode, { title, body }: TestBlock, scope: Scope): void {
  const name = testTitle(title.text.slice(1, -1)) || "<test>";
  const test = scope.declare(name, "test", { whole: node, name: title, signatureEnd: body.start }, new Variable());
  const inner = scope.enter("block", test);
  inner.visitAll(node.child("value_arguments"), body);
}
