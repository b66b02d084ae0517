import { awaited, elementOf, functionOf, member, overloads, PROTOCOL } from "@vital/model";
import { squeezed } from "@vital/text";
import { siteOf } from "../facts/file-draft.ts";
import { bindParameters, declareLambda } from "../facts/functions.ts";
import { extensionKey, methodKey, parameterList, variableKey } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import { named, returnVisitor, type Scope, type Visitors } from "../facts/scope.ts";
import { lowerAll, once, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { IMPLICIT_NAMESPACE } from "./frameworks/web.ts";
import {
  hasModifier,
  isPartial,
  parametersOf,
  variableFor,
  visitAttributes,
  type WrittenParameter,
  writtenParameters,
} from "./members.ts";
import { namespaces } from "./modules.ts";
import { bindTypeParameters, lowerType, lowerTypeName, nameOf, visitType } from "./types.ts";
import { expectedType, lowerValue } from "./values.ts";

export const methodVisitors: Visitors = {
  method_declaration: visitMethod,
  local_function_statement: named((node, name, scope) => {
    visitFunction(node, declare(node, name.text, "function", scope.bind(methodKey(nameOf(name))), scope), scope);
  }),
  constructor_declaration(node, scope): void {
    const slot = hasModifier(node, "static") ? new Variable() : variableFor(PROTOCOL.construct, scope);
    visitFunction(node, declare(node, node.field("name")?.text ?? "", "constructor", slot, scope), scope);
  },
  destructor_declaration: (node, scope) => visitUnnamed(node, `~${node.field("name")?.text}`, scope),
  operator_declaration: visitOperator,
  conversion_operator_declaration: visitOperator,
  indexer_declaration(node, scope): void {
    const inner = visitUnnamed(node, "this", scope);
    variableFor(PROTOCOL.item, scope).declare(() => lowerType(node.field("type"), inner));
  },
  extension_declaration(node, scope): void {
    const [inner, receiver] = [scope.enter("block"), node.child("receiver_parameter")];
    bindTypeParameters(node, inner);
    inner.bind(RECEIVER).declare(() => lowerType(receiver?.field("type"), inner));
    inner.variables.set(variableKey(nameOf(receiver?.field("name"))), inner.bind(RECEIVER));
    inner.visit(node.child("extension_body"));
  },
  lambda_expression: visitLambda,
  anonymous_method_expression: visitLambda,
  return_statement: returnVisitor(lowerValue),
};

/** What an `extension` block binds its receiver's type to. */
const RECEIVER = "<receiver>";

const parametersIn = (node: SyntaxNode): WrittenParameter[] => writtenParameters(node.field("parameters"));

function writtenType({ type, node }: WrittenParameter): string {
  const passing = ["ref", "out", "in"].find((word) => node && hasModifier(node, word));
  return [passing, type?.text].join(" ");
}

function declare(node: SyntaxNode, name: string, kind: ObjectDraft["kind"], slot: Variable, scope: Scope): ObjectDraft {
  const place = node.field("name") ?? node.field("parameters") ?? node;
  const signatureEnd = (node.field("parameters") ?? node).end - 1;
  const site = { ...siteOf(node, place), parameterTypes: parameterList(parametersIn(node).map(writtenType)) };
  const hasAccessors = node.field("accessors") || node.field("value");
  return scope.declare(name, kind, hasAccessors ? { ...site, signatureEnd } : site, slot);
}

function visitUnnamed(node: SyntaxNode, name: string, scope: Scope): Scope {
  return visitFunction(node, declare(node, name, "method", new Variable(), scope), scope);
}

function visitOperator(node: SyntaxNode, scope: Scope): void {
  const header = node.text.slice(0, (node.field("parameters")?.start ?? node.end) - node.start);
  const symbol = squeezed(header.slice(header.lastIndexOf("operator") + "operator".length)).replace(/.*\./, "");
  visitUnnamed(node, `operator${/^\w/.test(symbol) ? " " : ""}${symbol}`, scope);
}

function visitMethod(node: SyntaxNode, scope: Scope): void {
  const [name, explicit] = [node.field("name"), node.child("explicit_interface_specifier")?.first];
  if (!name?.text) return;
  const key = methodKey(nameOf(name));
  const method = declare(node, name.text, "method", explicit ? new Variable() : variableFor(key, scope), scope);
  method.modifier = (["private", "static"] as const).find((word) => hasModifier(node, word));
  if (explicit) method.replaces = () => member(lowerTypeName(explicit, scope), key);
  else if (isPartial(scope)) method.joins = () => [scope.owner.expression, key];
  if (extendsFirst(node) || scope.variables.has(RECEIVER)) {
    const namespace = scope.enclosingClass?.parent?.namespace.qualifiedName ?? "";
    const holders = IMPLICIT_NAMESPACE.test(namespace) ? [namespace, ""] : [namespace];
    const slots = [
      ...holders.map((holder) => namespaces.share(holder, extensionKey(key), scope.file, overloads)),
      scope.owner.member(extensionKey(key), overloads),
    ];
    for (const slot of slots) slot.declare(() => method.expression);
  }
  const inner = visitFunction(node, method, scope);
  if (name.text === "Deconstruct" && !extendsFirst(node)) {
    for (const [index, { type }] of parametersIn(node).entries())
      scope.owner.member(String(index)).assign(() => lowerType(type, inner));
  }
  if (name.text === "GetEnumerator" && !explicit) {
    variableFor(PROTOCOL.element, scope).declare(() => elementOf(lowerType(node.field("returns"), inner)));
  }
}

function extendsFirst(node: SyntaxNode): boolean {
  const first = parametersIn(node)[0]?.node;
  return first !== undefined && hasModifier(first, "this");
}

function visitFunction(node: SyntaxNode, object: ObjectDraft, scope: Scope): Scope {
  const inner = scope.enter("function", object);
  const typeParameters = bindTypeParameters(node, inner);
  const signature = bindParameters(parametersOf(parametersIn(node), inner));
  const type = node.field("returns") ?? node.field("type");
  const returns = once(() => lowerType(type, inner));
  inner.expectedResult = hasModifier(node, "async") ? () => awaited(returns()) : returns;
  object.value.declare(() =>
    functionOf({
      ...signature(),
      typeParameters: lowerAll(typeParameters),
      extendsFirst: extendsFirst(node) || undefined,
      receiver: scope.variables.get(RECEIVER)?.value,
      returns: returns(),
    }),
  );
  visitAttributes(node, inner);
  visitType(type, inner);
  inner.visitAll(
    node.child("constructor_initializer"),
    ...["body", "accessors", "value"].map((role) => node.field(role)),
  );
  return inner;
}

function visitLambda(node: SyntaxNode, scope: Scope): void {
  const [inner, body] = [scope.enter("function"), node.last];
  const list = node.fields("parameters").at(-1);
  const expected = once(() => expectedType(node, scope));
  const returns = declareLambda(node, parametersOf(writtenParameters(list), inner), expected, inner);
  if (body?.type !== "block") returns.assign(() => lowerValue(body, inner));
  inner.visit(body);
}
