import { PROTOCOL, shortName } from "@vital/model";
import type { Scope, Visitors } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { askingFor } from "./modules.ts";
import { declareNamed, inPackage, methodsOf } from "./package.ts";
import { bindTypeParameters, lowerType, membersIn, positional, typeOfMember } from "./types.ts";

export const typeDeclarationVisitors: Visitors = { type_spec: visitType, type_alias: visitType };

/** A lone spec owns its keyword, and the comment above that. */
export const statementOf = (spec: SyntaxNode): SyntaxNode =>
  spec.parent?.children.length === 1 && spec.parent.type.endsWith("declaration") ? spec.parent : spec;

function visitType(node: SyntaxNode, scope: Scope): void {
  const [name, type] = [node.field("name"), node.field("type")];
  if (!name || !type) return;
  const isAlias = node.type === "type_alias";
  const kind = isAlias
    ? "type"
    : type.type === "struct_type"
      ? "class"
      : type.type === "interface_type"
        ? "interface"
        : "type";
  const object = declareNamed(kind, { whole: statementOf(node), name, signatureEnd: type.start }, scope);
  const inner = scope.enter("block", object);
  object.typeParameters.push(...bindTypeParameters(node, inner, positional));
  if (kind === "type") inner.visit(type);
  else for (const part of membersIn(type)) visitMember(part, inner);
  if (isAlias) return object.value.declare(() => lowerType(type, inner));

  const hasMethods = scope.kind === "module" && kind !== "interface";
  if (hasMethods) object.sharedType = name.text;
  if (type.type === "function_type") object.member(PROTOCOL.call).declare(() => lowerType(type, inner));
  // A defined type has its own methods, and the fields and elements of what it is defined as.
  for (const methods of hasMethods ? inPackage(methodsOf(name.text), scope.file) : []) {
    object.member(PROTOCOL.rest).declare(() => methods);
  }
  if (kind === "type") object.member(PROTOCOL.rest).declare(() => lowerType(type, inner));
}

function visitMember(node: SyntaxNode, scope: Scope): void {
  const { owner, file } = scope;
  const names = node.fields("name");
  const isMethod = node.type === "method_elem";
  for (const name of names) {
    const site = { whole: node, name, signatureEnd: isMethod ? node.end - 1 : undefined };
    const object = scope.declare(name.text, isMethod ? "method" : "field", site, owner.member(name.text));
    object.value.declare(() => typeOfMember(node, scope));
    scope.enter("block", object).visitChildren(node);
    if (isMethod && owner.parent === file.module) file.shared(askingFor(name.text)).declare(() => owner.expression);
  }
  if (names.length > 0) return;
  scope.visitChildren(node);
  // A union of types constrains, and embeds nothing.
  if (node.type === "type_elem" && (node.children.length > 1 || node.first?.type === "negated_type")) return;
  owner.extends.push(() => typeOfMember(node, scope));
  const embedded = node.field("type")?.text.split("[")[0];
  if (embedded) owner.member(shortName(embedded)).declare(() => typeOfMember(node, scope));
}
