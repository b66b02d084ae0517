import { compareText, type ObjectKind, PROTOCOL, shortName, union } from "@vital/model";
import type { FileDraft } from "../facts/file-draft.ts";
import { positional } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { interfaceKey } from "./modules.ts";
import { declareNamed, inPackage, methodsIn, methodsOf } from "./package.ts";
import { bindTypeParameters, lowerType, membersIn, typeOfMember } from "./types.ts";

const KINDS: Readonly<Record<string, ObjectKind>> = { struct_type: "class", interface_type: "interface" };

export const typeDeclarationVisitors: Visitors = { type_spec: visitType, type_alias: visitType };

/** A lone spec owns its keyword, and the comment above that. */
export const statementOf = (spec: SyntaxNode): SyntaxNode =>
  spec.parent?.children.length === 1 && spec.parent.type.endsWith("declaration") ? spec.parent : spec;

function visitType(node: SyntaxNode, scope: Scope): void {
  const [name, type] = [node.field("name"), node.field("type")];
  if (!name || !type) return;
  const isAlias = node.type === "type_alias";
  const kind = (!isAlias && KINDS[type.type]) || "type";
  const object = declareNamed(kind, { whole: statementOf(node), name, signatureEnd: type.start }, scope);
  const inner = scope.enter("block", object);
  object.typeParameters.push(...bindTypeParameters(node, inner, positional));
  if (kind === "type") inner.visit(type);
  else for (const part of membersIn(type)) visitMember(part, inner);
  if (isAlias) return object.value.declare(() => lowerType(type, inner));

  if (scope.kind === "module" && kind === "interface") shareInterface(object, scope.file);
  else if (scope.kind === "module") gatherMethods(object, scope.file);
  if (type.type === "function_type") object.member(PROTOCOL.call).declare(() => lowerType(type, inner));
  // After its own methods, a defined type has the fields and elements of what it is defined as.
  if (kind === "type") object.member(PROTOCOL.rest).declare(() => lowerType(type, inner));
}

function gatherMethods(type: ObjectDraft, file: FileDraft): void {
  type.sharedRegion = { type: type.name };
  type.joinedBy = union(inPackage(methodsOf(type.name), file));
  for (const methods of methodsIn(type.name, file)) type.member(PROTOCOL.rest).declare(() => methods);
}

/** Under its longest method's name, which is likely the rarest. */
function shareInterface({ members, expression }: ObjectDraft, file: FileDraft): void {
  const [method] = [...members.keys()].sort((a, b) => b.length - a.length || compareText(a, b));
  if (method) file.shared(interfaceKey(method)).declare(() => expression);
}

function visitMember(node: SyntaxNode, scope: Scope): void {
  const { owner } = scope;
  const names = node.fields("name");
  const isMethod = node.type === "method_elem";
  for (const name of names) {
    const site = { whole: node, name, signatureEnd: isMethod ? node.end - 1 : undefined };
    const object = scope.declare(name.text, isMethod ? "method" : "field", site, owner.member(name.text));
    object.value.declare(() => typeOfMember(node, scope));
    scope.enter("block", object).visitChildren(node);
  }
  if (names.length > 0) return;
  scope.visitChildren(node);
  // A union of types constrains, and embeds nothing.
  if (node.type === "type_elem" && (node.children.length > 1 || node.first?.type === "negated_type")) return;
  owner.extends.push(() => typeOfMember(node, scope));
  const embedded = node.field("type")?.text.split("[")[0];
  if (embedded) owner.member(shortName(embedded)).declare(() => typeOfMember(node, scope));
}
