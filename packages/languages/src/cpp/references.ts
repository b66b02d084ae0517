import { type Expression, member, UNKNOWN } from "@vital/model";
import { variableKey } from "../facts/names.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { referenceVisitor } from "../facts/scope.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { isLocalVariable, nameOf, segmentsOf, typeKey } from "./names.ts";
import { lowerPath, lowerType, lowerTypeName } from "./types.ts";
import { isCast, lowerCallee, lowerThis, lowerValue, nameOfCallee } from "./values.ts";

const refer = referenceVisitor("value", lowerValue);

export const isWritten: WriteTest = writeTest({
  assignments: "assignment_expression",
  steps: "update_expression",
  patterns: "parenthesized_expression",
});

export const referenceVisitors: Visitors = {
  identifier: refer,
  field_expression: referenceVisitor("value", lowerValue, "argument"),
  qualified_identifier(node, scope): void {
    if (/type/.test(segmentsOf(node).at(-1)?.type ?? "")) return referToType(node, scope);
    refer(node, scope);
    visitPath(node, scope);
  },
  type_identifier: referToType,
  template_type: referToType,
  template_function: (node, scope) => scope.visit(node.field("arguments")),
  parameter_declaration: (node, scope) => scope.visit(node.field("type")),
  call_expression: visitCall,
  new_expression: visitConstruction,
  compound_literal_expression: (node, scope) =>
    node.first?.type === "type_descriptor" ? scope.visitChildren(node) : visitConstruction(node, scope),
  field_designator(node, scope): void {
    scope.use(node, () => lowerDesignated(node, scope), true);
  },
  field_initializer(node, scope): void {
    const name = nameOf(segmentsOf(node.first).at(-1));
    scope.use(node.first ?? node, () => member(lowerThis(scope), variableKey(name)), true);
    // It may name a base. A field's name is no type's, and the class's own is another constructor.
    const isBase = /^\p{Lu}/u.test(name) && !scope.owner.name.endsWith(`.${name}`);
    if (node.first && isBase)
      scope.call({ start: node.start, text: name }, true, () => lowerPath(segmentsOf(node.first), typeKey, scope));
    scope.visit(node.last);
  },
};

/** The field that `.name` sets in a list such as `{ .origin.x = 1 }`. */
function lowerDesignated(designator: SyntaxNode, scope: Scope): Expression {
  const pair = designator.parent;
  const path = pair?.childrenOfType("field_designator").filter(({ start }) => start <= designator.start) ?? [];
  return path.reduce(
    (holder, { first }) => member(holder, variableKey(nameOf(first))),
    initialised(pair?.parent, scope),
  );
}

/** What a list of initialisers makes. An array is taken for its element, as a pointer is. */
function initialised(list: SyntaxNode | undefined, scope: Scope): Expression {
  const holder = list?.parent;
  if (holder?.type === "initializer_list") return initialised(holder, scope);
  if (holder?.type === "compound_literal_expression") return lowerValue(holder, scope);
  if (holder?.type === "init_declarator") return lowerType(holder.parent?.field("type"), scope);
  const designator = holder?.childrenOfType("field_designator").at(-1);
  if (designator) return lowerDesignated(designator, scope);
  return holder?.type === "initializer_pair" ? initialised(holder.parent, scope) : UNKNOWN;
}

function referToType(node: SyntaxNode, scope: Scope): void {
  scope.refer("type", () => lowerTypeName(node, scope));
  visitPath(node, scope);
}

/** In `Table<Key>::open`, both types are used too. */
export function visitPath(node: SyntaxNode | undefined, scope: Scope): void {
  const segments = segmentsOf(node);
  if (segments.length > 1) scope.refer("type", () => lowerPath(segments.slice(0, -1), typeKey, scope));
  for (const segment of segments) if (segment?.type.startsWith("template_")) scope.visit(segment.field("arguments"));
}

function visitCall(node: SyntaxNode, scope: Scope): void {
  const [callee, name, values] = [node.first, nameOfCallee(node), node.field("arguments")];
  if (!name || isCast(node)) return scope.visitChildren(node);
  const isCallback = callee === name && isLocalVariable(name.text, scope);
  const lowerValues = (): Expression[] => values?.children.map((value) => lowerValue(value, scope)) ?? [];
  const path = callee?.type === "field_expression" ? callee.last : callee;
  // A qualified call is never virtual.
  const details = { values: lowerValues, isSuper: segmentsOf(path).length > 1 };
  scope.call({ start: name.start, text: nameOf(name) }, !isCallback, () => lowerCallee(node, scope), details);
  const made = /^make_(unique|shared)$/.test(nameOf(name)) ? name.field("arguments")?.first?.field("type") : undefined;
  if (made) callConstructor(made, scope);
  if (callee?.type === "field_expression") scope.visit(callee.first);
  visitPath(path, scope);
  scope.visit(values);
}

export function callConstructor(type: SyntaxNode | undefined, scope: Scope): void {
  const name = segmentsOf(type).at(-1);
  if (name?.type !== "type_identifier" && name?.type !== "template_type") return;
  scope.call({ start: name.start, text: nameOf(name) }, false, () => lowerTypeName(type, scope));
}

function visitConstruction(node: SyntaxNode, scope: Scope): void {
  if (!node.field("declarator")) callConstructor(node.field("type"), scope);
  scope.visitChildren(node);
}
