import { builtIn, instanceOf, member, type ObjectKind, PROTOCOL, resultOf, selfOf, shortName } from "@vital/model";
import { gives, takes } from "../facts/built-ins.ts";
import { siteOf } from "../facts/file-draft.ts";
import { methodKey, variableKey } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitor, Visitors } from "../facts/scope.ts";
import { named } from "../facts/scope.ts";
import { storeArguments } from "../facts/stored-arguments.ts";
import { once, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { addLombokMembers } from "./frameworks/lombok.ts";
import { arityKey, writtenIn } from "./generated.ts";
import { qualify } from "./modules.ts";
import { beforeField, getterOf, setterOf } from "./names.ts";
import { addComponents } from "./records.ts";
import { visitCall } from "./references.ts";
import { arrayOf, bindTypeParameters, lowerType, withDimensions } from "./types.ts";
import { lowerValue } from "./values.ts";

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
    const isAbstract = kind === "interface" || node.child("modifiers")?.has("abstract");
    if (isAbstract && object.extends.length + object.implements.length > 0) object.markAbstract();
    for (const part of ["modifiers", "permits"]) header.visit(node.child(part));
    const body = header.enter("class");
    if (kind === "enum") addEnumMethods(object);
    body.visitChildren(node.field("body"));
    if (node.field("parameters")) addComponents(node, body);
    addLombokMembers(node, body);
    exposeAccessors(object);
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

function exposeAccessors(type: ObjectDraft): void {
  const { fields, methods } = writtenIn(type);
  for (const { name, declaration } of fields) {
    if (!declaration.child("modifiers")?.has("private")) continue;
    for (const [count, key] of [getterOf(name), setterOf(name)].entries()) {
      const method = methods.get(arityKey(key, count));
      if (method && !method.modifier) type.member(beforeField(key)).declare(() => member(selfOf(type.expression), key));
    }
  }
}

export function visitFields(node: SyntaxNode, scope: Scope): void {
  const [modifiers, type, declarators] = [node.child("modifiers"), node.field("type"), node.fields("declarator")];
  for (const declarator of declarators) {
    const name = declarator.field("name");
    if (!name) continue;
    const site = { whole: declarator === declarators[0] ? node : declarator, name };
    const field = scope.declare(name.text, "field", site, scope.owner.member(variableKey(name.text)));
    if (scope.kind === "module")
      scope.variables.set(variableKey(name.text), scope.owner.member(variableKey(name.text)));
    const held = once(() => withDimensions(lowerType(type, scope), declarator));
    field.value.declare(held);
    writtenIn(scope.owner).fields.push({
      name: name.text,
      object: field,
      type: held,
      declaration: node,
      isStatic: modifiers?.has("static") ?? false,
      isFinal: modifiers?.has("final") ?? false,
      hasValue: declarator.field("value") !== undefined,
    });
    const inner = scope.enter("function", field);
    inner.visitAll(modifiers, type, declarator.field("value"));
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
  const values = node.field("arguments")?.children ?? [];
  const construct = member(scope.owner.expression, PROTOCOL.construct);
  storeArguments(
    values,
    () =>
      resultOf(
        construct,
        values.map((value) => lowerValue(value, inner)),
      ),
    inner,
  );
  if (!body) return;
  constant.extends.push(() => instance);
  inner.enter("class").visitChildren(body);
}
