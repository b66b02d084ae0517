// Classes, modules, methods and constants.

import { external, firstOf, functionOf, instanceOf, UNKNOWN, UNSEEN } from "@vital/model";
import type { Site } from "../facts/file-draft.ts";
import { bindParameters } from "../facts/functions.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { isConstant, isInClassBody, lowerConstant, pathOf, SELF } from "./constants.ts";
import { FRAMEWORKS } from "./frameworks/all.ts";
import { RESULT, writtenTypes } from "./frameworks/signatures.ts";
import { singletonKey, UNDECLARED } from "./keys.ts";
import { parametersOf, visitVariableAssignment } from "./locals.ts";
import { addAlias, isDeclaringCall, symbolOf } from "./macros.ts";
import {
  DEFINES,
  declareConstant,
  declareMember,
  declareTopLevel,
  defines,
  finishClassBody,
  keysOf,
  lacks,
  localMethodKey,
  MODULE,
  memberIn,
  qualifiedNameOf,
  testsAround,
} from "./members.ts";
import { CLASS_METHODS, extendWith } from "./mixins.ts";
import { namespaces } from "./namespaces.ts";
import { shareIfPatch } from "./patches.ts";
import { lowerValue, METHOD } from "./values.ts";

const MAKES_CLASS = /^(?:::)?(?:(?:Class|Struct|Module)\.new|Data\.define)\b/;

export const definitionVisitors: Visitors = {
  root(node, scope): void {
    for (const { onFile } of FRAMEWORKS) onFile?.(scope);
    scope.visitChildren(node);
  },
  assignment: visitAssignment,
  operator_assignment: visitAssignment,
  class: visitClass,
  module: visitClass,
  singleton_class(node, scope): void {
    const inner = scope.enter("block");
    inner.bind(DEFINES.singletons);
    if (node.field("value")?.type !== "self") inner.bind(SELF.unknown);
    inner.visit(node.field("body"));
  },
  method: visitMethod,
  singleton_method: visitMethod,
  alias: (node, scope) => addAlias(symbolOf(node.field("name")), symbolOf(node.field("alias")), scope),
};

function siteOf(node: SyntaxNode, name: SyntaxNode): Site {
  const whole = node.parent?.type === "argument_list" && node.parent.parent ? node.parent.parent : node;
  return { whole, name, signatureEnd: (node.field("parameters") ?? name).end - 1 };
}

/** A module that has no methods, and only wraps other modules or classes, is a namespace and so no object. */
function isNamespace({ type, last }: SyntaxNode): boolean {
  const has = (test: (node: SyntaxNode) => boolean): boolean => last?.children.some(test) ?? false;
  const hasMethods = (node: SyntaxNode): boolean =>
    !/^(class|module|assignment)$/.test(node.type) &&
    (/^(method|singleton_\w+)$/.test(node.type) || isDeclaringCall(node) || node.children.some(hasMethods));
  const isWrapped = (node: SyntaxNode): boolean => /^(class|module)$/.test(node.type);
  const isConcern = has((node) => node.field("name")?.text === CLASS_METHODS);
  return type === "module" && has(isWrapped) && !isConcern && !has(hasMethods);
}

function visitClass(node: SyntaxNode, scope: Scope): void {
  const [written, path] = [node.field("name"), pathOf(node.field("name"))];
  if (!written || !path) return scope.visit(node.field("body"));
  if (!isNamespace(node))
    return declareClass(path, siteOf(node, written), node.field("superclass")?.first, node.field("body"), scope);
  const inner = scope.enter("block");
  inner.qualifiedName = qualifiedNameOf(path, scope);
  inner.visit(node.field("body"));
}

