import { builtIn, contentsOf, type Expression, firstOf, itemOf, member, resultOf, selfOf, UNKNOWN } from "@vital/model";
import { asEitherBranch, asField, asFirstChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import { isLocal, methodKey, variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { TARGET } from "./built-ins.ts";
import { callableAmong, functionNamed, nameOf, segmentsOf } from "./names.ts";
import { lowerOwner, lowerPath, lowerType, templateArgumentsOf } from "./types.ts";

export const COMPARISONS = ["==", "!=", "<", ">", "<=", ">=", "&&", "||", "!"];

const [BOOL, CHAR] = [builtIn("bool"), builtIn("char")];

export const isCast = (call: SyntaxNode): boolean =>
  call.first?.type === "template_function" && /^(static|dynamic|reinterpret|const)_cast$/.test(nameOf(call.first));

/** A plain pointer is its own target, and a plain array its own item. */
const through = (step: Expression, holder: Expression): Expression => firstOf([step, contentsOf(holder)]);

export const lowerValue: Lowerer = lowerer({
  identifier: lowerName,
  qualified_identifier: lowerName,
  this: (_, scope) => lowerThis(scope),
  field_expression: (node, scope) => member(lowerReceiver(node, scope), variableKey(nameOf(node.last))),
  call_expression(node, scope): Expression {
    const typeArguments = templateArgumentsOf(nameOfCallee(node), scope);
    if (isCast(node)) return typeArguments[0] ?? UNKNOWN;
    const callee = lowerCallee(node, scope);
    const values = node.field("arguments")?.children.map((value) => lowerValue(value, scope));
    return resultOf(callee, values, typeArguments);
  },
  new_expression: asField("type", lowerType),
  cast_expression: asField("type", lowerType),
  compound_literal_expression: asField("type", lowerType),
  subscript_expression(node, scope): Expression {
    const holder = lowerValue(node.first, scope);
    return through(itemOf(holder), holder);
  },
  pointer_expression(node, scope): Expression {
    const operand = lowerValue(node.first, scope);
    return node.has("*") ? through(member(operand, TARGET), operand) : operand;
  },
  parenthesized_expression: asFirstChild,
  assignment_expression: asFirstChild,
  update_expression: asFirstChild,
  unary_expression: lowerOperator,
  binary_expression: lowerOperator,
  conditional_expression: asEitherBranch,
  number_literal: (node) => builtIn(node.text.includes(".") ? "double" : "int"),
  true: BOOL,
  false: BOOL,
  string_literal: CHAR,
  raw_string_literal: CHAR,
  concatenated_string: CHAR,
  char_literal: CHAR,
  sizeof_expression: builtIn("size_t"),
});

function lowerName(node: SyntaxNode, scope: Scope): Expression {
  const path = segmentsOf(node);
  const variable = lowerPath(path, variableKey, scope);
  return isLocal(variableKey(node.text), scope) ? variable : firstOf([variable, lowerPath(path, methodKey, scope)]);
}

function lowerOperator(node: SyntaxNode, scope: Scope): Expression {
  return COMPARISONS.some((operator) => node.has(operator)) ? BOOL : lowerValue(node.first, scope);
}

export function lowerThis({ chain }: Scope): Expression {
  const nearest = chain.find(({ kind, receiver }) => kind === "class" || receiver);
  return nearest?.kind === "class" ? selfOf(nearest.owner.expression) : (nearest?.receiver?.() ?? UNKNOWN);
}

/** What stands before `.` or `->`, or the base that `x.Base::f` names. */
function lowerReceiver(access: SyntaxNode, scope: Scope): Expression {
  const qualifier = segmentsOf(access.last).slice(0, -1);
  if (qualifier.length > 0) return lowerOwner(qualifier, scope);
  const holder = lowerValue(access.first, scope);
  return access.has("->") && access.first?.type !== "this" ? through(member(holder, TARGET), holder) : holder;
}

export function nameOfCallee(call: SyntaxNode): SyntaxNode | undefined {
  const callee = call.first?.type === "field_expression" ? call.first.last : call.first;
  const name = segmentsOf(callee).at(-1);
  return /identifier$|_name$|^template_/.test(name?.type ?? "") ? name : undefined;
}

export function lowerCallee(call: SyntaxNode, scope: Scope): Expression {
  const [callee, name] = [call.first, nameOfCallee(call)];
  if (!callee || !name) return lowerValue(callee, scope);
  if (callee === name) return functionNamed(name, scope);
  if (callee.type !== "field_expression")
    return callableAmong(nameOf(name), (key) => lowerPath(segmentsOf(callee), () => key, scope));
  const receiver = lowerReceiver(callee, scope);
  return firstOf([methodKey, variableKey].map((keyOf) => member(receiver, keyOf(nameOf(name)))));
}
