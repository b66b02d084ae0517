import {
  argumentOf,
  builtIn,
  type Expression,
  firstOf,
  instanceOf,
  itemOf,
  member,
  namedArgument,
  resultOf,
  selfOf,
  superOf,
  UNKNOWN,
  union,
} from "@vital/model";
import { generic, takesAnything, U } from "../facts/built-ins.ts";
import { type ArgumentLowerer, argumentsExcept } from "../facts/callbacks.ts";
import { asFirstChild, asLastChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import { enclosingType, isCapitalised, isLocal, methodKey, variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import { orQualified } from "../java/types.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { orOfAnyReceiver } from "./built-ins.ts";
import { delegateOperator, OPERATORS } from "./delegates.ts";
import { nameOf } from "./imports.ts";
import { type Access, functionNamed, methodOf, propertyNamed, propertyOf, receiversAround } from "./members.ts";
import { isType, lowerType, typeArgumentsOf, typeIn } from "./types.ts";

export const COMPARISONS = ["==", "!=", "===", "!==", "<", ">", "<=", ">=", "&&", "||"];
export const COMPANION = "Companion";

const HOLDS_TYPE_ARGUMENT = generic([], builtIn("Lazy", U));
const [STRING, BOOLEAN] = [builtIn("String"), builtIn("boolean")];
/** The grammar takes these for names. */
export const WORDS: ReadonlyMap<string, Expression> = new Map([
  ["true", BOOLEAN],
  ["false", BOOLEAN],
  ...["null", "break", "continue"].map((word) => [word, UNKNOWN] as const),
]);

export const lowerValue: Lowerer = lowerer({
  identifier: (node, scope) => WORDS.get(node.text) ?? lowerAccess(node, scope),
  navigation_expression: lowerAccess,
  callable_reference: lowerAccess,
  this_expression: (node, scope) => scope.file.narrowings.typeOf(node) ?? lowerThis(node.first?.text, scope),
  super_expression: (node, scope) => (typeIn(node) ? lowerType(typeIn(node), scope) : superOf(enclosingType(scope))),
  call_expression: (node, scope) => lowerCall(node, (argument) => lowerArgument(argument, scope), scope),
  infix_expression: (node, scope) => lowerCall(node, (argument) => lowerArgument(argument, scope), scope),
  index_expression(node, scope): Expression {
    const lower = (part: SyntaxNode | undefined): Expression => lowerValue(part, scope);
    const got = resultOf(member(lower(node.first), methodKey("get")), node.children.slice(1).map(lower));
    return firstOf([got, itemOf(lower(node.first))]);
  },
  as_expression: (node, scope) => lowerType(node.last, scope),
  object_literal: (node, scope) => instanceOf(scope.file.valueOfNode(node) ?? UNKNOWN),
  parenthesized_expression: asLastChild,
  annotated_expression: asLastChild,
  labeled_expression: asLastChild,
  function_body: asLastChild,
  property_delegate: (node, scope) =>
    resultOf(delegateOperator(lowerDelegate(node, scope), "getValue", scope), OPERATORS.getValue),
  unary_expression: asFirstChild,
  try_expression: asFirstChild,
  if_expression: (node, scope) => union(node.children.slice(1).map((branch) => lowerValue(branch, scope))),
  binary_expression(node, scope): Expression {
    if (COMPARISONS.some((operator) => node.has(operator))) return BOOLEAN;
    return node.has("?:")
      ? firstOf(node.children.map((side) => lowerValue(side, scope)))
      : lowerValue(node.first, scope);
  },
  number_literal: (node) => builtIn(node.text.endsWith("L") ? "long" : "int"),
  float_literal: builtIn("double"),
  character_literal: builtIn("char"),
  string_literal: STRING,
  multiline_string_literal: STRING,
  is_expression: BOOLEAN,
  in_expression: BOOLEAN,
});

function lowerThis(label: string | undefined, scope: Scope): Expression {
  if (!label) return firstOf(receiversAround(scope));
  const labelled = scope.chain.findLast(
    ({ kind, owner }) => kind !== "block" && owner.name.split(".").at(-1) === label,
  );
  return labelled?.kind === "class" ? selfOf(labelled.owner.expression) : (labelled?.receiver?.() ?? UNKNOWN);
}

const isReference = (node: SyntaxNode): boolean => node.type === "callable_reference" || node.has("::");

const ownerOf = (node: SyntaxNode): SyntaxNode | undefined => (node.children.length > 1 ? node.first : undefined);

/** The object that a name or a path refers to, which for a getter or `::name` is not its value. */
export function lowerReferenced(node: SyntaxNode, scope: Scope, access: Access = "read"): Expression {
  const [owner, name] = [ownerOf(node), nameOf(node.last ?? node)];
  const holder = owner && (isType(owner) ? lowerType : lowerValue)(owner, scope);
  const property = holder
    ? orQualified(propertyOf(holder, name, scope, access), node)
    : propertyNamed(name, node.start, scope, access);
  if (!isReference(node)) return property;
  return firstOf([holder ? methodOf(holder, name, scope) : functionNamed(name, node.start, scope), property]);
}

function lowerAccess(node: SyntaxNode, scope: Scope): Expression {
  const narrowed = scope.file.narrowings.typeOf(node);
  if (narrowed) return narrowed;
  if (!isReference(node)) return lowerReferenced(node, scope, "value");
  if (node.last?.text === "class") return builtIn("KClass", lowerClass(ownerOf(node), scope));
  return takesAnything(resultOf(lowerReferenced(node, scope)));
}

const lowerClass = (owner: SyntaxNode | undefined, scope: Scope): Expression =>
  isType(owner) ? lowerType(owner, scope) : instanceOf(lowerValue(owner, scope));

/** A library's delegate with one type argument, as in `by navArgs<Args>()`, is taken to hold that type. */
export function lowerDelegate({ last: made }: SyntaxNode, scope: Scope): Expression {
  const types = made?.type === "call_expression" ? typeArgumentsOf(made, scope) : [];
  if (!made || types.length !== 1) return lowerValue(made, scope);
  const values = partsOf(made).values.map((value) => lowerArgument(value, scope));
  return resultOf(firstOf([lowerCallee(made, scope), HOLDS_TYPE_ARGUMENT]), values, types);
}

export interface CallParts {
  owner: SyntaxNode | undefined;
  name: SyntaxNode | undefined;
  values: SyntaxNode[];
}

/** `a to b` calls `to`. A lambda after the brackets is the last argument. */
export function partsOf(call: SyntaxNode): CallParts {
  const [callee, second, third] = call.children;
  if (call.type === "infix_expression") return { owner: callee, name: second, values: third ? [third] : [] };
  const values = [...(call.child("value_arguments")?.children ?? []), ...call.childrenOfType("annotated_lambda")];
  if (callee?.type === "navigation_expression") return { owner: callee.first, name: callee.last, values };
  return { owner: undefined, name: callee?.type === "identifier" ? callee : undefined, values };
}

export function lowerArgument(argument: SyntaxNode, scope: Scope): Expression {
  const value = lowerValue(/^(value_argument|annotated_lambda)$/.test(argument.type) ? argument.last : argument, scope);
  if (argument.type === "value_argument" && argument.children.length > 1)
    return namedArgument(nameOf(argument.first), value);
  return value;
}

export function lowerCallee(call: SyntaxNode, scope: Scope): Expression {
  const { owner, name } = partsOf(call);
  if (!name) return lowerValue(call.first, scope);
  if (!owner) return functionNamed(nameOf(name), call.start, scope);
  const holder = lowerValue(owner, scope);
  const ofCompanion =
    isCapitalised(owner.last?.text ?? owner.text) && owner.type !== "call_expression"
      ? member(member(holder, COMPANION), methodKey(nameOf(name)))
      : UNKNOWN;
  const method = firstOf([ofCompanion, methodOf(holder, nameOf(name), scope)]);
  const isOfVariable =
    owner.type === "identifier" && (holder[0] === "declared" || isLocal(variableKey(nameOf(owner)), scope));
  return isOfVariable ? method : orQualified(method, call.first ?? call);
}

function lowerCall(call: SyntaxNode, lowerEach: ArgumentLowerer, scope: Scope): Expression {
  const { name, values } = partsOf(call);
  const callee = orOfAnyReceiver(lowerCallee(call, scope), name?.text ?? "");
  return resultOf(callee, values.map(lowerEach), typeArgumentsOf(call, scope));
}

/** The type that its context expects of a lambda. */
export function expectedType(node: SyntaxNode, scope: Scope): Expression {
  const { parent } = node;
  const list = parent?.type === "value_argument" ? parent.parent : undefined;
  const call = parent?.type === "annotated_lambda" ? parent.parent : list?.parent;
  if (parent && call?.type === "call_expression") {
    const name = parent.type === "value_argument" && parent.children.length > 1 ? nameOf(parent.first) : undefined;
    const position = partsOf(call).values.indexOf(parent);
    const others = argumentsExcept(position, (other) => lowerArgument(other, scope), name);
    // What `mock { }` makes is told only by where it goes.
    const result = partsOf(call).name?.text.startsWith("mock") ? expectedType(call, scope) : UNKNOWN;
    return argumentOf(lowerCall(call, others, scope), position, result);
  }
  if (parent?.type === "assignment" && parent.last === node) return lowerValue(parent.first, scope);
  if (parent?.type === "property_declaration") return lowerType(typeIn(parent.child("variable_declaration")), scope);
  return /^(function_body|return_expression)$/.test(parent?.type ?? "")
    ? (scope.expectedResult?.() ?? UNKNOWN)
    : UNKNOWN;
}
