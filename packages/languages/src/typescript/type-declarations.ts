import { record } from "@vital/model";
import { entriesOf } from "../facts/object-draft.ts";
import { named, type Scope, type Visitors, visitBlock } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { visitMembers } from "./classes.ts";
import { siteOf } from "./nodes.ts";
import { bindTypeParameters, lowerType } from "./types.ts";

export const typeDeclarationVisitors: Visitors = {
  interface_declaration: named(visitInterface),
  type_alias_declaration: named(visitAlias),
  internal_module: visitNamespace,
  module: visitNamespace,
  enum_declaration: named((node, name, scope) => {
    scope.enter("block", scope.declare(name.text, "enum", siteOf(node, name))).visit(node.field("body"));
  }),
  // These bind a type's name for the rest of the type that they are in.
  conditional_type: visitBlock,
  index_signature: (node, scope) => scope.enter("block").visitChildren(node, node.field("name")),
  infer_type: bindFirstName,
  mapped_type_clause: bindFirstName,
};

function bindFirstName(node: SyntaxNode, scope: Scope): void {
  if (node.first) scope.bind(node.first.text);
  scope.visitChildren(node, node.first);
}

function visitInterface(node: SyntaxNode, name: SyntaxNode, scope: Scope): void {
  const object = scope.declare(name.text, "interface", siteOf(node, name));
  const header = scope.enter("block", object);
  object.typeParameters.push(...bindTypeParameters(node, header));
  const bases = node.child("extends_type_clause");
  for (const base of bases?.children ?? []) object.extends.push(() => lowerType(base, header));
  header.visit(bases);
  visitMembers(node.field("body"), header);
}

function visitAlias(node: SyntaxNode, name: SyntaxNode, scope: Scope): void {
  const type = node.field("value");
  const object = scope.declare(name.text, "type", { ...siteOf(node, name), signatureEnd: type?.start });
  const header = scope.enter("block", object);
  object.typeParameters.push(...bindTypeParameters(node, header));
  object.value.declare(() => lowerType(type, header));
  visitAliased(type, header);
}

/** The members of `{ … }` and of `Base & { … }` are the alias's own. */
function visitAliased(type: SyntaxNode | undefined, scope: Scope): void {
  if (type?.type === "object_type") visitMembers(type, scope);
  else if (type?.type === "intersection_type") for (const part of type.children) visitAliased(part, scope);
  else scope.visit(type);
}

/** A namespace is not an object, and no part of its members' names. */
function visitNamespace(node: SyntaxNode, scope: Scope): void {
  const inner = scope.enter("module");
  inner.visitChildren(node.field("body"));
  const name = node.field("name");
  if (!name || name.type === "string") return;
  const [outermost = "", ...nested] = name.text.split(".");
  scope
    .bind(outermost)
    .declare(() => nested.reduceRight((value, part) => record([[part, value]]), record(entriesOf(inner.variables))));
}
