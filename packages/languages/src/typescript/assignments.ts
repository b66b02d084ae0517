// Assignments, which in JavaScript also declare: CommonJS exports, prototype methods and fields.
import { type Expression, instanceOf, PROTOCOL, record } from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import { entriesOf, type ObjectDraft } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { type Lazy, Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { ownExports } from "./common-js.ts";
import { define } from "./definitions.ts";
import { documentedOr } from "./doc-comments.ts";
import { functionIn } from "./functions.ts";
import { MAIN_EXPORT } from "./modules.ts";
import { isFunction, loadedSpecifier, namesOfPath } from "./nodes.ts";
import { isEitherSide, lowerProperty, lowerValue, propertyName } from "./values.ts";

export const assignmentVisitors: Visitors = {
  assignment_expression: visitAssignment,
  augmented_assignment_expression: (node, scope) =>
    isEitherSide(node) ? visitAssignment(node, scope) : scope.visitChildren(node),
};

function visitAssignment(node: SyntaxNode, scope: Scope): void {
  const [left, right] = [node.field("left"), node.field("right")];
  if (!left || !right) return scope.visitChildren(node);
  scope.file.narrowings.forget(left, node.end);
  const [root, ...path] = namesOfPath(left);
  if (root === undefined) return scope.visitChildren(node);
  const [name, deeper, deepest] = path;
  const written: Lazy = () => lowerValue(right, scope);
  // A function stays the object that it is, whatever type its comment gives it.
  const value = isFunction(right) ? written : documentedOr(node, scope, written);
  const holder = name && scope.kind === "module" ? scope.objectNamed(root) : undefined;

  if (root === "module" && name === "exports" && !deepest) {
    return deeper ? exportNamed(deeper, node, right, scope) : exportWhole(node, right, scope);
  }
  if (root === "exports" && name && !deeper) return exportNamed(name, node, right, scope);
  if (holder && name && !deepest) {
    const receiver = addMember(holder, name, deeper, value);
    const ownName = deeper ?? name;
    if (functionIn(right, ownName)) {
      return define(ownName, node, right, scope.enter("module", holder), { this: receiver }, "method");
    }
  } else if (root === "this" && name && !deeper) {
    if (assignField(name, node, value, scope)) return;
  } else if (!name) (scope.objectNamed(root)?.value ?? scope.find(root))?.assign(value);
  scope.visitChildren(node);
}

/** Adds `holder.name` or `holder.name.deeper`, and gives what `this` is in it. */
function addMember(holder: ObjectDraft, name: string, deeper: string | undefined, value: Lazy): Lazy {
  if (name === "prototype") {
    holder.member(deeper ?? PROTOCOL.rest).assign(value);
    return () => instanceOf(holder.expression);
  }
  if (holder.kind === "constant") addToValue(holder);
  if (!deeper) {
    holder.member(name).assign(value);
    return () => holder.expression;
  }
  const group = holder.member(name);
  const members = membersOf(group);
  if (members.size === 0) group.assign(() => record(entriesOf(members)));
  const variable = members.get(deeper) ?? new Variable();
  members.set(deeper, variable);
  variable.assign(value);
  return () => group.value;
}

const membersOf = cachedPer((_: Variable) => new Map<string, Variable>());

/** What is added to a constant goes with its value when that is passed on, as a schema's methods do. */
const addToValue = cachedPer((holder: ObjectDraft): void =>
  holder.value.assign((): Expression => record(entriesOf(holder.members))),
);

/** `module.exports = …` and `export = …`. */
export function exportWhole(statement: SyntaxNode, value: SyntaxNode, scope: Scope): void {
  const { file } = scope;
  for (const name of [MAIN_EXPORT, "default"]) file.exported(name).declare(() => lowerValue(value, scope));
  const specifier = loadedSpecifier(value);
  if (specifier) file.wildcards.push(specifier);
  for (const property of value.type === "object" ? value.children : []) {
    const [name, spread] = [propertyName(property), loadedSpecifier(property.first)];
    if (name) file.exported(name).assign(() => lowerProperty(property, scope));
    else if (spread) file.wildcards.push(spread);
  }
  const ownName = (functionIn(value, "default") ?? value).field("name");
  define(ownName?.text ?? "default", statement, value, scope);
}

function exportNamed(name: string, statement: SyntaxNode, value: SyntaxNode, scope: Scope): void {
  const { file } = scope;
  file.exported(name).assign(() => lowerValue(value, scope));
  // A default import of such a module is all that it exports.
  if (!file.exports.has("default")) file.exported("default").assign(() => record(entriesOf(file.exports)));
  define(name, statement, value, scope, { this: ownExports(file) });
}

/**
 * `this.NAME = …`, in a class or a constructor function. Says whether it walked the value, which it does for a function
 * that a constructor makes a method.
 */
function assignField(name: string, node: SyntaxNode, value: Lazy, scope: Scope): boolean {
  const outer = scope.enclosingClass;
  const field = outer?.objectNamed(name);
  if (field) {
    if (field.kind === "field") field.value.assign(value);
    return false;
  }
  const type = outer?.owner ?? (scope.owner.kind === "function" ? scope.owner : undefined);
  type?.member(name).assign(value);
  const isConstructor = outer ? scope.owner.kind === "constructor" : type !== undefined;
  const right = node.field("right");
  if (!type || !right || !isConstructor || !functionIn(right, name) || isDeclaredLater(name, node)) return false;
  scope.visit(node.field("left"));
  define(name, node, right, scope.enterHeaderOf(type), { this: () => instanceOf(type.expression) }, "method");
  return true;
}

function isDeclaredLater(name: string, { parent }: SyntaxNode): boolean {
  if (parent?.type !== "class_body") return parent !== undefined && isDeclaredLater(name, parent);
  return parent.children.some((other) => (other.field("name") ?? other.field("property"))?.text === name);
}
