// Types and their fields.

import { type Expression, functionOf, instanceOf, type ObjectKind, PROTOCOL, UNKNOWN } from "@vital/model";
import { siteOf } from "../facts/file-draft.ts";
import { bindParameters } from "../facts/functions.ts";
import { methodKey, variableKey } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitor, Visitors } from "../facts/scope.ts";
import { named } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { observableNameOf } from "./frameworks/mvvm-toolkit.ts";
import { hasModifier, parametersOf, variableFor, visitAttributes, writtenParameters } from "./members.ts";
import { namespaces } from "./modules.ts";
import { BASE, OWN_TYPE, storeValues } from "./references.ts";
import { ROUTED_PART } from "./services/controllers.ts";
import {
  bindTypeParameters,
  lastNameOf,
  lowerType,
  lowerTypeName,
  nameOf,
  qualify,
  typeKey,
  typeParametersOf,
  visitType,
} from "./types.ts";

export const classVisitors: Visitors = {
  class_declaration: typeVisitor("class"),
  struct_declaration: typeVisitor("class"),
  record_declaration: typeVisitor("class"),
  interface_declaration: typeVisitor("interface"),
  enum_declaration: typeVisitor("enum"),
  delegate_declaration: typeVisitor("type"),
  field_declaration: visitFields,
  event_field_declaration: visitFields,
  property_declaration: named(visitProperty),
  event_declaration: named(visitProperty),
  enum_member_declaration: named((node, name, scope) => {
    const slot = variableFor(variableKey(nameOf(name)), scope);
    const constant = scope.declare(name.text, "constant", { whole: node, name }, slot);
    constant.value.declare(() => instanceOf(scope.owner.expression));
    scope.enter("function", constant).visitChildren(node, name);
  }),
};

function typeVisitor(kind: ObjectKind): Visitor {
  return named((node, name, scope) => {
    const key = typeKey(nameOf(name), typeParametersOf(node).length);
    const isNested = scope.kind === "class";
    const type = scope.declare(
      name.text,
      kind,
      siteOf(node, name),
      isNested ? variableFor(key, scope) : scope.bind(key),
    );
    const namespace = scope.namespace.qualifiedName ?? "";
    if (!isNested && !hasModifier(node, "file"))
      namespaces.share(namespace, key, scope.file).declare(() => type.expression);

    const header = scope.enter("block", type);
    type.typeParameters.push(...bindTypeParameters(node, header));
    visitAttributes(node, header);
    if (kind === "type") return addDelegate(node, type, header);
    const body = header.enter("class");
    body.qualifiedName = qualify(namespace, key);
    const shared = hasModifier(node, "partial") ? namespaces.addPart(type, body.qualifiedName, scope.file) : undefined;
    if (
      shared &&
      key.endsWith("Controller") &&
      node.childrenOfType("attribute_list").some(({ text }) => /Route|Api|Area/.test(text))
    )
      variableFor(ROUTED_PART, body).declare(() => type.expression);
    if (kind === "class" && !hasModifier(node, "static")) type.member(OWN_TYPE).declare(() => type.expression);
    addPrimaryConstructor(node, body);
    for (const base of kind === "enum" ? [] : basesOf(node, header, body)) {
      if (shared) shared.declare(base);
      else type.extends.push(base);
    }
    body.visitChildren(node.field("body"));
  });
}

function basesOf(node: SyntaxNode, header: Scope, body: Scope): Lazy[] {
  const list = node.child("base_list");
  const written = list?.children.filter(({ type }) => type !== "argument_list") ?? [];
  const types = written.map((base) => (base.type === "primary_constructor_base_type" ? base.first : base));
  const [values, name] = [list?.child("argument_list") ?? list?.first?.child("argument_list"), lastNameOf(types[0])];
  const first = (): Expression => lowerTypeName(types[0], header);
  body.bind(BASE).declare(first);
  if (values && name) body.call({ start: name.start, text: nameOf(name) }, true, first);
  storeValues(values, first, body);
  body.visit(values);
  for (const type of types) visitType(type, header);
  return types.map((type) => () => lowerType(type, header));
}

/** Its parameters are in scope in the whole type. A record's are its fields. */
function addPrimaryConstructor(node: SyntaxNode, body: Scope): void {
  const list = node.child("parameter_list");
  if (!list) return;
  const fields: Expression[] = [];
  const parameters = parametersOf(writtenParameters(list), body, (name, value) => {
    const slot = variableFor(variableKey(nameOf(name)), body);
    if (node.type !== "record_declaration") return slot.assign(value);
    const whole = name.parent === list ? name : (name.parent ?? name);
    const field = body.declare(name.text, "field", { whole, name }, slot);
    field.value.declare(value);
    body.owner.member(String(fields.length)).declare(() => field.expression);
    fields.push(field.expression);
  });
  const signature = bindParameters(parameters);
  const stores = fields.length > 0 ? fields : undefined;
  variableFor(PROTOCOL.construct, body).declare(() => functionOf({ ...signature(), stores, returns: UNKNOWN }));
}

function addDelegate(node: SyntaxNode, type: ObjectDraft, header: Scope): void {
  const inner = header.enter("function");
  const signature = bindParameters(parametersOf(writtenParameters(node.field("parameters")), inner));
  visitType(node.field("type"), inner);
  for (const key of [PROTOCOL.call, methodKey("Invoke")]) {
    type.member(key).declare(() => functionOf({ ...signature(), returns: lowerType(node.field("type"), inner) }));
  }
}

function visitFields(node: SyntaxNode, scope: Scope): void {
  const declaration = node.child("variable_declaration");
  const [type, declarators = []] = [declaration?.field("type"), declaration?.childrenOfType("variable_declarator")];
  for (const declarator of declarators) {
    const name = declarator.field("name");
    if (!name) continue;
    const site = { whole: declarator === declarators[0] ? node : declarator, name };
    const field = scope.declare(name.text, "field", site, variableFor(variableKey(nameOf(name)), scope));
    const property = observableNameOf(node, nameOf(name));
    if (property) variableFor(variableKey(property), scope).declare(() => field.expression);
    const inner = enterField(field, type, scope);
    visitAttributes(node, inner);
    inner.visitChildren(declarator, name);
  }
}

/** Its accessors' code belongs to it. */
function visitProperty(node: SyntaxNode, name: SyntaxNode, scope: Scope): void {
  const type = node.field("type");
  const key = node.child("explicit_interface_specifier") ? `<explicit ${name.text}>` : variableKey(nameOf(name));
  const inner = enterField(
    scope.declare(name.text, "field", { whole: node, name }, variableFor(key, scope)),
    type,
    scope,
  );
  inner.bind(variableKey("value")).declare(() => lowerType(type, scope));
  visitAttributes(node, inner);
  for (const role of ["accessors", "value"]) inner.visit(node.field(role));
}

function enterField(field: ObjectDraft, type: SyntaxNode | undefined, scope: Scope): Scope {
  const inner = scope.enter("function", field);
  inner.expectedResult = () => lowerType(type, scope);
  field.value.declare(inner.expectedResult);
  visitType(type, inner);
  return inner;
}
