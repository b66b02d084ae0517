import { functionOf } from "@vital/model";
import { bindParameters, declareLambda, type Parameter } from "../facts/functions.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { named } from "../facts/scope.ts";
import { lowerAll, once, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { hasAttribute, itemSite } from "./items.ts";
import { bindPattern } from "./locals.ts";
import { lookUp, nameOf, valueKey } from "./paths.ts";
import { bindTypeParameters, lowerType } from "./types.ts";
import { expectedType, lowerValue, SELF } from "./values.ts";

export const functionVisitors: Visitors = {
  function_item: named(visitFreeFunction),
  function_signature_item: named(visitFreeFunction),
  closure_expression(node, scope): void {
    const [inner, body, type] = [scope.enter("function"), node.field("body"), node.field("return_type")];
    const expected = once(() => expectedType(node, scope));
    const returns = declareLambda(node, parametersOf(node.field("parameters")?.children ?? [], inner), expected, inner);
    if (type) returns.declare(() => lowerType(type, inner));
    returns.assign(() => lowerValue(body, inner));
    inner.visitAll(type, body);
  },
};

function visitFreeFunction(node: SyntaxNode, name: SyntaxNode, scope: Scope): void {
  // Nothing calls a test, so a new one need not change what other files see.
  const variable = hasAttribute(node, /\btest\]$/) ? new Variable() : scope.bind(valueKey(nameOf(name)));
  const object = scope.declare(nameOf(name), "function", itemSite(node, name), variable);
  visitFunction(node, object, scope.enter("function", object));
}

export function visitFunction(node: SyntaxNode, object: ObjectDraft, inner: Scope): void {
  const typeParameters = bindTypeParameters(node, inner);
  const written = node.field("parameters")?.children ?? [];
  const receiver = written.find(
    (parameter) =>
      parameter.type === "self_parameter" ||
      parameter.first?.type === "self" ||
      parameter.field("pattern")?.type === "self",
  );
  if (receiver) inner.bind(SELF).declare(() => lookUp("Self", node.start, inner));
  const parameters = written.filter((parameter) => parameter !== receiver);
  const signature = bindParameters(parametersOf(parameters, inner));
  const type = node.field("return_type");
  object.value.declare(() =>
    functionOf({ ...signature(), typeParameters: lowerAll(typeParameters), returns: lowerType(type, inner) }),
  );
  inner.visitAll(type, node.field("body"));
}

function parametersOf(nodes: readonly SyntaxNode[], scope: Scope): Parameter[] {
  return nodes.map((node) => {
    const [pattern, type] = node.type === "parameter" ? [node.field("pattern"), node.field("type")] : [node];
    scope.visit(type);
    return {
      type: type && (() => lowerType(type, scope)),
      isVariadic: node.type === "variadic_parameter",
      bind: (value) => bindPattern(pattern, value, scope),
    };
  });
}
