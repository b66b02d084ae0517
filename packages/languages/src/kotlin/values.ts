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
import { takesAnything } from "../facts/built-ins.ts";
import { type ArgumentLowerer, argumentsExcept } from "../facts/callbacks.ts";
import { enclosingType, isCapitalised, methodKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import { orQualified } from "../java/types.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { nameOf } from "./imports.ts";
import { functionNamed, methodOf, propertyNamed, propertyOf, receiversAround } from "./members.ts";
import { lowerType, typeArgumentsOf, typeIn } from "./types.ts";

export const COMPARISONS = ["==", "!=", "===", "!==", "<", ">", "<=", ">=", "&&", "||"];
export const COMPANION = "Companion";

const [STRING, BOOLEAN] = [builtIn("String"), builtIn("boolean")];
const LITERALS: ReadonlyMap<string, Expression> = new Map([
  ["string_literal", STRING],
  ["multiline_string_literal", STRING],
  ["character_literal", builtIn("char")],
  ["float_literal", builtIn("double")],
  ["is_expression", BOOLEAN],
  ["in_expression", BOOLEAN],
]);
/** The grammar takes these for names. */
export const WORDS: ReadonlyMap<string, Expression> = new Map([
  ["true", BOOLEAN],
  ["false", BOOLEAN],
  ...["null", "break", "continue"].map((word) => [word, UNKNOWN] as const),
]);

export function lowerValue(node: SyntaxNode | undefined, scope: Scope): Expression {
  const lower = (part: SyntaxNode | undefined): Expression => lowerValue(part, scope);
  switch (node?.type) {
    case "identifier":
    case "navigation_expression":
    case "callable_reference":
      return (
        WORDS.get(node.type === "identifier" ? node.text : "") ??
        scope.file.narrowings.typeOf(node) ??
        lowerAccess(node, scope)
      );
    case "this_expression":
      return scope.file.narrowings.typeOf(node) ?? lowerThis(node.first?.text, scope);
    case "super_expression":
      return typeIn(node) ? lowerType(typeIn(node), scope) : superOf(enclosingType(scope));
    case "call_expression":
    case "infix_expression":
      return lowerCall(node, (argument) => lowerArgument(argument, scope), scope);
    case "index_expression":
      return firstOf([
        resultOf(member(lower(node.first), methodKey("get")), node.children.slice(1).map(lower)),
        itemOf(lower(node.first)),
      ]);
    case "as_expression":
      return lowerType(node.last, scope);
    case "object_literal":
      return instanceOf(scope.file.valueOfNode(node) ?? UNKNOWN);
    case "parenthesized_expression":
    case "annotated_expression":
    case "labeled_expression":
    case "function_body":
    case "property_delegate":
      return lower(node.last);
    case "try_expression":
      return lower(node.first);
    case "if_expression":
      return union(node.children.slice(1).map(lower));
    case "binary_expression":
      if (COMPARISONS.some((operator) => node.has(operator))) return BOOLEAN;
      return node.has("?:") ? firstOf(node.children.map(lower)) : lower(node.first);
    case "number_literal":
      return builtIn(node.text.endsWith("L") ? "long" : "int");
    default:
      return (node && (LITERALS.get(node.type) ?? scope.file.valueOfNode(node))) ?? UNKNOWN;
  }
}

function lowerThis(label: string | undefined, scope: Scope): Expression {
  if (!label) return firstOf(receiversAround(scope));
  const labelled = scope.chain.findLast(
    ({ kind, owner }) => kind !== "block" && owner.name.split(".").at(-1) === label,
  );
  return labelled?.kind === "class" ? selfOf(labelled.owner.expression) : (labelled?.receiver?.() ?? UNKNOWN);
}

const isReference = (node: SyntaxNode): boolean => node.type === "callable_reference" || node.has("::");

const ownerOf = (node: SyntaxNode): SyntaxNode | undefined => (node.children.length > 1 ? node.first : undefined);

function lowerOwner(owner: SyntaxNode, scope: Scope): Expression {
  return owner.type.endsWith("_type") ? lowerType(owner, scope) : lowerValue(owner, scope);
}

/** The object that a name or a path refers to, which for a getter or `::name` is not its value. */
export function lowerReferenced(
  node: SyntaxNode,
  scope: Scope,
  read = (getter: Expression): Expression => getter,
): Expression {
  const [owner, name] = [ownerOf(node), nameOf(node.last ?? node)];
  const holder = owner && lowerOwner(owner, scope);
  const property = holder
    ? orQualified(propertyOf(holder, name, scope, read), node)
    : propertyNamed(name, node.start, scope, read);
  if (!isReference(node)) return property;
  return firstOf([holder ? methodOf(holder, name, scope) : functionNamed(name, node.start, scope), property]);
}

function lowerAccess(node: SyntaxNode, scope: Scope): Expression {
  if (!isReference(node)) return lowerReferenced(node, scope, resultOf);
  if (node.last?.text === "class") return builtIn("KClass");
  return takesAnything(resultOf(lowerReferenced(node, scope)));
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
  return orQualified(firstOf([ofCompanion, methodOf(holder, nameOf(name), scope)]), call.first ?? call);
}

function lowerCall(call: SyntaxNode, lowerEach: ArgumentLowerer, scope: Scope): Expression {
  return resultOf(lowerCallee(call, scope), partsOf(call).values.map(lowerEach), typeArgumentsOf(call, scope));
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
    return argumentOf(lowerCall(call, others, scope), position);
  }
  if (parent?.type === "property_declaration") return lowerType(typeIn(parent.child("variable_declaration")), scope);
  return /^(function_body|return_expression)$/.test(parent?.type ?? "")
    ? (scope.expectedResult?.() ?? UNKNOWN)
    : UNKNOWN;
}
