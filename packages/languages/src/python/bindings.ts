import { type Expression, elementOf, member, resultOf, union } from "@vital/model";

import type { Scope, Visitors } from "../facts/scope.ts";
import { type Lazy, unknown, type Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { typeTestsOf } from "./conditions.ts";
import { shareOuterNames, variableNamed } from "./outer-names.ts";
import { isTypeAlias, lowerType } from "./types.ts";
import { lowerComprehension, lowerValue } from "./values.ts";

const OWN_CLASS: ReadonlySet<string> = new Set(["self", "cls", "type(self)", "self.__class__"]);

export const bindingVisitors: Visitors = {
  assignment: visitAssignment,
  for_statement: visitLoop,
  for_in_clause: visitLoop,
  list_comprehension: visitComprehension,
  set_comprehension: visitComprehension,
  dictionary_comprehension: visitComprehension,
  generator_expression: visitComprehension,
  named_expression(node, scope): void {
    bindTarget(node.field("name"), () => lowerValue(node, scope), scope.outsideBlocks);
    scope.visit(node.field("value"));
  },
  as_pattern(node, scope): void {
    const target = node.field("alias") ?? node.children[1];
    bindTarget(target?.first ?? target, () => lowerAliased(node, scope), scope);
    scope.visit(node.first);
  },
  case_pattern: visitCasePattern,
  keyword_pattern(node, scope): void {
    const [name, type] = [node.first, node.parent?.parent?.first];
    if (name) scope.use(name, () => member(lowerType(type, scope), name.text), false);
    visitCasePattern(node, scope, name);
  },
  splat_pattern: (node, scope) => bindTarget(node.first, unknown, scope),
  global_statement: shareOuterNames,
  nonlocal_statement: shareOuterNames,
};

function visitAssignment(node: SyntaxNode, scope: Scope): void {
  const [left, type, right] = [node.field("left"), node.field("type"), node.field("right")];
  const isAlias = scope.kind === "module" && isTypeAlias(type, right);
  const whole: Lazy = () => (isAlias ? lowerType(right, scope) : lowerValue(right, scope));
  const statement = statementOf(node);
  const makesObjects = scope.kind === "module" || scope.kind === "class";
  let inner = scope;

  for (const { target, value } of destructure(left, whole)) {
    scope.file.narrowings.forget(target, node.end);
    let variable: Variable | undefined;
    if (target.type === "identifier" && makesObjects) {
      const kind = scope.kind === "class" ? "field" : "constant";
      const earlier = scope.objectNamed(target.text);
      // A name that was imported, as in `except ImportError: json = None`, still means the import.
      const isImported = !earlier && scope.kind === "module" && scope.variables.has(target.text);
      const object =
        earlier ?? (isImported ? undefined : scope.declare(target.text, kind, { whole: statement, name: target }));
      if (object && !earlier && inner === scope) inner = scope.enter("block", object);
      variable = object?.kind === kind ? object.value : undefined;
    } else variable = variableAt(target, scope);
    if (type && !isAlias) variable?.declare(() => lowerType(type, scope));
    else variable?.assign(value);
  }
  inner.visit(type);
  (right?.type === "assignment" ? scope : inner).visit(right);
}

const statementOf = (node: SyntaxNode): SyntaxNode =>
  node.parent?.type === "assignment" ? statementOf(node.parent) : node;

/** Each target in a pattern, with its part of the value. */
function destructure(node: SyntaxNode | undefined, value: Lazy): { target: SyntaxNode; value: Lazy }[] {
  if (!node) return [];
  if (node.type.includes("splat")) return destructure(node.first, value);
  const isGroup = node.type.includes("pattern") || node.type === "tuple" || node.type === "list";
  if (!isGroup) return [{ target: node, value }];
  const splat = node.children.findIndex(({ type }) => type.includes("splat"));
  return node.children.flatMap((part, index) => {
    if (splat < 0 || index < splat) return destructure(part, () => member(value(), String(index)));
    return destructure(part, index === splat ? value : () => elementOf(value()));
  });
}

/** The variable that assigning to a target sets, if it is a name or an attribute of the class around it. */
function variableAt(target: SyntaxNode, scope: Scope): Variable | undefined {
  if (target.type === "identifier") return variableNamed(target, scope);
  scope.visit(target);
  const [name, owner, type] = [target.field("attribute")?.text, target.field("object")?.text, scope.enclosingClass];
  if (!name || !owner || !type || !(OWN_CLASS.has(owner) || owner === type.owner.name)) return undefined;
  const field = type.objectNamed(name);
  return field?.kind === "field" ? field.value : type.bind(name);
}

function bindTarget(node: SyntaxNode | undefined, value: Lazy, scope: Scope): void {
  for (const part of destructure(node, value)) {
    scope.file.narrowings.forget(part.target, part.target.end);
    variableAt(part.target, scope)?.assign(part.value);
  }
}

function visitLoop(node: SyntaxNode, scope: Scope): void {
  const left = node.field("left");
  bindTarget(left, () => elementOf(lowerValue(node.field("right"), scope)), scope);
  scope.visitChildren(node, left);
}

function visitComprehension(node: SyntaxNode, scope: Scope): void {
  const inner = scope.enter("block");
  const body = node.field("body");
  for (const clause of node.children) {
    if (clause.type === "if_clause" && body) scope.file.narrowings.add(typeTestsOf(clause.first, true, inner), body);
  }
  scope.file.lambdas.set(node, () => lowerComprehension(node, inner));
  inner.visitChildren(node);
}

/** What `as` binds: a caught exception, or what a context manager gives on entry. */
function lowerAliased(node: SyntaxNode, scope: Scope): Expression {
  if (node.parent?.type === "except_clause") return lowerType(node.first, scope);
  if (node.parent?.type === "case_pattern") return lowerType(node.first?.first?.first, scope);
  const manager = lowerValue(node.first, scope);
  return union(["__enter__", "__aenter__"].map((method) => resultOf(member(manager, method))));
}

/** In a `case`, a bare name captures, and a dotted one is looked up. */
function visitCasePattern(node: SyntaxNode, scope: Scope, keyword?: SyntaxNode): void {
  for (const child of node.children) {
    if (child.type === "dotted_name" && child.children.length === 1) scope.bind(child.text);
    else if (child !== keyword) scope.visit(child);
  }
}