function declareClass(
  path: string[],
  site: Site,
  base: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
  scope: Scope,
): void {
  const qualifiedName = qualifiedNameOf(path, scope);
  const type = declareConstant(qualifiedName, "class", site, scope);
  const bases = namespaces.addPart(type, qualifiedName, scope.file);
  const inner = scope.enter("class", type);
  inner.qualifiedName = qualifiedName;
  inner.bind(SELF.class);
  if (site.whole.type === "module") inner.bind(MODULE);
  type.member(UNDECLARED).declare(() => UNSEEN);
  inner.visit(body);
  finishClassBody(inner);
  // The last module to be mixed in is asked first, and the base last.
  for (const mixin of inner.opened) bases.declare(mixin);
  if (base)
    bases.declare(() => (isConstant(base) ? instanceOf(lowerConstant(base, scope, qualifiedName)) : external("")));
  if (!isConstant(base)) scope.enter("block", type).visit(base);
  if (path.at(-1) === CLASS_METHODS && scope.enclosingClass) passToIncluders(type, scope);
}

/** By convention, a class that includes a module is extended with the module's `ClassMethods`. */
function passToIncluders(classMethods: ObjectDraft, scope: Scope): void {
  extendWith(() => instanceOf(classMethods.expression), scope);
  // Only the nearest ancestor's extensions are searched, and a class may include many such modules.
  for (const [name, method] of classMethods.members) {
    const key = singletonKey(name);
    if (/^[\p{L}_][^.]*$/u.test(name) && lacks(key, scope)) memberIn(scope, key).assign(() => method.value);
  }
}

function visitAssignment(node: SyntaxNode, scope: Scope): void {
  const [name, value] = [node.field("left"), node.field("right")];
  const path = pathOf(name);
  if (!name || !path) return visitVariableAssignment(node, scope);
  const site = { whole: node, name };
  if (value?.type === "call" && MAKES_CLASS.test(value.text.slice(0, 20))) {
    const base = value.text.includes("Class.new") ? value.field("arguments")?.first : undefined;
    return declareClass(path, site, base, value.field("block")?.field("body"), scope);
  }
  const constant = declareConstant(qualifiedNameOf(path, scope), "constant", site, scope);
  constant.value.declare(() => lowerValue(value, scope));
  scope.enter("block", constant).visit(value);
}

function visitMethod(node: SyntaxNode, scope: Scope): void {
  const [name, object, body] = [node.field("name"), node.field("object"), node.field("body")];
  if (!name) return;
  const isSingleton = object !== undefined || defines("singletons", scope);
  const keys = keysOf(name.text, scope, isSingleton);
  const method = declareMethod(node, name, keys, scope);
  shareIfPatch(name.text, node, scope);
  if (!object)
    testsAround(scope)[0]
      ?.bind(localMethodKey(name.text))
      .declare(() => method.expression);
  if (!isSingleton) for (const { onMethod } of FRAMEWORKS) onMethod?.(name.text, method, scope);
  const [inner, returns] = [scope.enter("function", method), new Variable()];
  inner.bind(isMember(node, scope) || !object ? SELF[isSingleton ? "class" : "instance"] : SELF.unknown);
  inner.bind(METHOD).declare(() => external(keys[0] ?? ""));
  inner.returns = returns;
  const signature = bindParameters(parametersOf(node.field("parameters"), inner));
  const written = writtenTypes(siteOf(node, name).whole, scope);
  for (const [parameter, type] of written) inner.variables.get(parameter)?.assign(type);
  inner.visit(body);
  returns.assign(() => firstOf([lowerValue(body, inner), written.get(RESULT)?.() ?? UNKNOWN]));
  method.value.declare(() => functionOf({ ...signature(), returns: returns.value }));
}

/** Not so `def helper.call`, nor a method in a block, such as that of `Class.new`. */
function isMember(node: SyntaxNode, scope: Scope): boolean {
  const object = node.field("object");
  const isOfClass =
    !object || object.type === "self" || object.text === scope.enclosingClass?.owner.name.split(".").at(-1);
  return isOfClass && isInClassBody(scope);
}

function declareMethod(node: SyntaxNode, name: SyntaxNode, keys: string[], scope: Scope): ObjectDraft {
  const site = siteOf(node, name);
  if (!scope.enclosingClass && !node.field("object")) return declareTopLevel(name.text, site, scope);
  const kind = name.text === "initialize" ? "constructor" : "method";
  return declareMember(name.text, kind, isMember(node, scope) ? keys : [], site, scope);
}
