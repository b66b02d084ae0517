import { builtIn, type Expression, elementOf, firstOf, parameterOf } from "@vital/model";
import type { ObjectDraft } from "../facts/object-draft.ts";
import { named, returnVisitor, type Scope, type Visitors, visitBlock } from "../facts/scope.ts";
import { type Lazy, once, unknown } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { expectedType } from "./expected-types.ts";
import { isFunction, siteOf, withoutCasts } from "./nodes.ts";
import { bindSignature } from "./signatures.ts";
import { lowerCall, lowerValue } from "./values.ts";
import { wrappedLiteral } from "./wrappers.ts";

/** What `this` and `super` mean inside a method. */
export interface Receiver {
  this: Lazy;
  super?: Lazy;
}

/** For methods that are inside a wrapper's call, and so are walked as its arguments. */
const wrappedReceivers = new WeakMap<SyntaxNode, Receiver>();

export const functionVisitors: Visitors = {
  function_declaration: named(visitDeclaration),
  generator_function_declaration: named(visitDeclaration),
  function_signature: named(visitDeclaration),
  arrow_function: visitFunction,
  function_expression: (node, scope) => visitFunction(node, scope, undefined, wrappedReceivers.get(node)),
  generator_function: visitFunction,
  function_type: visitFunction,
  constructor_type: visitFunction,
  call_signature: visitFunction,
  construct_signature: visitFunction,
  method_signature: visitFunction,
  method_definition: visitFunction,
  statement_block: visitBlock,
  return_statement: returnVisitor(lowerValue),
  yield_expression(node, scope): void {
    const value = (): Expression => lowerValue(node.first, scope);
    scope.returns?.assign(() => builtIn("Generator", node.has("*") ? elementOf(value()) : value()));
    scope.visitChildren(node);
  },
};

function visitDeclaration(node: SyntaxNode, name: SyntaxNode, scope: Scope): void {
  const form = node.type === "function_signature" ? "overload" : undefined;
  visitFunction(node, scope, scope.declareCallable(name.text, "function", siteOf(node, name), form));
}

/** Walks any kind of function. Without an object of its own, it belongs to the one around it. */
export function visitFunction(node: SyntaxNode, scope: Scope, object?: ObjectDraft, receiver?: Receiver): Scope {
  const inner = scope.enter("function", object);
  const body = node.field("body");
  const expected = body ? once(() => expectedType(node, scope)) : unknown;
  if (receiver?.super) inner.bind("super").assign(receiver.super);
  if (receiver || node.type !== "arrow_function") {
    inner.bind("this").assign(receiver?.this ?? ((): Expression => parameterOf(expected(), "this")));
  }
  const ownName = isFunction(node) ? node.field("name") : undefined;
  if (ownName) inner.bind(ownName.text).assign(() => lowerValue(node, scope));

  const signature = bindSignature(node, expected, inner, node.has("get") ? object?.value : undefined);
  if (!object) scope.file.setValueOfNode(node, signature);
  else {
    scope.file.objectOfNode.set(node, object);
    // Callers see the overloads, and not their implementation.
    if (!node.has("get") && !node.has("set")) object.value[body ? "assign" : "declare"](signature);
  }
  for (const decorator of node.fields("decorator")) inner.visit(decorator);

  if (body?.type === "statement_block") inner.visitChildren(body);
  else if (body) {
    inner.returns?.assign(() => lowerValue(body, inner));
    inner.visit(body);
  }
  return inner;
}

/** The function that a named value is, or wraps. `block` is where the name can be called, if it is a local's. */
export function functionIn(value: SyntaxNode | undefined, name: string, block?: SyntaxNode): SyntaxNode | undefined {
  const inner = withoutCasts(value);
  return isFunction(inner) ? inner : wrappedLiteral(inner, name, block);
}

/** Walks a value in which `functionIn` found a literal, as the object that takes its name. */
export function visitNamedFunction(
  value: SyntaxNode,
  literal: SyntaxNode,
  scope: Scope,
  object: ObjectDraft,
  receiver?: Receiver,
): void {
  const call = withoutCasts(value);
  if (!call || call === literal) return void visitFunction(literal, scope, object, receiver);
  if (receiver) wrappedReceivers.set(literal, receiver);
  scope.file.objectOfNode.set(call, object);
  // A wrapper that is not known is taken to give a function like its own.
  object.value.assign(() => firstOf([lowerCall(call, scope), lowerValue(literal, scope)]));
  // At the top level, it is the object that depends on its wrapper, as a constant does.
  const isLocal = scope.outsideBlocks.kind === "function";
  (isLocal ? scope.enterHeaderOf(object) : scope.enter("block", object)).visit(call);
}
