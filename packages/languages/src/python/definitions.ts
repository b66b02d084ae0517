import {
  builtIn,
  type Expression,
  elementOf,
  functionOf,
  type ObjectKind,
  PROTOCOL,
  resultOf,
  selfOf,
  shortName,
  typeVariable,
} from "@vital/model";
import type { Site } from "../facts/file-draft.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import { named, returnVisitor, type Scope, type Visitors } from "../facts/scope.ts";
import { Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { fieldsOf } from "./fields.ts";

import { showClass, showFunction } from "./frameworks/index.ts";
import { bindParameters } from "./parameters.ts";
import { lowerBase, lowerType, typeParametersOf } from "./types.ts";
import { expectedType, lowerValue } from "./values.ts";

const ACCESSOR = /property$|^(setter|getter|deleter|reify)$/;
const TAKES_CLASS: ReadonlySet<string> = new Set(["__new__", "__init_subclass__", "__class_getitem__"]);

/** The results of the functions that yield. */
const generators = new WeakSet<Variable>();

/** What a special method makes of its class. */
const PROTOCOLS = new Map<string, [member: string, value: (method: Expression) => Expression]>([
  ["__init__", [PROTOCOL.construct, (method) => method]],
  ["__call__", [PROTOCOL.call, (method) => method]],
  ["__getitem__", [PROTOCOL.item, resultOf]],
  ["__get__", [PROTOCOL.read, (method) => resultOf(method, [builtIn("object"), builtIn("type")])]],
  ["__next__", [PROTOCOL.element, resultOf]],
  ["__anext__", [PROTOCOL.element, resultOf]],
  ["__iter__", [PROTOCOL.element, (method) => elementOf(resultOf(method))]],
  ["__aiter__", [PROTOCOL.element, (method) => elementOf(resultOf(method))]],
]);

export const definitionVisitors: Visitors = {
  decorated_definition: (node, scope) => scope.visit(node.field("definition")),
  function_definition: named(visitFunction),
  class_definition: named(visitClass),
  type_alias_statement: visitTypeAlias,
  lambda(node, scope): void {
    const inner = scope.enter("function");
    const [body, expected] = [node.field("body"), () => expectedType(node, scope)];
    const parameters = bindParameters(node.field("parameters"), scope, inner, { expected });
    scope.file.lambdas.set(node, () => functionOf({ ...parameters(), returns: lowerValue(body, inner) }));
    inner.visit(body);
  },
  yield(node, scope): void {
    const value = (): Expression => lowerValue(node.first, scope);
    if (scope.returns) generators.add(scope.returns);
    scope.returns?.assign(() => builtIn("Iterator", node.has("from") ? elementOf(value()) : value()));
    scope.visitChildren(node);
  },
  return_statement: returnVisitor(lowerValue),
};

export function docstringOf(body: SyntaxNode | undefined): SyntaxNode | undefined {
  const statement = body?.first;
  return statement?.type === "expression_statement" && statement.first?.type === "string" ? statement : undefined;
}

const decoratorsOf = ({ parent }: SyntaxNode): SyntaxNode[] =>
  parent?.type === "decorated_definition" ? parent.children.filter(({ type }) => type === "decorator") : [];

export const decoratorNamesOf = (node: SyntaxNode): string[] =>
  decoratorsOf(node).map(({ text }) => shortName(text.slice(1).split("(")[0] ?? "").trim());

const decoratingExpressions = (node: SyntaxNode): SyntaxNode[] =>
  decoratorsOf(node).flatMap(({ first }) => first ?? []);

function siteOf(node: SyntaxNode, name: SyntaxNode): Site {
  const lastOfHeader = node.children.findLast(({ role }) => role !== null && role !== "body") ?? name;
  const whole = node.parent?.type === "decorated_definition" ? node.parent : node;
  return { whole, name, signatureEnd: lastOfHeader.end - 1, doc: docstringOf(node.field("body")) };
}

/** Decorators, defaults, annotations and bases run in the outer scope, but belong to the object they are on. */
function enterHeader(node: SyntaxNode, object: ObjectDraft, scope: Scope): Scope {
  const header = scope.enterHeaderOf(object);
  for (const parameter of node.field("type_parameters")?.children ?? []) {
    const name = /\w+/.exec(parameter.text)?.[0];
    if (!name) continue;
    header.bind(name).declare(() => typeVariable(name, lowerType(parameter.first?.children[1], scope)));
    if (object.kind === "class") object.typeParameters.push(() => header.lookUp(name));
  }
  for (const decorator of decoratorsOf(node)) header.visit(decorator);
  return header;
}

function visitFunction(node: SyntaxNode, name: SyntaxNode, scope: Scope): void {
  const decorators = decoratorNamesOf(node);
  const isMethod = scope.kind === "class";
  const isAccessor = isMethod && decorators.some((decorator) => ACCESSOR.test(decorator));
  const form = decorators.includes("overload") ? "overload" : isAccessor ? "accessor" : undefined;
  const kind: ObjectKind = isMethod ? (name.text === "__init__" ? "constructor" : "method") : "function";
  const object = scope.declareCallable(name.text, kind, siteOf(node, name), form);

  const header = enterHeader(node, object, scope);
  const body = header.enter("function");
  const returns = isAccessor ? object.value : new Variable();
  body.returns = returns;
  const returnType = node.field("return_type");
  if (returnType) returns.declare(() => lowerType(returnType, header));
  header.visit(returnType);

  const self = selfOf(scope.owner.expression);
  const takesClass = decorators.includes("classmethod") || TAKES_CLASS.has(name.text);
  const receiver = takesClass ? builtIn("type", self) : self;
  const hasReceiver = isMethod && !decorators.includes("staticmethod");
  const parameters = bindParameters(node.field("parameters"), header, body, hasReceiver ? { receiver } : {});
  const signature = (): Expression => functionOf({ ...parameters(), returns: returns.value });
  // Callers see the overloads, and not their implementation.
  if (form === "overload") object.value.declare(signature);
  else if (!isAccessor) object.value.assign(signature);

  const [protocol, meaning] = (isMethod && PROTOCOLS.get(name.text)) || [];
  if (protocol && meaning && form !== "overload")
    scope.owner.member(protocol).declare(() => meaning(object.expression));
  body.visitChildren(node.field("body"));

  showFunction({
    node,
    name: name.text,
    object,
    scope: body,
    outer: scope,
    decorators: decorators.length > 0 ? decoratingExpressions(node) : [],
    lower: lowerValue,
    hasReceiver,
    isGenerator: generators.has(returns),
  });
}

function visitClass(node: SyntaxNode, name: SyntaxNode, scope: Scope): void {
  // In `class Request(Request)`, the base is what the name meant before.
  const shadowed = scope.variables.get(name.text);
  // A stand-in for a failed import leaves the import its meaning too.
  if (node.parent?.parent?.type !== "except_clause") scope.variables.delete(name.text);
  const object = scope.declare(name.text, "class", siteOf(node, name));
  const header = enterHeader(node, object, scope);

  const bases = header.enter("block");
  if (shadowed) bases.variables.set(name.text, shadowed);
  for (const base of node.field("superclasses")?.children ?? []) {
    if (base.type !== "keyword_argument") object.extends.push(() => lowerBase(base, bases));
    bases.visit(base);
  }
  for (const name of typeParametersOf(node.field("superclasses")))
    object.typeParameters.push(() => lowerType(name, bases));
  const body = header.enter("class");
  body.variables = object.members;
  body.visitChildren(node.field("body"));
  if (/\bNamedTuple\b/.test(node.field("superclasses")?.text ?? "")) nameFieldsByPosition(node, body);

  showClass({
    node,
    name: name.text,
    object,
    scope: body,
    outer: scope,
    decorators: decoratingExpressions(node),
    lower: lowerValue,
    bases: node.field("superclasses")?.children.filter(({ type }) => type !== "keyword_argument") ?? [],
    fields: fieldsOf(node, body),
  });
}

function nameFieldsByPosition(node: SyntaxNode, body: Scope): void {
  const types = node.field("body")?.children.flatMap(({ first }) => first?.field("type") ?? []) ?? [];
  for (const [index, type] of types.entries()) body.bind(String(index)).declare(() => lowerType(type, body));
}

function visitTypeAlias(node: SyntaxNode, scope: Scope): void {
  const left = node.field("left")?.first;
  const name = left?.type === "generic_type" ? left.first : left;
  if (!name) return;
  const object = scope.declare(name.text, "type", { whole: node, name });
  object.value.declare(() => lowerType(node.field("right"), scope));
  scope.enter("block", object).visit(node.field("right"));
}
