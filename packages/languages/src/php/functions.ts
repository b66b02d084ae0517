import { elementOf, functionOf, PROTOCOL, resultOf } from "@vital/model";
import { siteOf } from "../facts/file-draft.ts";
import { bindParameters, declareLambda, type Parameter } from "../facts/functions.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { named } from "../facts/scope.ts";
import { type Lazy, lowerAll, once, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { arrayOf } from "./built-ins.ts";
import { addProperty, declareGlobal } from "./declarations.ts";
import { KEY_OF } from "./names.ts";
import { DocTags, declaredType } from "./types.ts";
import { expectedType, lowerValue } from "./values.ts";

/** What a special method makes of its class. */
const PROTOCOLS = new Map<string, [member: string, value: (method: ObjectDraft) => Lazy]>([
  ["__construct", [PROTOCOL.construct, (method) => () => method.expression]],
  ["__invoke", [PROTOCOL.call, (method) => () => method.expression]],
  ["offsetGet", [PROTOCOL.item, (method) => () => resultOf(method.expression)]],
  ["getIterator", [PROTOCOL.element, (method) => () => elementOf(resultOf(method.expression))]],
]);

export const functionVisitors: Visitors = {
  function_definition: named((node, name, scope) => {
    visitFunction(node, declareGlobal("function", KEY_OF.function(name.text), siteOf(node, name), scope), scope);
  }),
  method_declaration: named((node, name, scope) => {
    const kind = name.text === "__construct" ? "constructor" : "method";
    const method = scope.declare(name.text, kind, siteOf(node, name), scope.owner.member(KEY_OF.function(name.text)));
    if (node.child("visibility_modifier")?.text === "private") method.modifier = "private";
    const [protocol, meaning] = PROTOCOLS.get(name.text) ?? [];
    if (protocol && meaning) scope.owner.member(protocol).declare(meaning(method));
    visitFunction(node, method, scope);
  }),
  anonymous_function: visitClosure,
  arrow_function: visitClosure,
};

function visitFunction(node: SyntaxNode, object: ObjectDraft, scope: Scope): void {
  const [inner, doc] = [scope.enter("function", object), new DocTags(node, scope)];
  const typeParameters = doc.bindTemplates(inner);
  const signature = bindParameters(parametersOf(node, doc, inner));
  const [returns, type] = [new Variable(), declaredType(node.field("return_type"), doc.typeOf("return"), inner)];
  if (type) returns.declare(type);
  inner.returns = returns;
  object.value.declare(() =>
    functionOf({ ...signature(), typeParameters: lowerAll(typeParameters), returns: returns.value }),
  );
  for (const role of ["attributes", "return_type", "body"]) inner.visit(node.field(role));
}

function visitClosure(node: SyntaxNode, scope: Scope): void {
  const [inner, body] = [scope.enter("function"), node.field("body")];
  const parameters = parametersOf(node, new DocTags(node, scope), inner);
  const expected = once(() => expectedType(node, scope));
  const returns = declareLambda(node, parameters, expected, inner);
  if (node.type === "arrow_function") returns.assign(() => lowerValue(body, inner));
  inner.visitAll(node.field("return_type"), body);
}

function parametersOf(node: SyntaxNode, doc: DocTags, scope: Scope): Parameter[] {
  return (node.field("parameters")?.children ?? []).map((parameter) => {
    const name = parameter.field("name");
    const type = declaredType(parameter.field("type"), doc.typeOf("param", name?.text), scope);
    const isVariadic = parameter.type === "variadic_parameter";
    if (name && scope.parent && parameter.type === "property_promotion_parameter") {
      addProperty({ whole: parameter, name }, type, scope.parent);
    }
    for (const role of ["type", "default_value"]) scope.visit(parameter.field(role));
    return {
      type,
      isVariadic,
      isOptional: parameter.field("default_value") !== undefined,
      bind: (value) =>
        scope.bind(name?.text.replace("&", "") ?? "").assign(isVariadic ? () => arrayOf(value()) : value),
    };
  });
}
