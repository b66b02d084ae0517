import { type Expression, firstOf, member, PROTOCOL, resultOf, UNKNOWN, withoutTypeArguments } from "@vital/model";
import { enclosingType, isLocal, variableKey } from "../facts/names.ts";
import type { CalledName, Scope, Visitor, Visitors } from "../facts/scope.ts";
import { storeArguments } from "../facts/stored-arguments.ts";
import { type Lazy, once } from "../facts/variable.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { visitSubpattern } from "./patterns.ts";
import { lastNameOf, lowerTypeName, nameOf, visitType } from "./types.ts";
import {
  accessOf,
  anonymousMembersOf,
  expectedType,
  initialisedBy,
  lowerArgument,
  lowerCallee,
  lowerValue,
} from "./values.ts";

/** What a class's scope binds its first base to. */
export const BASE = "<base>";

/** The member by which a value leads to its class, for a `new()` that names none. */
export const OWN_TYPE = "<type>";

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

const isAssigned = writeTest({
  assignments: "assignment_expression",
  steps: "prefix_unary_expression postfix_unary_expression",
  patterns: "argument tuple_expression",
});

export const isWritten: WriteTest = (node) =>
  isAssigned(node) || (node.parent?.type === "argument" && (node.parent.has("out") || node.parent.has("ref")));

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
  subpattern: visitSubpattern,
  initializer_expression: visitInitializer,
  with_initializer: (node, scope) => visitSetting(node, () => lowerValue(node.parent, scope), scope),
  anonymous_object_creation_expression(node, scope): void {
    for (const [, value] of anonymousMembersOf(node)) scope.visit(value);
  },
  attribute(node, scope): void {
    const name = node.field("name");
    const type = once(() => firstOf([lowerTypeName(name, scope, "Attribute"), lowerTypeName(name, scope)]));
    scope.refer("type", type);
    for (const value of node.child("attribute_argument_list")?.children ?? []) visitSetting(value, type, scope);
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
      return expected[0] === "instance" ? withoutTypeArguments(expected) : member(expected, OWN_TYPE);
    };
    visitCreation(node, { start: node.start, text: "" }, type, scope);
  },
  constructor_initializer(node, scope): void {
    const [word, values] = [node.first, node.child("argument_list")];
    // `this(…)` is an edge to the other constructor, since one to its own class would say nothing.
    const callee: Lazy = () =>
      word?.type === "this" ? member(enclosingType(scope), PROTOCOL.construct) : baseOf(scope);
    if (word) scope.call(word, false, callee, { values: () => valuesIn(values, scope) });
    storeValues(values, callee, scope);
    scope.visit(values);
  },
};

const baseOf = ({ enclosingClass }: Scope): Expression => enclosingClass?.variables.get(BASE)?.value ?? UNKNOWN;

const valuesIn = (list: SyntaxNode | undefined, scope: Scope): Expression[] =>
  list?.children.map((argument) => lowerArgument(argument, scope)) ?? [];

function refer(node: SyntaxNode, scope: Scope): void {
  const { owner, name } = accessOf(node) ?? {};
  if (name?.type === "generic_name") scope.refer("type", () => withoutTypeArguments(lowerValue(node, scope)));
  // A generated property has another name than the field that it writes.
  else if (isWritten(node) && (owner || !isLocal(variableKey(nameOf(name)), scope)))
    scope.use(node, () => lowerValue(node, scope), true);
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
  storeValues(node.child("argument_list"), type, scope);
  scope.visitAll(node.child("argument_list"), node.child("initializer_expression"));
}

/** For the arguments of what may be a record's primary constructor. */
export function storeValues(list: SyntaxNode | undefined, callee: Lazy, scope: Scope): void {
  storeArguments(list?.children ?? [], () => resultOf(callee(), valuesIn(list, scope)), scope);
}

function visitInitializer(node: SyntaxNode, scope: Scope): void {
  const made = once(() => initialisedBy(node, scope));
  const isOfArray = node.parent?.type.includes("array") || node.parent?.type === "variable_declarator";
  for (const part of node.children) {
    const field =
      !isOfArray && part.type === "assignment_expression" && part.first?.type === "identifier" ? part.first : undefined;
    // `Lines = { line }` adds to the collection that is there.
    const isWrite = part.last?.type !== "initializer_expression";
    if (field) scope.use(field, () => member(made(), variableKey(nameOf(field))), isWrite);
    scope.visit(field ? part.last : part);
  }
}

/** For `Name = value`, where `Name` is a member of `holder`. */
function visitSetting(node: SyntaxNode, holder: Lazy, scope: Scope): void {
  const name = node.children.length > 1 ? node.first : undefined;
  if (name) scope.use(name, () => member(holder(), variableKey(nameOf(name))), true);
  scope.visit(node.last);
}
