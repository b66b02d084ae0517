import {
  builtIn,
  type Expression,
  instanceOf,
  type ObjectKind,
  overloads,
  PROTOCOL,
  shortName,
  union,
} from "@vital/model";
import { gives, takes } from "../facts/built-ins.ts";
import { siteOf } from "../facts/file-draft.ts";
import { methodKey, variableKey } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitor, Visitors } from "../facts/scope.ts";
import { named } from "../facts/scope.ts";
import { Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { qualify } from "./modules.ts";
import { visitCall } from "./references.ts";
import { arrayOf, bindTypeParameters, lowerType, withDimensions } from "./types.ts";

/** An interface may restate these, and still be the type of a lambda. */
const OBJECT_METHODS: ReadonlySet<string> = new Set(["equals", "hashCode", "toString"]);

export const classVisitors: Visitors = {
  class_declaration: typeVisitor("class"),
  record_declaration: typeVisitor("class"),
  interface_declaration: typeVisitor("interface"),
  annotation_type_declaration: typeVisitor("interface"),
  enum_declaration: typeVisitor("enum"),
  field_declaration: visitFields,
  constant_declaration: visitFields,
  enum_constant: named(visitEnumConstant),
  object_creation_expression(node, scope): void {
    const [type, body] = [node.field("type"), node.child("class_body")];
    visitCall(node, type, scope, body);
    if (!type || !body) return;
    // Named for its base, so that its id survives edits to other anonymous classes.
    const name = `<${shortName(type.text.replace(/<.*/s, "")).trim()}>`;
    const object = scope.declare(name, "class", { whole: node, name: type, signatureEnd: body.start }, new Variable());
    scope.file.objectOfNode.set(node, object);
    object.extends.push(() => lowerType(type, scope));
    scope.enter("class", object).visitChildren(body);
  },
};

function typeVisitor(kind: ObjectKind): Visitor {
  return named((node, name, scope) => {
    const { file } = scope;
    const slot = scope.kind === "class" ? scope.owner.member(name.text) : undefined;
    const object = scope.declare(name.text, kind, siteOf(node, name), slot);
    if (scope.kind === "module") file.shared(qualify(file.namespace, name.text)).declare(() => object.expression);

    const header = scope.enter("block", object);
    object.typeParameters.push(...bindTypeParameters(node, header));
    addBases(node, object, header);
    for (const part of ["modifiers", "permits"]) header.visit(node.child(part));
    const body = header.enter("class");
    if (kind === "enum") addEnumMethods(object);
    body.visitChildren(node.field("body"));
    for (const component of node.field("parameters")?.children ?? []) addComponent(component, body);
    if (kind === "interface") addLambdaShape(node, object);
  });
}

function addBases(node: SyntaxNode, object: ObjectDraft, header: Scope): void {
  const lists = [
    [object.extends, node.field("superclass") ?? node.child("extends_interfaces")?.first],
    [object.implements, node.field("interfaces")?.first],
  ] as const;
  for (const [bases, list] of lists) {
    for (const type of list?.children ?? []) bases.push(() => lowerType(type, header));
    header.visit(list);
  }
}

function addEnumMethods(object: ObjectDraft): void {
  const instance = instanceOf(object.expression);
  object.extends.push(() => builtIn("Enum", instance));
  object.member(methodKey("values")).assign(() => gives(arrayOf(instance)));
  object.member(methodKey("valueOf")).assign(() => takes([builtIn("String")], instance));
}

/** An interface with one abstract method can be called, as far as lambdas go. */
function addLambdaShape(node: SyntaxNode, object: ObjectDraft): void {
  const [only, ...others] = (node.field("body")?.children ?? []).filter(
    (method) =>
      method.type === "method_declaration" &&
      !method.field("body") &&
      !OBJECT_METHODS.has(method.field("name")?.text ?? ""),
  );
  if (!only || others.length > 0) return;
  object.member(PROTOCOL.call).declare(() => object.member(methodKey(only.field("name")?.text ?? "")).value);
}

/** A record's component is a field, and stands for the accessor that the record does not write. */
function addComponent(component: SyntaxNode, scope: Scope): void {
  const name = component.field("name");
  if (!name) return;
  const { owner } = scope;
  const field = scope.declare(name.text, "field", { whole: component, name }, owner.member(variableKey(name.text)));
  const type = (): Expression => lowerType(component.field("type"), scope);
  field.value.declare(() => union([type(), gives(type())]));
  owner.member(methodKey(name.text), overloads).assign(() => field.expression);
  scope.enter("block", field).visit(component.field("type"));
}

function visitFields(node: SyntaxNode, scope: Scope): void {
  const [type, declarators] = [node.field("type"), node.fields("declarator")];
  for (const declarator of declarators) {
    const name = declarator.field("name");
    if (!name) continue;
    const site = { whole: declarator === declarators[0] ? node : declarator, name };
    const field = scope.declare(name.text, "field", site, scope.owner.member(variableKey(name.text)));
    field.value.declare(() => withDimensions(lowerType(type, scope), declarator));
    const inner = scope.enter("function", field);
    inner.visitAll(node.child("modifiers"), type, declarator.field("value"));
  }
}

function visitEnumConstant(node: SyntaxNode, name: SyntaxNode, scope: Scope): void {
  const body = node.field("body");
  const instance = instanceOf(scope.owner.expression);
  const site = { whole: node, name, signatureEnd: body?.start };
  const constant = scope.declare(name.text, "constant", site, scope.owner.member(variableKey(name.text)));
  constant.value.declare(() => instance);
  const inner = scope.enter("function", constant);
  inner.visitAll(node.child("modifiers"), node.field("arguments"));
  if (!body) return;
  constant.extends.push(() => instance);
  inner.enter("class").visitChildren(body);
}
