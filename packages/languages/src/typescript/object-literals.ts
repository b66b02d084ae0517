// An object literal's methods, and the fields that its keys and a tag's attributes set.
import { fieldOf, member, type ObjectKind, union } from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { testTitle } from "../facts/test-titles.ts";
import { type Lazy, once, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { expectedProps, expectedType, expectOfVariable } from "./expected-types.ts";
import { isRunner } from "./frameworks/calls.ts";
import { THIS_TYPE } from "./frameworks/framework.ts";
import { functionIn, type Receiver, visitNamedFunction } from "./functions.ts";
import { argumentsOf, calledName, isCast, memberName, siteOf } from "./nodes.ts";
import { addsService } from "./services/grpc.ts";
import { handlerTitle } from "./services/handler-titles.ts";
import { lowerValue } from "./values.ts";

export const objectLiteralVisitors: Visitors = { object: visitObjectLiteral, jsx_attribute: visitAttribute };

function visitObjectLiteral(node: SyntaxNode, scope: Scope): void {
  const expected: Lazy = () => expectedType(node, scope);
  const place = scope.outsideBlocks.kind === "module" ? "kept" : placeOf(node);
  const kind: ObjectKind = scope.owner.kind === "module" ? "function" : "method";
  const receiver: Receiver = { this: once(() => union([lowerValue(node, scope), member(expected(), THIS_TYPE)])) };
  let members: Scope | undefined;
  for (const property of node.children) {
    const isShorthand = property.type === "shorthand_property_identifier";
    const key = isShorthand ? property : (property.field("key") ?? property.field("name"));
    if (!key) {
      scope.visit(property);
      continue;
    }
    const name = memberName(key);
    const field: Lazy = () => fieldOf(expected(), name);
    const value = property.type === "method_definition" ? property : property.field("value");
    const method = place && (value === property ? property : functionIn(value, name));
    if (!value || !method) {
      scope.use(key, field, true);
      if (isShorthand) implement(localFunction(name, scope), field);
      scope.visit(property);
      continue;
    }
    members ??= scope.enter("block");
    const title = name === "handler" ? handlerTitle(method) : undefined;
    const form = method.has("get") || method.has("set") ? "accessor" : undefined;
    const object = members.declareCallable(
      title ? testTitle(title) : name,
      kind,
      siteOf(property, key, method),
      form,
      new Variable(),
    );
    implement(object, field);
    // The call may run it, so what depends on the method has the caller among its own dependents.
    if (place === "passed") scope.refer("value", () => object.expression);
    visitNamedFunction(value, method, scope, object, method.type === "arrow_function" ? undefined : receiver);
  }
}

const implementedBy = cachedPer((object: ObjectDraft): Lazy[] => {
  const members: Lazy[] = [];
  object.replaces = () => union(members.map((declared) => declared()));
  return members;
});

/** A call of the declared member may run this function. */
function implement(object: ObjectDraft | undefined, declared: Lazy): void {
  if (object) implementedBy(object).push(declared);
}

function localFunction(name: string, scope: Scope): ObjectDraft | undefined {
  let holder: Scope | undefined = scope;
  while (holder && !holder.variables.has(name)) holder = holder.parent;
  const object = holder?.objectNamed(name);
  return object?.kind === "function" && object.parent?.kind !== "module" ? object : undefined;
}

/**
 * The methods of a literal are objects if it outlives its statement: if it is kept itself, or is passed to a call that
 * makes something of it. Those of a callback's options are lambdas.
 */
function placeOf(node: SyntaxNode): "kept" | "passed" | undefined {
  const { parent, role } = node;
  if (!parent) return undefined;
  if (isCast(parent) || parent.type === "pair" || parent.type === "object") return placeOf(parent);
  if (parent.type === "arguments") return parent.parent && isMaker(parent.parent, node) ? "passed" : undefined;
  const isKept = role === "body" || parent.type === "variable_declarator" || parent.type === "return_statement";
  return isKept || parent.type.endsWith("field_definition") ? "kept" : undefined;
}

/** Whether a call's result is named, or is returned and has the literal as its main argument. A server keeps its handlers. */
function isMaker(call: SyntaxNode, literal: SyntaxNode): boolean {
  if (addsService(calledName(call)) && argumentsOf(call)[1] === literal) return true;
  if (!placeOf(call) || isRunner(calledName(call))) return false;
  return call.role === "value" || argumentsOf(call).find(({ type }) => type !== "string") === literal;
}

function visitAttribute(node: SyntaxNode, scope: Scope): void {
  const [name, value] = node.children;
  const props: Lazy = () => expectedProps(node.parent, scope);
  if (name) scope.use(name, () => fieldOf(props(), name.text), true);
  const variable = value?.first?.type === "identifier" ? scope.find(value.first.text) : undefined;
  if (name && variable) expectOfVariable(variable, () => member(props(), name.text));
  scope.visit(value);
}
