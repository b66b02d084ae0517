// Structs, classes, unions, enums and aliases.
import { instanceOf, type ObjectKind } from "@vital/model";
import { variableKey } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { readDeclarator } from "./declarators.ts";
import { nameOf, qualifiedNameAround, qualify, segmentsOf, tagKey } from "./names.ts";
import { declareAt, enterQualifier, isCpp, isInFunction, variableFor, wholeOf } from "./placement.ts";
import { lowerDeclared, lowerType, lowerTypeName, templateParametersOf } from "./types.ts";

export const classVisitors: Visitors = {
  struct_specifier: visitSpecifier,
  class_specifier: visitSpecifier,
  union_specifier: visitSpecifier,
  enum_specifier: visitSpecifier,
  type_definition: visitTypedef,
  alias_declaration(node, scope): void {
    const [name, type] = [node.field("name"), node.field("type")];
    if (!name) return;
    const alias = scope.declare(name.text, "type", { whole: wholeOf(node), name }, variableFor(name.text, scope));
    alias.typeParameters.push(...templateParametersOf(node));
    alias.value.declare(() => lowerType(type, scope));
    scope.enter("block", alias).visit(type);
  },
  concept_definition(node, scope): void {
    const name = node.field("name");
    if (!name) return;
    const concept = scope.declare(name.text, "type", { whole: wholeOf(node), name }, variableFor(name.text, scope));
    scope.enter("function", concept).visitChildren(node, name);
  },
  friend_declaration: (node, scope) => scope.visit(node.child("function_definition")),
};

export const definesType = (type: SyntaxNode | undefined): boolean => type?.field("body") !== undefined;

/** The name that `typedef struct { … } Name` gives a type that has none, or the same. */
function typedefNameOf(specifier: SyntaxNode): SyntaxNode | undefined {
  const first = specifier.parent?.type === "type_definition" ? specifier.parent.field("declarator") : undefined;
  const isOwn = first?.children.length === 0 && (specifier.field("name") ?? first).text === first.text;
  return isOwn && definesType(specifier) ? first : undefined;
}

function visitSpecifier(node: SyntaxNode, scope: Scope): void {
  const [body, typedefName] = [node.field("body"), typedefNameOf(node)];
  const name = node.field("name") ?? typedefName;
  if (!body) {
    if (node.role === "type") scope.refer("type", () => lowerTypeName(node, scope));
  } else if (name) declareType(node, name, typedefName !== undefined, scope);
  else if (node.type === "enum_specifier") addEnumerators(node, scope, scope);
  // The fields of a nameless struct are taken as its holder's.
  else if (scope.outsideBlocks.kind === "class") addNamelessFields(node, body, scope);
}

function addNamelessFields(node: SyntaxNode, body: SyntaxNode, scope: Scope): void {
  scope.file.objectOfNode.set(node, scope.outsideBlocks.owner);
  scope.visitChildren(body);
}

function declareType(node: SyntaxNode, name: SyntaxNode, isTypedef: boolean, around: Scope): void {
  const { file } = around;
  const kind: ObjectKind = node.type === "enum_specifier" ? "enum" : "class";
  const whole = wholeOf(
    /^(type_definition|(field_)?declaration)$/.test(node.parent?.type ?? "") && node.parent ? node.parent : node,
  );
  const type = declareAt(name, kind, { whole, signatureEnd: node.field("body")?.start }, new Variable(), around);
  file.objectOfNode.set(node, type);
  if (isCpp(file) && kind === "class" && type.parent === file.module) type.sharedRegion ??= { type: type.name };

  const [scope, last] = [enterQualifier(name, around), segmentsOf(name).at(-1)];
  // In C, a tag is global even if it is declared inside a struct.
  const declaringScope = isCpp(file) || isInFunction(scope) ? scope : scope.root;
  const keys = [
    ...(node.field("name") ? [tagKey(nameOf(last))] : []),
    ...(isCpp(file) || isTypedef ? [nameOf(last)] : []),
  ];
  // A specialisation stands in only for a template that has no body.
  for (const key of keys)
    variableFor(key, declaringScope)[last?.type === "template_type" ? "assign" : "declare"](() => type.expression);

  type.typeParameters.push(...templateParametersOf(node));
  const header = scope.enter("block", type);
  addBases(node.child("base_class_clause"), type, header);
  const inner = header.enter("class");
  if (isCpp(file)) inner.qualifiedName = qualify(qualifiedNameAround(scope), nameOf(last));
  if (kind === "enum")
    addEnumerators(node, inner, node.has("class") || node.has("struct") ? undefined : declaringScope);
  else inner.visitChildren(node.field("body"));
}

function addBases(clause: SyntaxNode | undefined, type: ObjectDraft, header: Scope): void {
  for (const base of clause?.children.filter((part) => /identifier$|^template_type$/.test(part.type)) ?? []) {
    type.extends.push(() => lowerType(base, header));
    header.visit(base);
  }
}

/** Those of a plain enum are also in the scope around it. */
function addEnumerators(node: SyntaxNode, scope: Scope, around: Scope | undefined): void {
  for (const enumerator of node.field("body")?.childrenOfType("enumerator") ?? []) {
    const name = enumerator.field("name");
    if (!name) continue;
    const key = variableKey(name.text);
    const constant = scope.declare(name.text, "constant", { whole: enumerator, name }, variableFor(key, scope));
    if (around && around !== scope) variableFor(key, around).declare(() => constant.expression);
    if (around !== scope) constant.value.declare(() => instanceOf(scope.owner.expression));
    scope.enter("block", constant).visit(enumerator.field("value"));
  }
}

function visitTypedef(node: SyntaxNode, scope: Scope): void {
  const type = node.field("type");
  if (definesType(type)) scope.visit(type);
  for (const written of node.fields("declarator")) {
    const declarator = readDeclarator(written);
    const { name } = declarator;
    if (!name || (type && name === typedefNameOf(type))) continue;
    // `typedef struct list list` only forward-declares the struct, which may be defined in this file too.
    const isForwardDeclaration = isCpp(scope.file) && type?.field("name")?.text === name.text;
    const site = { whole: definesType(type) ? written : node, name, signatureEnd: written.end - 1 };
    const alias = scope.declare(
      name.text,
      "type",
      site,
      isForwardDeclaration ? new Variable() : variableFor(name.text, scope),
    );
    alias.value.declare(() => lowerDeclared(type, declarator, scope));
    const inner = scope.enter("block", alias);
    if (!definesType(type)) inner.visit(type);
    inner.visit(declarator.signature?.field("parameters"));
  }
}
