import { type Expression, elementOf, instanceOf, PROTOCOL, resultOf, selfOf, superOf } from "@vital/model";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { named } from "../facts/scope.ts";
import { asOverloads, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { docOf, documentedOr } from "./doc-comments.ts";
import { functionIn, type Receiver, visitFunction, visitNamedFunction } from "./functions.ts";
import { memberName, siteOf } from "./nodes.ts";
import { bindTypeParameters, lowerType, protocolOf, typeArgumentsOf } from "./types.ts";
import { lowerValue } from "./values.ts";

const METHODS: ReadonlySet<string> = new Set(["method_definition", "method_signature", "abstract_method_signature"]);
const FIELDS: ReadonlySet<string> = new Set(["public_field_definition", "field_definition", "property_signature"]);
const ITERATOR = /^\[Symbol\.(asyncI|i)terator\]$/;

export const classVisitors: Visitors = {
  class_declaration: named(visitDeclaration),
  abstract_class_declaration: named(visitDeclaration),
  class(node, scope): void {
    const name = node.field("name");
    const object = scope.declare(name?.text ?? "<class>", "class", siteOf(node, name ?? node), new Variable());
    visitClass(node, scope, object);
  },
};

function visitDeclaration(node: SyntaxNode, name: SyntaxNode, scope: Scope): void {
  visitClass(node, scope, scope.declare(name.text, "class", siteOf(node, name)));
}

export function visitClass(node: SyntaxNode, scope: Scope, object: ObjectDraft): void {
  scope.file.objectOfNode.set(node, object);
  const header = scope.enter("block", object);
  const ownName = node.type === "class" ? node.field("name") : undefined;
  if (ownName) header.bind(ownName.text).assign(() => object.expression);
  const doc = docOf(node, header);
  object.typeParameters.push(...bindTypeParameters(node, header), ...(doc?.bindTemplates() ?? []));
  object.implements.push(...(doc?.types("implements") ?? []));
  for (const decorator of [...(node.parent?.fields("decorator") ?? []), ...node.fields("decorator")])
    scope.enterHeaderOf(object).visit(decorator);

  const heritage = node.child("class_heritage");
  for (const clause of heritage?.children ?? []) {
    if (clause.type === "implements_clause") {
      for (const type of clause.children) object.implements.push(() => lowerType(type, header));
    } else {
      const documented = doc?.type("extends");
      object.extends.push(() => withTypeArgumentsOf(documented?.(), lowerBase(clause, header)));
    }
  }
  // A mixin's base is a parameter, known only where the mixin is applied.
  const [base] = object.extends;
  if (base && scope.outsideBlocks.kind === "function") object.member(PROTOCOL.rest).declare(base);
  header.visitChildren(heritage);
  visitMembers(node.field("body"), header);
}

const withTypeArgumentsOf = (documented: Expression | undefined, base: Expression): Expression =>
  documented?.[0] === "instance" && documented[2].length > 0 ? instanceOf(base, documented[2]) : base;

function lowerBase(clause: SyntaxNode, scope: Scope): Expression {
  if (clause.type !== "extends_clause") return lowerValue(clause, scope);
  const [base, typeArguments] = [lowerValue(clause.first, scope), typeArgumentsOf(clause, scope)];
  return typeArguments.length > 0 ? instanceOf(base, typeArguments) : base;
}

/** Makes an object of each member of the scope's owner: a class, an interface or an object type. */
export function visitMembers(body: SyntaxNode | undefined, outer: Scope): void {
  const scope = outer.enter("class");
  const type = scope.owner.expression;
  let decorators: SyntaxNode[] = [];
  for (const node of body?.children ?? []) {
    if (node.type === "decorator") {
      decorators.push(node);
      continue;
    }
    const name = node.field("name") ?? node.field("property");
    const receiver = { this: () => (node.has("static") ? type : selfOf(type)), super: () => superOf(type) };
    const operator = protocolOf(node);
    if (operator) {
      const value = (): Expression => scope.file.valueOfNode(node) ?? lowerType(node.field("type"), scope);
      scope.owner.member(operator, asOverloads).declare(value);
      scope.visit(node);
    } else if (name && METHODS.has(node.type)) visitMethod(node, name, decorators, scope, receiver);
    else if (name && FIELDS.has(node.type)) visitField(node, name, scope, receiver);
    else scope.visit(node);
    decorators = [];
  }
}

function visitMethod(
  node: SyntaxNode,
  name: SyntaxNode,
  decorators: SyntaxNode[],
  scope: Scope,
  receiver: Receiver,
): void {
  const ownName = memberName(name);
  const isAccessor = node.has("get") || node.has("set");
  const form = isAccessor ? "accessor" : node.field("body") ? undefined : "overload";
  const kind = ownName === "constructor" ? "constructor" : "method";
  const site = { ...siteOf(node, name), lead: decorators[0] };
  const object = scope.declareCallable(ownName, kind, site, form, scope.owner.member(ownName));
  const inner = visitFunction(node, scope, object, receiver);
  for (const decorator of decorators) scope.enterHeaderOf(object).visit(decorator);
  if (kind === "constructor") scope.owner.member(PROTOCOL.construct).declare(() => object.expression);
  if (ITERATOR.test(name.text))
    scope.owner.member(PROTOCOL.element).declare(() => elementOf(resultOf(object.expression)));

  for (const parameter of kind === "constructor" ? (node.field("parameters")?.children ?? []) : []) {
    const field = parameter.field("pattern")?.text;
    const isField = parameter.has("readonly") || parameter.child("accessibility_modifier");
    if (field && isField) scope.owner.member(field).declare(() => inner.lookUp(field));
  }
}

function visitField(node: SyntaxNode, name: SyntaxNode, scope: Scope, receiver: Receiver): void {
  const [ownName, type, value] = [memberName(name), node.field("type"), node.field("value")];
  const method = functionIn(value, ownName);
  const site = method ? siteOf(node, name, method) : { whole: node, name };
  const object = scope.declare(ownName, method ? "method" : "field", site, scope.owner.member(ownName));
  scope.file.objectOfNode.set(node, object);

  const inner = scope.enter("function", object);
  inner.bind("this").assign(receiver.this);
  for (const child of node.children) if (child !== name && !(method && child === value)) inner.visit(child);
  if (value && method) visitNamedFunction(value, method, inner, object, receiver);
  if (type) object.value.declare(() => lowerType(type, inner));
  else if (!method) object.value.assign(documentedOr(node, inner, () => lowerValue(value, inner)));
}
