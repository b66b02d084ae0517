import { instanceOf, type ObjectKind, shortName } from "@vital/model";
import type { Site } from "../facts/file-draft.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { lowerClassName, lowerType } from "./types.ts";
import { lowerValue } from "./values.ts";

const ACCESSOR = /property$|^(setter|getter|deleter)$/;
const TAKES_CLASS: ReadonlySet<string> = new Set(["__new__", "__init_subclass__", "__class_getitem__"]);

export const definitionVisitors: Visitors = {
  decorated_definition: (node, scope) => scope.visit(node.field("definition")),
  function_definition: visitFunction,
  class_definition: visitClass,
  type_alias_statement: visitTypeAlias,
  lambda(node, scope): void {
    const inner = scope.enter("function");
    bindParameters(node.field("parameters"), scope, inner);
    inner.visit(node.field("body"));
  },
  return_statement(node, scope): void {
    scope.returns?.assign(() => lowerValue(node.first, scope));
    scope.visitChildren(node);
  },
};

export function docstringOf(body: SyntaxNode | undefined): SyntaxNode | undefined {
  const statement = body?.first;
  return statement?.type === "expression_statement" && statement.first?.type === "string" ? statement : undefined;
}

const decoratorsOf = ({ parent }: SyntaxNode): SyntaxNode[] =>
  parent?.type === "decorated_definition" ? parent.children.filter(({ type }) => type === "decorator") : [];

function siteOf(node: SyntaxNode, name: SyntaxNode): Site {
  const lastOfHeader = node.children.findLast(({ role }) => role !== null && role !== "body") ?? name;
  const whole = node.parent?.type === "decorated_definition" ? node.parent : node;
  return { whole, name, signatureEnd: lastOfHeader.end - 1, doc: docstringOf(node.field("body")) };
}

/** Decorators, defaults, annotations and bases run in the outer scope, but belong to the object they are on. */
function enterHeader(node: SyntaxNode, object: ObjectDraft, scope: Scope): Scope {
  const header = scope.enter("block", object);
  for (const parameter of node.field("type_parameters")?.children ?? []) {
    const name = /\w+/.exec(parameter.text)?.[0];
    if (name) header.bind(name).declare(() => lowerClassName(parameter.first?.children[1], scope));
  }
  for (const decorator of decoratorsOf(node)) header.visit(decorator);
  return header;
}

function visitFunction(node: SyntaxNode, scope: Scope): void {
  const name = node.field("name");
  if (!name) return;
  const decorators = decoratorsOf(node).map(({ text }) => shortName(text.slice(1).split("(")[0] ?? "").trim());
  const isMethod = scope.kind === "class";
  const isAccessor = isMethod && decorators.some((decorator) => ACCESSOR.test(decorator));
  const form = decorators.includes("overload") ? "overload" : isAccessor ? "accessor" : undefined;
  const kind: ObjectKind = isMethod ? (name.text === "__init__" ? "constructor" : "method") : "function";
  const object = scope.declareCallable(name.text, kind, siteOf(node, name), form);

  const header = enterHeader(node, object, scope);
  const body = header.enter("function");
  body.returns = isAccessor ? object.value : object.returns;
  const returnType = node.field("return_type");
  if (returnType) body.returns.declare(() => lowerType(returnType, header));
  header.visit(returnType);

  const [receiver] = bindParameters(node.field("parameters"), header, body);
  if (receiver && isMethod && !decorators.includes("staticmethod")) {
    const type = scope.owner.expression;
    const takesClass = decorators.includes("classmethod") || TAKES_CLASS.has(name.text);
    body.bind(receiver).assign(() => (takesClass ? type : instanceOf(type)));
  }
  body.visitChildren(node.field("body"));
}

/** Gives the names, in order, of the parameters that take one argument each. */
function bindParameters(parameters: SyntaxNode | undefined, header: Scope, body: Scope): string[] {
  const names: string[] = [];
  for (const parameter of parameters?.children ?? []) {
    const isWrapper = parameter.type.endsWith("_parameter");
    const pattern = isWrapper ? parameter.first : parameter;
    const type = parameter.field("type");
    if (pattern?.type === "identifier") {
      names.push(pattern.text);
      const variable = body.bind(pattern.text);
      if (type) variable.declare(() => lowerType(type, header));
    } else for (const name of pattern?.children ?? []) body.bind(name.text);
    if (isWrapper) header.visitChildren(parameter, pattern);
  }
  return names;
}

function visitClass(node: SyntaxNode, scope: Scope): void {
  const name = node.field("name");
  if (!name) return;
  // In `class Request(Request)`, the base is what the name meant before.
  const shadowed = scope.variables.get(name.text);
  scope.variables.delete(name.text);
  const object = scope.declare(name.text, "class", siteOf(node, name));
  const header = enterHeader(node, object, scope);

  const bases = header.enter("block");
  if (shadowed) bases.variables.set(name.text, shadowed);
  for (const base of node.field("superclasses")?.children ?? []) {
    if (base.type !== "keyword_argument") object.extends.push(() => lowerClassName(base, bases));
    bases.visit(base);
  }
  const body = header.enter("class");
  body.variables = object.members;
  body.visitChildren(node.field("body"));
}

function visitTypeAlias(node: SyntaxNode, scope: Scope): void {
  const left = node.field("left")?.first;
  const name = left?.type === "generic_type" ? left.first : left;
  if (!name) return;
  const object = scope.declare(name.text, "type", { whole: node, name });
  object.value.declare(() => lowerType(node.field("right"), scope));
  scope.enter("block", object).visit(node.field("right"));
}
