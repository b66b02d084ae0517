// Assignments, which in JavaScript also declare: CommonJS exports, prototype methods and fields.
import { instanceOf, record } from "@vital/model";
import { entriesOf } from "../facts/object-draft.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { visitClass } from "./classes.ts";
import { type Receiver, visitFunction } from "./functions.ts";
import { MAIN_EXPORT } from "./modules.ts";
import { isFunction, loadedSpecifier, siteOf, withoutCasts } from "./nodes.ts";
import { isEitherSide, lowerProperty, lowerValue, propertyName } from "./values.ts";

const NAMED_EXPORT = /^(?:module\.)?exports\.([\p{L}\p{N}_$]+)$/u;
const MEMBER = /^([\p{L}\p{N}_$]+)(\.prototype)?\.([\p{L}\p{N}_$]+)$/u;

export const assignmentVisitors: Visitors = {
  assignment_expression: visitAssignment,
  augmented_assignment_expression: (node, scope) =>
    isEitherSide(node) ? visitAssignment(node, scope) : scope.visitChildren(node),
};

function visitAssignment(node: SyntaxNode, scope: Scope): void {
  const [left, right] = [node.field("left"), node.field("right")];
  if (!left || !right) return scope.visitChildren(node);
  scope.file.narrowings.forget(left, node.end);
  const target = left.text;
  const exported = NAMED_EXPORT.exec(target)?.[1];
  const [, holder, prototype, name] = MEMBER.exec(target) ?? [];
  const holderObject = holder && scope.kind === "module" ? scope.objectNamed(holder) : undefined;

  if (target === "module.exports") return exportWhole(node, right, scope);
  if (exported) return exportNamed(exported, node, right, scope);
  if (holderObject && name) {
    const receiver = { this: () => (prototype ? instanceOf(holderObject.expression) : holderObject.expression) };
    holderObject.member(name).assign(() => lowerValue(right, scope));
    if (isFunction(withoutCasts(right)))
      return define(name, node, right, scope.enter("module", holderObject), receiver);
  } else if (holder === "this" && name) fieldNamed(name, scope)?.assign(() => lowerValue(right, scope));
  else if (left.type === "identifier") {
    (scope.objectNamed(target)?.value ?? scope.find(target))?.assign(() => lowerValue(right, scope));
  }
  scope.visitChildren(node);
}

/** Walks a value, as an object of this name if it is a function or a class. */
export function define(
  name: string,
  statement: SyntaxNode,
  value: SyntaxNode,
  scope: Scope,
  receiver?: Receiver,
): void {
  const definition = withoutCasts(value);
  if (!definition || !(isFunction(definition) || definition.type === "class")) return scope.visit(value);
  const kind = definition.type === "class" ? "class" : receiver ? "method" : "function";
  const site = siteOf(statement, statement.field("left") ?? definition.field("name") ?? definition, definition);
  const object = scope.declare(name, kind, site, new Variable());
  if (kind === "class") visitClass(definition, scope, object);
  else visitFunction(definition, scope, object, receiver);
}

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
  define(value.field("name")?.text ?? "default", statement, value, scope);
}

function exportNamed(name: string, statement: SyntaxNode, value: SyntaxNode, scope: Scope): void {
  const { file } = scope;
  file.exported(name).assign(() => lowerValue(value, scope));
  // A default import of such a module is all that it exports.
  if (!file.exports.has("default")) file.exported("default").assign(() => record(entriesOf(file.exports)));
  define(name, statement, value, scope);
}

/** The field that `this.NAME = …` sets: of the enclosing class, or of a constructor function. */
function fieldNamed(name: string, scope: Scope): Variable | undefined {
  const outer = scope.enclosingClass;
  const field = outer?.objectNamed(name);
  if (field) return field.kind === "field" ? field.value : undefined;
  const type = outer?.owner ?? (scope.owner.kind === "function" ? scope.owner : undefined);
  return type?.member(name);
}
