// Types, constants and macros.

import {
  type Expression,
  functionOf,
  instanceOf,
  member,
  type ObjectKind,
  PROTOCOL,
  partsOf,
  selfOf,
} from "@vital/model";
import { type Site, siteOf } from "../facts/file-draft.ts";
import { positional } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitor, Visitors } from "../facts/scope.ts";
import { named } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { TAKES_ATTRIBUTES } from "./complete.ts";
import { moduleOf, SHARED } from "./modules.ts";
import { isModule, macroKey, nameOf, valueKey } from "./paths.ts";
import { regionHere } from "./regions.ts";
import { bindTypeParameters, lowerType } from "./types.ts";
import { fieldKey } from "./values.ts";

/** Keys under which an `impl` adds to its type. */
export const TRAITS = "<traits>";
export const TARGET = "<target>";

const TEST_ATTRIBUTE = /^#\[(?:(?:\w+::)*(?:test|rstest|test_case)\b|cfg\((?:all\()?test\b)/;

export const itemVisitors: Visitors = {
  struct_item: typeVisitor("class"),
  union_item: typeVisitor("class"),
  enum_item: typeVisitor("enum"),
  trait_item: typeVisitor("interface"),
  type_item: (node, scope) => declareItem(node, "type", scope, visitAlias),
  const_item: (node, scope) => declareItem(node, "constant", scope, visitConstant),
  static_item: (node, scope) => declareItem(node, "constant", scope, visitConstant),
  macro_definition: named((node, name, scope) => {
    const site = { ...itemSite(node, name), signatureEnd: name.start };
    const macro = scope.declare(name.text, "function", site, scope.bind(macroKey(name.text)));
    if (!isModule(scope)) return;
    const names = [SHARED.macro, ...(hasAttribute(node, /\bmacro_export\b/) ? [SHARED.exportedMacro] : [])];
    for (const nameFor of names) scope.file.shared(nameFor(name.text)).declare(() => macro.expression);
  }),
};

export const itemSite = (node: SyntaxNode, name: SyntaxNode): Site => ({
  ...siteOf(node, name),
  lead: node.child("attribute_item"),
  isInlineTest: isInTest(node),
  ...(node.field("value") && { signatureEnd: name.start }),
});

export const hasAttribute = (node: SyntaxNode, pattern: RegExp): boolean =>
  node.childrenOfType("attribute_item").some(({ text }) => pattern.test(text));

function isInTest(node: SyntaxNode | undefined): boolean {
  if (!node) return false;
  return (TAKES_ATTRIBUTES.test(node.type) && hasAttribute(node, TEST_ATTRIBUTE)) || isInTest(node.parent);
}

type ItemVisitor = (node: SyntaxNode, object: ObjectDraft, inner: Scope) => void;

function declareItem(node: SyntaxNode, kind: ObjectKind, scope: Scope, visit: ItemVisitor): void {
  const name = node.field("name");
  if (!name) return;
  const variable = scope.bind(kind === "constant" ? valueKey(nameOf(name)) : nameOf(name));
  const object = scope.declare(nameOf(name), kind, itemSite(node, name), variable);
  visit(node, object, scope.enter(kind === "constant" ? "function" : "block", object));
}

export const visitAlias: ItemVisitor = (node, object, inner) => {
  const type = node.field("type") ?? node.field("bounds");
  object.typeParameters.push(...bindTypeParameters(node, inner));
  object.value.declare(() => lowerType(type, inner));
  inner.visit(type);
};

export const visitConstant: ItemVisitor = (node, object, inner) => {
  object.value.declare(() => lowerType(node.field("type"), inner));
  for (const role of ["type", "value"]) inner.visit(node.field(role));
};

function typeVisitor(kind: ObjectKind): Visitor {
  return (node, scope) =>
    declareItem(node, kind, scope, (_, type, inner) => {
      const [name, body] = [nameOf(node.field("name") as SyntaxNode), node.field("body")];
      type.typeParameters.push(...bindTypeParameters(node, inner, (_name, index) => positional(index)));
      inner.bind("Self").declare(() => selfOf(type.expression));
      if (isModule(scope)) gatherImpls(type, name, scope);
      if (kind === "class" && body?.type !== "field_declaration_list")
        scope.bind(valueKey(name)).declare(() => type.expression);
      if (kind === "class") addFields(body, inner, true);
      else if (kind === "enum") for (const variant of body?.children ?? []) addVariant(variant, inner);
      else {
        for (const bound of node.field("bounds")?.children ?? []) type.extends.push(() => lowerType(bound, inner));
        inner.visit(node.field("bounds"));
        inner.enter("class").visit(body);
      }
    });
}

/** Any file of the crate may add methods and traits to it. */
function gatherImpls(type: ObjectDraft, name: string, scope: Scope): void {
  const parts = partsOf(type.expression, member(moduleOf("shared"), SHARED.impl(name)));
  type.sharedRegion = regionHere(name, scope);
  type.member(PROTOCOL.rest).declare(() => parts);
  type.member(PROTOCOL.rest).declare(() => member(parts, TARGET));
  type.implements.push(() => member(parts, TRAITS));
}

/** Only a struct's named fields are objects. */
function addFields(body: SyntaxNode | undefined, scope: Scope, areObjects: boolean): void {
  const { owner } = scope;
  for (const [index, type] of body?.fields("type").entries() ?? []) {
    owner.member(String(index)).declare(() => lowerType(type, scope));
    scope.visit(type);
  }
  for (const field of body?.childrenOfType("field_declaration") ?? []) {
    const [name, type] = [field.field("name"), field.field("type")];
    if (!name) continue;
    const slot = owner.member(fieldKey(nameOf(name)));
    const object = areObjects ? scope.declare(nameOf(name), "field", itemSite(field, name), slot) : undefined;
    (object?.value ?? slot).declare(() => lowerType(type, scope));
    scope.enter("block", object).visit(type);
  }
}

function addVariant(node: SyntaxNode, scope: Scope): void {
  const [name, body, { owner }] = [node.field("name"), node.field("body"), scope];
  if (!name) return;
  const variant = scope.declare(name.text, "constant", itemSite(node, name), owner.member(name.text));
  owner.member(valueKey(name.text)).declare(() => variant.expression);
  const inner = scope.enter("block", variant);
  const instance: Expression = instanceOf(owner.expression);
  const types = body?.fields("type") ?? [];
  variant.value.declare(() =>
    types.length > 0
      ? functionOf({ parameters: types.map((type) => lowerType(type, inner)), returns: instance })
      : instance,
  );
  addFields(body, inner, false);
  inner.visit(node.field("value"));
}
