// Classes, with their properties and constants.

import { type Expression, instanceOf, member, type ObjectKind, UNKNOWN, UNSEEN, union } from "@vital/model";
import { gives } from "../facts/built-ins.ts";
import { type Site, siteOf } from "../facts/file-draft.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitor, Visitors } from "../facts/scope.ts";
import { named } from "../facts/scope.ts";
import { type Lazy, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { arrayOf, UNDECLARED } from "./built-ins.ts";
import { addDocumentedMembers } from "./doc-members.ts";
import { FRAMEWORKS } from "./frameworks/all.ts";
import { assignedKey } from "./locals.ts";
import { addIncluder, TRAIT } from "./look-ups.ts";
import { KEY_OF, lowerName, namespaceOf, PARENT, propertyKey } from "./names.ts";
import { namespaces } from "./namespaces.ts";
import { isName, lastNameOf } from "./syntax.ts";
import { DocTags, declaredType, isVague, lowerType } from "./types.ts";
import { lowering, lowerValue } from "./values.ts";

export const declarationVisitors: Visitors = {
  class_declaration: typeVisitor("class"),
  trait_declaration: typeVisitor("class"),
  interface_declaration: typeVisitor("interface"),
  enum_declaration: typeVisitor("enum"),
  anonymous_class(node, scope): void {
    const base = (node.child("base_clause") ?? node.child("class_interface_clause"))?.first;
    // Named for its base, so that its id survives edits to other anonymous classes.
    const name = `<${lastNameOf(base?.text ?? "class")}>`;
    const type = scope.declare(name, "class", siteOf(node, base ?? node), new Variable());
    scope.file.objectOfNode.set(node, type);
    scope.visit(node.child("arguments"));
    visitType(node, type, scope);
  },
  use_declaration(node, scope): void {
    // A trait's methods come before the base's.
    scope.owner.extends.unshift(...node.children.filter(isName).map((trait) => () => lowerType(trait.text, scope)));
    for (const { text } of node.children.filter(isName)) addIncluder(text, () => lowerType(text, scope), scope);
    for (const { first, last } of node.child("use_list")?.childrenOfType("use_as_clause") ?? []) {
      const trait = first?.type === "name" ? node.first : first?.first;
      const original = (): Expression =>
        member(lowerType(trait?.text, scope), KEY_OF.function((first?.last ?? first)?.text ?? ""));
      if (last?.type === "name" && last !== first) scope.owner.member(KEY_OF.function(last.text)).assign(original);
    }
  },
  property_declaration(node, scope): void {
    const [elements, type] = [node.childrenOfType("property_element"), node.field("type")];
    for (const element of elements) {
      const name = element.field("name");
      if (!name) continue;
      const written = declaredType(type, new DocTags(node, scope).typeOf("var", name.text), scope);
      const inner = addProperty({ whole: element === elements[0] ? node : element, name }, written, scope);
      inner.visitAll(node.field("attributes"), type, element.field("default_value"), node.child("property_hook_list"));
    }
  },
  property_hook: (node, scope) => scope.visit(node.field("body")),
  const_declaration(node, scope): void {
    const elements = node.childrenOfType("const_element");
    for (const element of elements) {
      const [name, value] = element.children;
      const whole = element === elements[0] ? node : element;
      if (name) addConstant({ whole, name }, () => lowerValue(value, scope), scope).visit(value);
    }
  },
  enum_case: named((node, name, scope) => {
    addConstant({ whole: node, name }, () => instanceOf(scope.owner.expression), scope).visit(node.field("value"));
  }),
};

/** Classes and functions are global, wherever they are declared. */
export function declareGlobal(kind: ObjectKind, key: string, site: Site, scope: Scope): ObjectDraft {
  const namespace = scope.namespace;
  const isFirst = !namespace.variables.has(key);
  // Of the alternatives that an `if` chooses between, the first stands for all.
  const object = scope.declare(site.name.text, kind, site, isFirst ? namespace.bind(key) : new Variable());
  if (isFirst) namespaces.share(namespaceOf(scope), key, scope.file).declare(() => object.expression);
  return object;
}

function typeVisitor(kind: ObjectKind): Visitor {
  return named((node, name, scope) => {
    visitType(node, declareGlobal(kind, KEY_OF.class(name.text), siteOf(node, name), scope), scope);
  });
}

function visitType(node: SyntaxNode, type: ObjectDraft, scope: Scope): void {
  const [body, doc] = [scope.enter("class", type), new DocTags(node, scope)];
  type.typeParameters.push(...doc.bindTemplates(body));
  const lists = [
    [type.extends, node.child("base_clause"), "extends"],
    [type.implements, node.child("class_interface_clause"), "implements"],
  ] as const;
  for (const [bases, list, tag] of lists) {
    for (const { text } of list?.children ?? []) {
      const documented = doc.all(tag).find(([written]) => written?.startsWith(`${text}<`))?.[0];
      bases.push(() => lowerType(documented ?? text, body));
    }
  }
  const parent = node.child("base_clause")?.first;
  if (parent) body.bind(PARENT).declare(() => lowerName(parent.text, "class", scope));
  if (type.kind === "enum") addEnumMethods(type);
  if (node.type === "trait_declaration") body.bind(TRAIT);
  type.member(UNDECLARED).declare(() => UNSEEN);
  body.visit(node.field("attributes"));
  body.visitChildren(node.field("body"));
  addDocumentedMembers(doc, siteOf(node, node.field("name") ?? node), body);
  for (const { onClass } of FRAMEWORKS) onClass?.(node, body, lowering);
}

function addEnumMethods(type: ObjectDraft): void {
  const instance = instanceOf(type.expression);
  for (const name of ["from", "tryFrom"]) type.member(KEY_OF.function(name)).assign(() => gives(instance));
  type.member(KEY_OF.function("cases")).assign(() => gives(arrayOf(instance)));
}

/** With no type, it holds what its class assigns to it. */
export function addProperty(site: Site, type: Lazy | undefined, scope: Scope): Scope {
  const key = propertyKey(site.name.text);
  const field = scope.declare(key.slice(1), "field", site, scope.owner.member(key));
  const assigned: Lazy = () => scope.variables.get(assignedKey(key))?.value ?? UNKNOWN;
  field.value.declare(() => orAssigned(type?.(), assigned));
  return scope.enter("function", field);
}

/** `array` alone says nothing of what is in it. */
function orAssigned(type: Expression | undefined, assigned: Lazy): Expression {
  const isBareArray =
    type?.[0] === "instance" && type[1][0] === "external" && type[1][1] === "array" && type[2].length === 0;
  if (!type || type === UNKNOWN || isBareArray) return assigned();
  return isVague(type) ? union([assigned(), type]) : type;
}

function addConstant(site: Site, value: Lazy, scope: Scope): Scope {
  const key = KEY_OF.const(site.name.text);
  const constant =
    scope.kind === "class"
      ? scope.declare(site.name.text, "constant", site, scope.owner.member(key))
      : declareGlobal("constant", key, site, scope);
  constant.value.declare(value);
  return scope.enter("function", constant);
}
