import { type Expression, firstOf, member, PROTOCOL, UNKNOWN, withoutTypeArguments } from "@vital/model";
import { enclosingType, isLocal, variableKey } from "../facts/names.ts";
import type { CalledName, Scope, Visitor, Visitors } from "../facts/scope.ts";
import type { Lazy } from "../facts/variable.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { lastNameOf, lowerTypeName, nameOf, visitType } from "./types.ts";
import { accessOf, expectedType, lowerArgument, lowerCallee, lowerValue } from "./values.ts";

/** What a class's scope binds its first base to. */
export const BASE = "<base>";

/** For a node in which the child with this role is a type. */
const withType =
  (role: string): Visitor =>
  (node, scope) => {
    visitType(node.field(role), scope);
    scope.visitChildren(node, node.field(role));
  };

const TYPED = ["cast", "typeof", "default", "sizeof", "array_creation", "stackalloc"].map(
  (form) => `${form}_expression`,
);

export const isWritten: WriteTest = writeTest({
  assignments: "assignment_expression",
  steps: "prefix_unary_expression postfix_unary_expression",
  patterns: "argument tuple_expression",
});

export const referenceVisitors: Visitors = {
  identifier: refer,
  generic_name: refer,
  member_access_expression: refer,
  conditional_access_expression: (node, scope) => (accessOf(node) ? refer(node, scope) : scope.visitChildren(node)),
  qualified_name: visitType,
  ...Object.fromEntries([...TYPED, "type_pattern"].map((type) => [type, withType("type")])),
  as_expression: withType("right"),
  is_expression: withType("right"),
  argument: (node, scope) => scope.visit(node.last),
  attribute_argument: (node, scope) => scope.visit(node.last),
  subpattern: (node, scope) => scope.visit(node.last),
  with_initializer: (node, scope) => scope.visit(node.last),
  attribute(node, scope): void {
    const name = node.field("name");
    scope.refer("type", () => firstOf([lowerTypeName(name, scope, "Attribute"), lowerTypeName(name, scope)]));
    scope.visitChildren(node, name);
  },
  invocation_expression: visitCall,
  object_creation_expression(node, scope): void {
    const name = lastNameOf(node.field("type"));
    visitTypeArguments(name, scope);
    visitCreation(node, name && { start: name.start, text: nameOf(name) }, () => lowerCallee(node, scope), scope);
  },
  implicit_object_creation_expression(node, scope): void {
    const type = (): Expression => {
      const expected = expectedType(node, scope);
      return expected[0] === "instance" ? withoutTypeArguments(expected) : UNKNOWN;
    };
    visitCreation(node, { start: node.start, text: "" }, type, scope);
  },
  constructor_initializer(node, scope): void {
    const [word, values] = [node.first, node.child("argument_list")];
    // `this(…)` is an edge to the other constructor, since one to its own class would say nothing.
    const callee: Lazy = () =>
      word?.type === "this" ? member(enclosingType(scope), PROTOCOL.construct) : baseOf(scope);
    if (word) scope.call(word, false, callee, { values: () => valuesIn(values, scope) });
    scope.visit(values);
  },
};

const baseOf = ({ enclosingClass }: Scope): Expression => enclosingClass?.variables.get(BASE)?.value ?? UNKNOWN;

const valuesIn = (list: SyntaxNode | undefined, scope: Scope): Expression[] =>
  list?.children.map((argument) => lowerArgument(argument, scope)) ?? [];

function refer(node: SyntaxNode, scope: Scope): void {
  const { owner, name } = accessOf(node) ?? {};
  if (name?.type === "generic_name") scope.refer("type", () => withoutTypeArguments(lowerValue(node, scope)));
  else scope.use(node, () => lowerValue(node, scope));
  visitTypeArguments(name, scope);
  scope.visit(owner);
}

function visitTypeArguments(name: SyntaxNode | undefined, scope: Scope): void {
  for (const type of name?.child("type_argument_list")?.children ?? []) visitType(type, scope);
}

function visitCall(node: SyntaxNode, scope: Scope): void {
  const [access, values] = [accessOf(node.field("function")), node.field("arguments")];
  if (!access) return scope.visitChildren(node);
  const text = nameOf(access.name);
  const isCallback = !access.owner && isLocal(variableKey(text), scope);
  const details = { values: () => valuesIn(values, scope), isSuper: access.owner?.type === "base" };
  if (text !== "nameof")
    scope.call({ start: access.name.start, text }, !isCallback, () => lowerCallee(node, scope), details);
  visitTypeArguments(access.name, scope);
  scope.visitAll(access.owner, values);
}

function visitCreation(node: SyntaxNode, name: CalledName | undefined, type: Lazy, scope: Scope): void {
  if (name) scope.call(name, true, type);
  scope.visit(node.child("argument_list"));
  for (const part of node.child("initializer_expression")?.children ?? []) {
    const field = part.type === "assignment_expression" && part.first?.type === "identifier" ? part.first : undefined;
    if (field) scope.use(field, () => member(type(), variableKey(nameOf(field))), true);
    scope.visit(field ? part.last : part);
  }
}
