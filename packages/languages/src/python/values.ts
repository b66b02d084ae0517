import {
  argumentOf,
  awaited,
  builtIn,
  type Expression,
  itemOf,
  member,
  resultOf,
  superOf,
  typeVariable,
  UNKNOWN,
  union,
} from "@vital/model";
import { asField, asFirstChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { argumentsOf, lastNameOf } from "./arguments.ts";
import { frameworkMember, frameworkResult } from "./frameworks/index.ts";
import { isTypeAlias, lowerType, tupleOf } from "./types.ts";

/** The items of a longer literal are taken to be like its first ones. */
const MAX_ITEMS = 8;

export const OPERATORS = [
  ["+", "__add__"],
  ["-", "__sub__"],
  ["*", "__mul__"],
  ["/", "__truediv__"],
  ["&", "__and__"],
  ["|", "__or__"],
] as const;

const STRING = builtIn("str");

export const lowerValue: Lowerer = lowerer({
  identifier: (node, scope) => scope.file.narrowings.typeOf(node) ?? scope.lookUp(node.text),
  attribute(node, scope): Expression {
    const [owner, name] = [lowerValue(node.field("object"), scope), node.field("attribute")?.text ?? ""];
    return (
      scope.file.narrowings.typeOf(node) ??
      (name === "__class__" ? builtIn("type", owner) : frameworkMember(node, name, member(owner, name)))
    );
  },
  call: lowerCall,
  await: (node, scope) => awaited(lowerValue(node.first, scope)),
  subscript(node, scope): Expression {
    const [collection, index] = [lowerValue(node.field("value"), scope), node.field("subscript")];
    if (index?.type === "slice") return collection;
    return index?.type === "integer" ? member(collection, index.text) : itemOf(collection);
  },
  parenthesized_expression: asFirstChild,
  assignment: asField("right"),
  named_expression: asField("value"),
  boolean_operator: (node, scope) => union(["left", "right"].map((side) => lowerValue(node.field(side), scope))),
  conditional_expression: (node, scope) => union([lowerValue(node.first, scope), lowerValue(node.children[2], scope)]),
  binary_operator(node, scope): Expression {
    const method = OPERATORS.find(([operator]) => node.has(operator))?.[1];
    return method ? resultOf(member(lowerValue(node.field("left"), scope), method), [UNKNOWN]) : UNKNOWN;
  },
  string: STRING,
  concatenated_string: STRING,
  tuple: (node, scope) => tupleOf(lowerItems(node, scope)),
  expression_list: (node, scope) => tupleOf(lowerItems(node, scope)),
  list: (node, scope) => builtIn("list", union(lowerItems(node, scope))),
  set: (node, scope) => builtIn("list", union(lowerItems(node, scope))),
  dictionary: (node, scope) => builtIn("dict", UNKNOWN, union(lowerItems(node, scope))),
  pair: asField("value"),
});

const lowerItems = (literal: SyntaxNode, scope: Scope): Expression[] =>
  literal.children.slice(0, MAX_ITEMS).map((item) => lowerValue(item, scope));

/** Takes the comprehension's own scope. */
export function lowerComprehension(node: SyntaxNode, scope: Scope): Expression {
  const body = node.field("body");
  if (body?.type !== "pair") return builtIn("list", lowerValue(body, scope));
  return builtIn("dict", ...body.children.map((side) => lowerValue(side, scope)));
}

function lowerCall(call: SyntaxNode, scope: Scope): Expression {
  const callee = calleeOf(call);
  const values = argumentsOf(call);
  const name = callee?.type === "call" ? `${lastNameOf(callee)}()` : lastNameOf(callee);
  if (name === "cast" && values.length === 2) return lowerType(values[0], scope);
  if (name === "TypeVar") return lowerTypeVariable(values, scope);
  if (callee?.type === "identifier" && name && !scope.find(name)) {
    if (name === "super") return lowerSuper(values[0], scope);
    if (name === "type" && values.length === 1) return builtIn("type", lowerValue(values[0], scope));
  }
  const usual = resultOf(
    lowerValue(callee, scope),
    values.map((value) => lowerValue(value, scope)),
    callee === call.first ? [] : call.first?.fields("subscript").map((type) => lowerType(type, scope)),
  );
  const owner = callee?.type === "attribute" ? callee.first : undefined;
  return frameworkResult(name, { node: call, owner, scope, lower: lowerValue }, usual);
}

/** `Queue[Job]()` calls `Queue`. */
export function calleeOf(call: SyntaxNode): SyntaxNode | undefined {
  const callee = call.field("function");
  return isTypeAlias(undefined, callee) ? callee?.first : callee;
}

function lowerTypeVariable([name, ...options]: readonly SyntaxNode[], scope: Scope): Expression {
  const bounds = options.map((option) => {
    if (option.type !== "keyword_argument") return lowerType(option, scope);
    return /^(bound|default)$/.test(option.first?.text ?? "") ? lowerType(option.field("value"), scope) : UNKNOWN;
  });
  return typeVariable(name?.child("string_content")?.text ?? "", union(bounds));
}

function lowerSuper(type: SyntaxNode | undefined, scope: Scope): Expression {
  const { enclosingClass } = scope;
  if (type) return superOf(lowerValue(type, scope));
  return enclosingClass ? superOf(enclosingClass.owner.expression) : UNKNOWN;
}

/** The type that a call expects of a lambda. `key=` is taken to come right after the positional arguments. */
export function expectedType(lambda: SyntaxNode, scope: Scope): Expression {
  const argument = lambda.parent?.type === "keyword_argument" ? lambda.parent : lambda;
  const call = argument.parent?.parent;
  if (call?.type !== "call" || (argument !== lambda && argument.first?.text !== "key")) return UNKNOWN;
  const positional = argumentsOf(call).filter(({ type }) => type !== "keyword_argument");
  const values = positional.map((value) => (value.type === "lambda" ? UNKNOWN : lowerValue(value, scope)));
  const index = argument === lambda ? positional.indexOf(lambda) : positional.length;
  return argumentOf(resultOf(lowerValue(call.field("function"), scope), values), index);
}
