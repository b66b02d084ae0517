import {
  builtIn,
  contentsOf,
  type Expression,
  firstOf,
  itemOf,
  member,
  resultOf,
  selfOf,
  UNKNOWN,
  union,
} from "@vital/model";
import { isLocal, methodKey, variableKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { TARGET } from "./built-ins.ts";
import { callableAmong, functionNamed, nameOf, segmentsOf } from "./names.ts";
import { lowerOwner, lowerPath, lowerType, templateArgumentsOf } from "./types.ts";

export const COMPARISONS = ["==", "!=", "<", ">", "<=", ">=", "&&", "||", "!"];

const [BOOL, CHAR] = [builtIn("bool"), builtIn("char")];
const LITERALS: ReadonlyMap<string, Expression> = new Map([
  ["true", BOOL],
  ["false", BOOL],
  ["string_literal", CHAR],
  ["raw_string_literal", CHAR],
  ["concatenated_string", CHAR],
  ["char_literal", CHAR],
  ["sizeof_expression", builtIn("size_t")],
]);

export const isCast = (call: SyntaxNode): boolean =>
  call.first?.type === "template_function" && /^(static|dynamic|reinterpret|const)_cast$/.test(nameOf(call.first));

/** A plain pointer is its own target, and a plain array its own item. */
const through = (step: Expression, holder: Expression): Expression => firstOf([step, contentsOf(holder)]);

export function lowerValue(node: SyntaxNode | undefined, scope: Scope): Expression {
  const lower = (part: SyntaxNode | undefined): Expression => lowerValue(part, scope);
  switch (node?.type) {
    case "identifier":
    case "qualified_identifier": {
      const path = segmentsOf(node);
      const variable = lowerPath(path, variableKey, scope);
      return isLocal(variableKey(node.text), scope) ? variable : firstOf([variable, lowerPath(path, methodKey, scope)]);
    }
    case "this":
      return lowerThis(scope);
    case "field_expression":
      return member(lowerReceiver(node, scope), variableKey(nameOf(node.last)));
    case "call_expression": {
      const typeArguments = templateArgumentsOf(nameOfCallee(node), scope);
      if (isCast(node)) return typeArguments[0] ?? UNKNOWN;
      return resultOf(lowerCallee(node, scope), node.field("arguments")?.children.map(lower), typeArguments);
    }
    case "new_expression":
    case "cast_expression":
    case "compound_literal_expression":
      return lowerType(node.field("type"), scope);
    case "subscript_expression": {
      const holder = lower(node.first);
      return through(itemOf(holder), holder);
    }
    case "pointer_expression": {
      const operand = lower(node.first);
      return node.has("*") ? through(member(operand, TARGET), operand) : operand;
    }
    case "parenthesized_expression":
    case "assignment_expression":
    case "update_expression":
    case "unary_expression":
    case "binary_expression":
      return COMPARISONS.some((operator) => node.has(operator)) ? BOOL : lower(node.first);
    case "conditional_expression":
      return union([lower(node.field("consequence")), lower(node.field("alternative"))]);
    case "number_literal":
      return builtIn(node.text.includes(".") ? "double" : "int");
    default:
      return (node && (LITERALS.get(node.type) ?? scope.file.valueOfNode(node))) ?? UNKNOWN;
  }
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
