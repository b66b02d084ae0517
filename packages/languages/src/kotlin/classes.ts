import {
  type Expression,
  functionOf,
  imported,
  instanceOf,
  member,
  type ObjectKind,
  overloads,
  PROTOCOL,
  selfOf,
  UNKNOWN,
} from "@vital/model";
import { gives } from "../facts/built-ins.ts";
import type { Site } from "../facts/file-draft.ts";
import { bindParameters } from "../facts/functions.ts";
import { methodKey, variableKey } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { type Lazy, Variable } from "../facts/variable.ts";
import { listOf } from "../java/frameworks/types.ts";
import { qualify } from "../java/modules.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { parametersOf } from "./functions.ts";
import { nameOf } from "./imports.ts";
import { hasModifier, variableFor } from "./placement.ts";
import { declareProperty, visitProperty } from "./properties.ts";
import { storeValues } from "./references.ts";
import { bindTypeParameters, lowerType, typeIn } from "./types.ts";
import { COMPANION } from "./values.ts";

export const classVisitors: Visitors = {
  class_declaration(node, scope): void {
    const kind = node.has("interface") ? "interface" : hasModifier(node, "enum") ? "enum" : "class";
    const type = declareType(node, kind, scope);
    if (kind === "enum") addEnumMembers(type);
    if (node.has("fun")) {
      const key = methodKey(nameOf(bodyOf(node)?.child("function_declaration")?.field("name")));
      type.member(PROTOCOL.call).declare(() => type.members.get(key)?.value ?? UNKNOWN);
    }
    // A function of its name may make one too, and each call picks between them.
    const hasFactory = node.parent?.children.some(
      (other) => other.type === "function_declaration" && other.field("name")?.text === type.name,
    );
    if (hasFactory && kind === "class") variableFor(methodKey(type.name), node, scope).declare(() => type.expression);
  },
  object_declaration(node, scope): void {
    const type = declareType(node, "class", scope);
    type.value.declare(() => instanceOf(type.expression));
    type.member(variableKey("INSTANCE")).assign(() => instanceOf(type.expression));
  },
  companion_object(node, scope): void {
    const type = declareType(node, "class", scope);
    type.value.declare(() => instanceOf(type.expression));
    for (const key of [COMPANION, PROTOCOL.rest]) scope.owner.member(key).assign(() => instanceOf(type.expression));
  },
  object_literal(node, scope): void {
    const base = typeOfBase(node.child("delegation_specifiers")?.first);
    // Named for its base, so that its id survives edits to other anonymous objects.
    const name = `<${nameOf(base?.childrenOfType("identifier").at(-1)) || "object"}>`;
    const type = scope.declare(name, "class", siteOf(node, base ?? node), new Variable());
    scope.file.objectOfNode.set(node, type);
    visitType(node, type, scope);
  },
  type_alias(node, scope): void {
    const name = node.field("type");
    const slot = variableFor(nameOf(name), node, scope);
    const alias = scope.declare(nameOf(name), "type", { whole: node, name: name ?? node }, slot);
    const inner = scope.enter("block", alias);
    alias.typeParameters.push(...bindTypeParameters(node, inner));
    alias.value.declare(() => lowerType(node.last, inner));
    inner.visit(node.last);
  },
  enum_entry(node, scope): void {
    const [name, instance] = [node.child("identifier"), instanceOf(scope.owner.expression)];
    const slot = scope.owner.member(variableKey(nameOf(name)));
    const entry = scope.declare(nameOf(name), "constant", siteOf(node, name ?? node), slot);
    entry.value.declare(() => instance);
    const inner = scope.enter("function", entry);
    inner.visit(node.child("value_arguments"));
    storeValues(
      node.child("value_arguments")?.children ?? [],
      () => member(scope.owner.expression, PROTOCOL.construct),
      inner,
    );
    if (bodyOf(node)) entry.extends.push(() => instance);
    inner.enter("class").visitChildren(bodyOf(node));
  },
  property_declaration: visitProperty,
  anonymous_initializer: (node, scope) => scope.enter("function").visitChildren(node),
};

const bodyOf = (node: SyntaxNode): SyntaxNode | undefined => node.child("class_body") ?? node.child("enum_class_body");

const siteOf = (node: SyntaxNode, name: SyntaxNode): Site => ({
  whole: node,
  name,
  signatureEnd: bodyOf(node)?.start ?? node.end - 1,
});

const typeOfBase = (specifier: SyntaxNode | undefined): SyntaxNode | undefined =>
  typeIn(specifier) ?? typeIn(specifier?.last);

function declareType(node: SyntaxNode, kind: ObjectKind, scope: Scope): ObjectDraft {
  const name = nameOf(node.field("name")) || COMPANION;
  const site = siteOf(node, node.field("name") ?? bodyOf(node) ?? node);
  const type = scope.declare(name, kind, site, variableFor(name, node, scope));
  visitType(node, type, scope);
  linkPlatforms(node, type, scope);
  return type;
}

/** Each platform's `actual` class implements the `expect` class that common code names. */
function linkPlatforms(node: SyntaxNode, type: ObjectDraft, scope: Scope): void {
  const { file, kind } = scope;
  const [outer, ...nested] = type.name.split(".");
  const key = `expect ${outer}`;
  if (hasModifier(node, "actual"))
    type.implements.push(() => instanceOf(nested.reduce(member, member(imported(file.namespace), key))));
  else if (kind === "module" && hasModifier(node, "expect"))
    file.shared(qualify(file.namespace, key)).declare(() => type.expression);
}

function visitType(node: SyntaxNode, type: ObjectDraft, scope: Scope): void {
  const header = scope.enter("block", type);
  type.typeParameters.push(...bindTypeParameters(node, header));
  const [body, bases] = [header.enter("class"), node.child("delegation_specifiers")];
  for (const base of bases?.children ?? []) type.extends.push(() => lowerType(typeOfBase(base), header));
  header.visit(node.child("modifiers"));
  addPrimaryConstructor(node, header, body);
  header.visit(bases);
  body.visitChildren(bodyOf(node));
}

/** Its parameters are in scope in the whole class. Those with `val` or `var` are properties. */
function addPrimaryConstructor(type: SyntaxNode, header: Scope, body: Scope): void {
  const list = type.child("primary_constructor")?.child("class_parameters");
  if (!list) return;
  const isData = hasModifier(type, "data");
  const parameters = parametersOf(list, header, body);
  const signature = bindParameters(parameters);
  const { owner } = body;
  const stores = list.childrenOfType("class_parameter").map((node, index): Expression => {
    const name = node.child("identifier");
    if (!name || !(node.has("val") || node.has("var"))) return UNKNOWN;
    const value: Lazy = () => header.variables.get(variableKey(nameOf(name)))?.value ?? UNKNOWN;
    const { expression } = declareProperty({ whole: node, name }, value, body);
    if (isData) owner.member(String(index)).declare(() => expression);
    return expression;
  });
  owner.member(PROTOCOL.construct, overloads).declare(() => functionOf({ ...signature(), stores, returns: UNKNOWN }));
  if (!isData) return;
  const returns = selfOf(owner.expression);
  owner
    .member(methodKey("copy"), overloads)
    .declare(() => functionOf({ ...signature(), optional: stores.length, stores, returns }));
}

function addEnumMembers(type: ObjectDraft): void {
  const instance = instanceOf(type.expression);
  type.member(variableKey("entries")).assign(() => listOf(instance));
  type.member(methodKey("values")).assign(() => gives(listOf(instance)));
  type.member(methodKey("valueOf")).assign(() => gives(instance));
}
