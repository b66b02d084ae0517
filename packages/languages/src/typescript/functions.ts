import { builtIn, type Expression, elementOf, type ObjectKind, parameterOf } from "@vital/model";
import type { ObjectDraft } from "../facts/object-draft.ts";
import { named, returnVisitor, type Scope, type Visitors, visitBlock } from "../facts/scope.ts";
import { type Lazy, once, unknown, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { expectedType } from "./expected-types.ts";
import { isCast, isFunction, memberName, siteOf, withoutCasts } from "./nodes.ts";
import { bindSignature } from "./signatures.ts";
import { lowerValue } from "./values.ts";

/** What `this` and `super` mean inside a method. */
export interface Receiver {
  this: Lazy;
  super?: Lazy;
}

export const functionVisitors: Visitors = {
  function_declaration: named(visitDeclaration),
  generator_function_declaration: named(visitDeclaration),
  function_signature: named(visitDeclaration),
  arrow_function: visitFunction,
  function_expression: visitFunction,
  generator_function: visitFunction,
  function_type: visitFunction,
  constructor_type: visitFunction,
  call_signature: visitFunction,
  construct_signature: visitFunction,
  method_signature: visitFunction,
  method_definition: visitFunction,
  object: visitObjectLiteral,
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

/** The methods of a literal are objects if it outlives its statement; those of a callback's options are lambdas. */
function visitObjectLiteral(node: SyntaxNode, scope: Scope): void {
  if (scope.outsideBlocks.kind !== "module" && !isKept(node)) return scope.visitChildren(node);
  const members = scope.enter("block");
  const kind: ObjectKind = scope.owner.kind === "module" ? "function" : "method";
  const receiver: Receiver = { this: () => lowerValue(node, scope) };
  for (const property of node.children) {
    const name = property.field("key") ?? property.field("name");
    const method = property.type === "method_definition" ? property : withoutCasts(property.field("value"));
    if (!name || !method || (method !== property && !isFunction(method))) {
      scope.visit(property);
      continue;
    }
    const form = method.has("get") || method.has("set") ? "accessor" : undefined;
    const site = siteOf(property, name, method);
    const object = members.declareCallable(memberName(name), kind, site, form, new Variable());
    visitFunction(method, scope, object, method.type === "arrow_function" ? undefined : receiver);
  }
}

function isKept({ parent, role }: SyntaxNode): boolean {
  if (!parent) return false;
  if (isCast(parent) || parent.type === "pair" || parent.type === "object") return isKept(parent);
  return role === "body" || parent.type === "variable_declarator" || parent.type === "return_statement";
}
