import { instanceOf, superOf } from "@vital/model";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { type Receiver, visitFunction } from "./functions.ts";
import { isFunction, memberName, siteOf, withoutCasts } from "./nodes.ts";
import { bindTypeParameters, lowerType, lowerTypeName } from "./types.ts";
import { lowerValue } from "./values.ts";

const METHODS: ReadonlySet<string> = new Set(["method_definition", "method_signature", "abstract_method_signature"]);
const FIELDS: ReadonlySet<string> = new Set(["public_field_definition", "field_definition", "property_signature"]);

export const classVisitors: Visitors = {
  class_declaration: visitDeclaration,
  abstract_class_declaration: visitDeclaration,
  class(node, scope): void {
    const name = node.field("name");
    visitClass(
      node,
      scope,
      scope.declare(name?.text ?? "<class>", "class", siteOf(node, name ?? node), new Variable()),
    );
  },
};

function visitDeclaration(node: SyntaxNode, scope: Scope): void {
  const name = node.field("name");
  if (name) visitClass(node, scope, scope.declare(name.text, "class", siteOf(node, name)));
}

export function visitClass(node: SyntaxNode, scope: Scope, object: ObjectDraft): void {
  scope.file.objectOfNode.set(node, object);
  const header = scope.enter("block", object);
  const ownName = node.type === "class" ? node.field("name") : undefined;
  if (ownName) header.bind(ownName.text).assign(() => object.expression);
  bindTypeParameters(node, header);
  for (const decorator of [...(node.parent?.fields("decorator") ?? []), ...node.fields("decorator")])
    header.visit(decorator);

  const heritage = node.child("class_heritage");
  for (const clause of heritage?.children ?? []) {
    if (clause.type === "implements_clause") {
      for (const type of clause.children) object.implements.push(() => lowerTypeName(type, header));
    } else object.extends.push(() => lowerValue(clause.type === "extends_clause" ? clause.first : clause, header));
  }
  header.visitChildren(heritage);
  visitMembers(node.field("body"), header);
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
    const receiver = { this: () => (node.has("static") ? type : instanceOf(type)), super: () => superOf(type) };
    if (name && METHODS.has(node.type)) visitMethod(node, name, decorators, scope, receiver);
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
  for (const decorator of decorators) scope.enter("block", object).visit(decorator);

  for (const parameter of kind === "constructor" ? (node.field("parameters")?.children ?? []) : []) {
    const field = parameter.field("pattern")?.text;
    const isField = parameter.has("readonly") || parameter.child("accessibility_modifier");
    if (field && isField) scope.owner.member(field).declare(() => inner.lookUp(field));
  }
}

function visitField(node: SyntaxNode, name: SyntaxNode, scope: Scope, receiver: Receiver): void {
  const [ownName, type, value] = [memberName(name), node.field("type"), node.field("value")];
  const method = isFunction(withoutCasts(value)) ? withoutCasts(value) : undefined;
  const site = method ? siteOf(node, name, method) : { whole: node, name };
  const object = scope.declare(ownName, method ? "method" : "field", site, scope.owner.member(ownName));
  scope.file.objectOfNode.set(node, object);

  const inner = scope.enter("function", object);
  inner.bind("this").assign(receiver.this);
  for (const child of node.children) if (child !== name && !(method && child === value)) inner.visit(child);
  if (method) visitFunction(method, scope, object, receiver);
  else if (type?.first?.type === "function_type")
    object.returns.declare(() => lowerType(type.first?.field("return_type"), inner));
  else if (type) object.value.declare(() => lowerType(type, inner));
  else object.value.assign(() => lowerValue(value, inner));
}
