import { type Expression, functionOf, overloads, PROTOCOL } from "@vital/model";
import { siteOf } from "../facts/file-draft.ts";
import { bindParameters, declareLambda, type Parameter } from "../facts/functions.ts";
import { methodKey, parameterList, variableKey } from "../facts/names.ts";
import { returnVisitor, type Scope, type Visitors } from "../facts/scope.ts";
import { lowerAll, once } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { arityKey, writtenIn } from "./generated.ts";
import { arrayOf, bindTypeParameters, isInferred, lowerType, withDimensions } from "./types.ts";
import { expectedType, lowerValue } from "./values.ts";

const COMMENTS_AND_ANNOTATIONS = /\/\*.*?\*\/|\/\/[^\n]*|@[\w.]+(\([^)]*\))?/gs;

export const methodVisitors: Visitors = {
  method_declaration: visitMethod,
  constructor_declaration: visitMethod,
  compact_constructor_declaration: visitMethod,
  annotation_type_element_declaration: visitMethod,
  lambda_expression: visitLambda,
  return_statement: returnVisitor(lowerValue),
};

function visitMethod(node: SyntaxNode, scope: Scope): void {
  const name = node.field("name");
  if (!name?.text) return;
  const isConstructor = node.type.includes("constructor");
  // A compact constructor takes its record's components.
  const isCompact = node.type.startsWith("compact");
  const header = isCompact ? node.parent?.parent : node;
  const parameters = parametersOf(header?.field("parameters"));
  const site = { ...siteOf(node, name), parameterTypes: parameterList(parameters.map(writtenType)) };
  const key = isConstructor ? PROTOCOL.construct : methodKey(name.text);
  const slot = scope.owner.member(key, overloads);
  // A compact source file has methods outside any class.
  if (scope.kind === "module") scope.variables.set(key, slot);
  const object = scope.declare(name.text, isConstructor ? "constructor" : "method", site, slot);
  writtenIn(scope.owner).methods.set(arityKey(key, parameters.length), object);
  const modifiers = node.child("modifiers");
  object.modifier = (["private", "static"] as const).find((word) => modifiers?.has(word));

  const inner = scope.enter("function", object);
  const typeParameters = bindTypeParameters(node, inner);
  const signature = bindParameters(parameters.map((own) => toParameter(own, inner)));
  const returns = once(() => withDimensions(lowerType(node.field("type"), inner), node));
  inner.expectedResult = returns;
  const stores = (): Expression[] | undefined =>
    isCompact
      ? writtenIn(scope.owner).fields.flatMap((field) => (field.isStatic ? [] : [field.object.expression]))
      : undefined;
  object.value.declare(() =>
    functionOf({ ...signature(), typeParameters: lowerAll(typeParameters), stores: stores(), returns: returns() }),
  );
  inner.visitAll(modifiers, node.field("type"), node.child("throws"), node.field("value"), node.field("body"));
}

function visitLambda(node: SyntaxNode, scope: Scope): void {
  const inner = scope.enter("function");
  const [list, body] = [node.field("parameters"), node.field("body")];
  const expected = once(() => expectedType(node, scope));
  const parameters = (list?.type === "identifier" ? [list] : parametersOf(list)).map((own) => toParameter(own, inner));
  const returns = declareLambda(node, parameters, expected, inner);
  if (body?.type !== "block") returns.assign(() => lowerValue(body, inner));
  inner.visit(body);
}

const parametersOf = (list: SyntaxNode | undefined): SyntaxNode[] =>
  list?.children.filter(({ type }) => type !== "receiver_parameter") ?? [];

const isSpread = (parameter: SyntaxNode): boolean => parameter.type === "spread_parameter";

function typeNodeOf(parameter: SyntaxNode): SyntaxNode | undefined {
  const type = isSpread(parameter)
    ? parameter.children.find(({ type }) => type !== "modifiers")
    : parameter.field("type");
  return isInferred(type) ? undefined : type;
}

function writtenType(parameter: SyntaxNode): string {
  const suffix = isSpread(parameter) ? "..." : (parameter.field("dimensions")?.text ?? "");
  return ((typeNodeOf(parameter)?.text ?? "") + suffix).replace(COMMENTS_AND_ANNOTATIONS, " ");
}

function toParameter(node: SyntaxNode, scope: Scope): Parameter {
  const written = typeNodeOf(node);
  const name = (node.child("variable_declarator") ?? node).field("name") ?? node;
  const variable = scope.bind(variableKey(name.text));
  scope.visitAll(node.child("modifiers"), written);
  return {
    type: written && (() => withDimensions(lowerType(written, scope), node)),
    isVariadic: isSpread(node),
    bind: (value) => variable.declare(written && isSpread(node) ? () => arrayOf(value()) : value),
  };
}
