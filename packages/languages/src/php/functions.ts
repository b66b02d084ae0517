import { type Expression, elementOf, functionOf, member, PROTOCOL, parameterOf, resultOf, union } from "@vital/model";
import { siteOf } from "../facts/file-draft.ts";
import { bindParameters, declareLambda, type Parameter } from "../facts/functions.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { named } from "../facts/scope.ts";
import { type Lazy, lowerAll, once, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { arrayOf } from "./built-ins.ts";
import { addProperty, declareGlobal } from "./declarations.ts";
import { FRAMEWORKS } from "./frameworks/all.ts";
import { KEY_OF, lowerThis, propertyKey } from "./names.ts";
import { DocTags, declaredType, isVague, lowerType } from "./types.ts";
import { expectedType, lowering, lowerValue } from "./values.ts";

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
    const inner = visitFunction(node, method, scope);
    for (const { onMethod } of FRAMEWORKS) onMethod?.(node, method, inner, lowering);
  }),
  anonymous_function: visitClosure,
  arrow_function: visitClosure,
};

function visitFunction(node: SyntaxNode, object: ObjectDraft, scope: Scope): Scope {
  const [inner, doc] = [scope.enter("function", object), new DocTags(node, scope)];
  const typeParameters = doc.bindTemplates(inner);
  const signature = bindParameters(parametersOf(node, doc, inner));
  const [returns, type] = [new Variable(), declaredType(node.field("return_type"), doc.typeOf("return"), inner)];
  inner.returns = returns;
  object.value.declare(() =>
    functionOf({ ...signature(), typeParameters: lowerAll(typeParameters), returns: orKnown(type?.(), returns) }),
  );
  for (const role of ["attributes", "return_type", "body"]) inner.visit(node.field(role));
  return inner;
}

/** A type that is written wins, unless it is vague and more is known of the value. */
function orKnown(type: Expression | undefined, known: Pick<Variable, "value" | "isDeclared">): Expression {
  if (!type || known.isDeclared) return known.value;
  return isVague(type) ? union([known.value, type]) : type;
}

function visitClosure(node: SyntaxNode, scope: Scope): void {
  const [inner, body] = [scope.enter("function"), node.field("body")];
  const parameters = parametersOf(node, new DocTags(node, scope), inner);
  const expected = once(() => expectedType(node, scope));
  const refined = parameters.map(({ type, bind, ...rest }, index): Parameter => {
    const given = (): Expression => parameterOf(expected(), index);
    const refine = (written: Expression): Expression => (isVague(written) ? union([given(), written]) : written);
    return { ...rest, type, bind: (value) => bind(type ? () => refine(value()) : value) };
  });
  const returns = declareLambda(node, refined, expected, inner);
  if (node.field("return_type")) returns.assign(() => lowerType(node.field("return_type")?.text, inner));
  if (node.type === "arrow_function") returns.assign(() => lowerValue(body, inner));
  inner.visitAll(node.field("return_type"), body);
}

function parametersOf(node: SyntaxNode, doc: DocTags, scope: Scope): Parameter[] {
  return (node.field("parameters")?.children ?? []).map((parameter) => {
    const name = parameter.field("name");
    const type = declaredType(parameter.field("type"), doc.typeOf("param", name?.text), scope);
    const isVariadic = parameter.type === "variadic_parameter";
    if (name && scope.parent && parameter.type === "property_promotion_parameter") {
      addProperty({ whole: parameter, name }, type, scope.parent).visit(parameter.child("property_hook_list"));
      scope.use(name, () => member(lowerThis(scope), propertyKey(name.text)), true);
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
