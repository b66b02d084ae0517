import {
  argumentOf,
  awaited,
  builtIn,
  constructed,
  contentsOf,
  type Expression,
  elementOf,
  extendedMember,
  firstOf,
  instanceOf,
  itemOf,
  member,
  namedArgument,
  record,
  resultOf,
  selfOf,
  superOf,
  UNKNOWN,
} from "@vital/model";
import { type ArgumentLowerer, argumentsExcept } from "../facts/callbacks.ts";
import { asEitherBranch, asField, asFirstChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import { enclosingType, isCapitalised, isLocal, lookUp, methodKey, orHeld, variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { BOOL, INT, orOfAnyReceiver, STRING } from "./built-ins.ts";
import { arrayOf } from "./frameworks/types.ts";
import { extensionsIn } from "./imports.ts";
import {
  keyOfType,
  lastNameOf,
  lowerType,
  lowerTypeName,
  nameOf,
  namespacesNamedBy,
  tupleOf,
  typeArgumentsOf,
} from "./types.ts";

export const COMPARISONS = ["==", "!=", "<", ">", "<=", ">=", "&&", "||"];

const MAY_TAKE_METHOD = /^(argument|assignment_expression|variable_declarator)$/;
const LOOSER_THAN_ACCESS = /^(binary|prefix_unary|await|cast)_expression$/;
const MAY_TAKE_TYPE = /^(member_access_expression|constant_pattern)$/;

/** A member as it is written, after `.` or `?.`; or a name alone. */
export interface Access {
  owner?: SyntaxNode;
  name: SyntaxNode;
}

export function accessOf(node: SyntaxNode | undefined): Access | undefined {
  if (node?.type === "identifier" || node?.type === "generic_name") return { name: node };
  const name = (node?.type === "conditional_access_expression" ? node.last : node)?.field("name");
  return name && node?.type.endsWith("_access_expression") ? { owner: node.first, name } : undefined;
}

export const lowerValue: Lowerer = lowerer({
  this: (_, scope) => selfOf(enclosingType(scope)),
  base: (_, scope) => superOf(enclosingType(scope)),
  predefined_type: lowerType,
  alias_qualified_name: (node, scope) => lowerTypeName(node, scope),
  qualified_name: (node, scope) => lowerTypeName(node, scope),
  invocation_expression: lowerCall,
  object_creation_expression: lowerCall,
  cast_expression: asField("type", lowerType),
  array_creation_expression: asField("type", lowerType),
  default_expression: asField("type", lowerType),
  as_expression: asField("right", lowerType),
  implicit_array_creation_expression: (node, scope) => arrayOf(lowerValue(node.first?.first, scope)),
  await_expression: (node, scope) => awaited(lowerValue(node.first, scope)),
  tuple_expression: (node, scope) =>
    tupleOf(
      node.children.map((part) => [
        part.field("name") ?? accessOf(part.last)?.name,
        contentsOf(lowerValue(part.last, scope)),
      ]),
    ),
  anonymous_object_creation_expression: (node, scope) =>
    record(
      anonymousMembersOf(node).map(([name, value]) => [
        variableKey(nameOf(name)),
        contentsOf(lowerValue(value, scope)),
      ]),
    ),
  parenthesized_expression: asFirstChild,
  postfix_unary_expression: asFirstChild,
  assignment_expression: asFirstChild,
  with_expression: asFirstChild,
  arrow_expression_clause: asFirstChild,
  ref_expression: asFirstChild,
  prefix_unary_expression: (node, scope) => (node.has("!") ? BOOL : lowerValue(node.first, scope)),
  conditional_expression: asEitherBranch,
  binary_expression(node, scope): Expression {
    if (COMPARISONS.some((operator) => node.has(operator))) return BOOL;
    const sides = node.children.map((side) => lowerValue(side, scope));
    return sides.includes(STRING) ? STRING : firstOf(sides);
  },
  identifier: lowerAccess,
  generic_name: lowerAccess,
  member_access_expression: lowerAccess,
  element_access_expression: lowerAccess,
  conditional_access_expression: lowerAccess,
  string_literal: STRING,
  verbatim_string_literal: STRING,
  raw_string_literal: STRING,
  interpolated_string_expression: STRING,
  boolean_literal: BOOL,
  is_expression: BOOL,
  is_pattern_expression: BOOL,
  integer_literal: INT,
  real_literal: builtIn("double"),
  character_literal: builtIn("char"),
  typeof_expression: builtIn("Type"),
});

/** Each is `Name = value`, or a value that ends with its name. The grammar lists names and values side by side. */
export function anonymousMembersOf(node: SyntaxNode): [name: SyntaxNode | undefined, value: SyntaxNode][] {
  const { children, text, start } = node;
  const isName = (part: SyntaxNode | undefined): boolean =>
    part?.type === "identifier" &&
    text
      .slice(part.end - start)
      .trimStart()
      .startsWith("=");
  return children.flatMap((value, index) =>
    isName(value) ? [] : [[isName(children[index - 1]) ? children[index - 1] : accessOf(value)?.name, value]],
  );
}

function lowerCall(node: SyntaxNode, scope: Scope): Expression {
  if (node.first?.text === "nameof") return STRING;
  return lowerInvocation(node, (argument) => lowerArgument(argument, scope), scope);
}

/** The grammar reads `a ?? b?.c` as `(a ?? b)?.c`. */
const lowerOwner = (owner: SyntaxNode, scope: Scope): Expression =>
  LOOSER_THAN_ACCESS.test(owner.type) && owner.last ? lowerOwner(owner.last, scope) : lowerValue(owner, scope);

/** A variable comes first. Then, before a dot, a type; and elsewhere, a method that is passed as a value. */
function lowerAccess(node: SyntaxNode, scope: Scope): Expression {
  const { owner, name } = accessOf(node) ?? {};
  // Without a name, it is `items[0]` or `items?[0]`.
  if (!name) return node.type === "member_access_expression" ? UNKNOWN : itemOf(lowerValue(node.first, scope));
  const written = nameOf(name);
  const holder = owner && lowerOwner(owner, scope);
  const find = (key: string): Expression => (holder ? member(holder, key) : lookUp(key, node.start, scope));
  const variable = name.type === "identifier" ? find(variableKey(written)) : UNKNOWN;
  const key = variableKey(written);
  // A primary constructor's parameter is a member, and no object.
  const isMember = !isCapitalised(written) && scope.enclosingClass?.owner.members.has(key);
  const isNear = !owner && (isLocal(key, scope) || isMember);
  if (variable[0] === "declared" || isNear) return variable;
  const place = node.parent?.type ?? "";
  if (MAY_TAKE_METHOD.test(place)) return firstOf([variable, find(methodKey(written))]);
  if (!MAY_TAKE_TYPE.test(place) || !isCapitalised(written)) return variable;
  const asType = keyOfType(name);
  const type = firstOf([
    ...namespacesNamedBy(owner, scope).map((namespace) => member(namespace, asType)),
    find(asType),
  ]);
  return firstOf([variable, name.type === "generic_name" ? instanceOf(type, typeArgumentsOf(name, scope)) : type]);
}

export function lowerArgument(argument: SyntaxNode, scope: Scope): Expression {
  const [name, value] = [argument.field("name"), lowerValue(argument.last, scope)];
  return name ? namedArgument(nameOf(name), value) : value;
}

export function lowerCallee(call: SyntaxNode, scope: Scope): Expression {
  if (call.type === "object_creation_expression") return lowerTypeName(call.field("type"), scope);
  const access = accessOf(call.field("function"));
  if (!access) return lowerValue(call.field("function"), scope);
  const [method, delegate] = [methodKey(nameOf(access.name)), variableKey(nameOf(access.name))];
  if (!access.owner) {
    const find = (key: string): Expression => lookUp(key, call.start, scope);
    return isLocal(delegate, scope) ? find(delegate) : firstOf([find(method), find(delegate)]);
  }
  const owner = lowerOwner(access.owner, scope);
  return orHeld(extendedMember(owner, method, extensionsIn(scope, method)), member(owner, delegate));
}

function lowerInvocation(call: SyntaxNode, lowerEach: ArgumentLowerer, scope: Scope): Expression {
  const [values, type] = [call.field("arguments")?.children.map(lowerEach), call.field("type")];
  if (type) return constructed(lowerCallee(call, scope), values, typeArgumentsOf(lastNameOf(type), scope));
  const name = accessOf(call.field("function"))?.name;
  return resultOf(orOfAnyReceiver(lowerCallee(call, scope), keyOfType(name)), values, typeArgumentsOf(name, scope));
}

/** The value whose members an initialiser sets. */
export function initialisedBy({ parent }: SyntaxNode, scope: Scope): Expression {
  return parent?.type === "implicit_object_creation_expression"
    ? expectedType(parent, scope)
    : parent?.type === "assignment_expression"
      ? assignedBy(parent, scope)
      : lowerValue(parent, scope);
}

/** In an initialiser, a name on the left is a member of what is made. */
function assignedBy(assignment: SyntaxNode, scope: Scope): Expression {
  const { parent, first } = assignment;
  if (parent?.type !== "initializer_expression") return lowerValue(first, scope);
  const made = initialisedBy(parent, scope);
  return first?.type === "identifier" ? member(made, variableKey(nameOf(first))) : itemOf(made);
}

/** What one part of `(var a, var b) = value` is given. */
function deconstructed(part: SyntaxNode, scope: Scope): Expression {
  const holder = part.parent?.parent;
  const whole =
    holder?.type === "argument"
      ? deconstructed(holder, scope)
      : holder?.type === "foreach_statement"
        ? elementOf(lowerValue(holder.field("right"), scope))
        : lowerValue(holder?.field("right"), scope);
  return contentsOf(member(whole, String(part.parent?.children.indexOf(part))));
}

/** The type that its context expects of an expression: a lambda, an `out var`, or a `new()`. */
export function expectedType(node: SyntaxNode, scope: Scope): Expression {
  const { parent } = node;
  switch (parent?.type) {
    case "argument": {
      const [list, call] = [parent.parent, parent.parent?.parent];
      if (list?.type === "tuple_expression" && node.type === "declaration_expression")
        return deconstructed(parent, scope);
      if (list?.role !== "arguments" || !call) return UNKNOWN;
      const position = list.children.indexOf(parent);
      const others = argumentsExcept(position, (other) => lowerArgument(other, scope), nameOf(parent.field("name")));
      return argumentOf(lowerInvocation(call, others, scope), position);
    }
    case "initializer_expression": {
      // Each item of a collection's initialiser is passed to `Add`.
      const collection = initialisedBy(parent, scope);
      return firstOf([argumentOf(resultOf(member(collection, methodKey("Add")), [UNKNOWN]), 0), elementOf(collection)]);
    }
    case "expression_element": {
      const collection = parent.parent?.parent;
      return collection ? elementOf(expectedType(collection, scope)) : UNKNOWN;
    }
    case "variable_declarator":
      return lowerType(parent.parent?.field("type"), scope);
    case "property_declaration":
      return lowerType(parent.field("type"), scope);
    case "assignment_expression":
      return assignedBy(parent, scope);
    case "cast_expression":
      return lowerValue(parent, scope);
    case "return_statement":
    case "arrow_expression_clause":
    case "lambda_expression":
      return scope.expectedResult?.() ?? UNKNOWN;
    case "switch_expression_arm":
      return parent.parent ? expectedType(parent.parent, scope) : UNKNOWN;
    case "parenthesized_expression":
    case "conditional_expression":
      return expectedType(parent, scope);
    default:
      return UNKNOWN;
  }
}
