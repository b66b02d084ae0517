import { type Expression, external, firstOf, SPREAD, UNKNOWN } from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
import {
  asName,
  asNothing,
  asText,
  type FormulaSyntax,
  type Shape,
  scopeAt,
  type WrittenBinding,
  type WrittenCall,
  type WrittenEntry,
  type WrittenFunction,
  type WrittenParameter,
} from "../../formulas/syntax.ts";
import { isVerb } from "../../formulas/words.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { importsOf, unaliased } from "../names.ts";
import { isClassName, isName, wordOf } from "../syntax.ts";
import { lowerType } from "../types.ts";
import { lowerClass, lowerValue } from "../values.ts";
import { frameworks } from "./all.ts";
import { curlOptionsOf } from "./implied.ts";
import { SETTINGS_FILE } from "./laravel-settings.ts";

const variableName = ({ text }: SyntaxNode): string => text.replace(/^&?\$/, "");

/** Expressions have names in lower case. As one option of two, a library's class goes by its name as it is written. */
const lowerClassName = (node: SyntaxNode | undefined, scope: Scope): Expression =>
  firstOf([lowerClass(node, scope), external("")]);

/** Its last name. Many libraries have an attribute called `Get` or `Post`, so one of those keeps its vendor's too. */
function className(node: SyntaxNode): string {
  const parts = unaliased(node.text, scopeAt(node)).split("\\");
  const last = parts.at(-1) ?? "";
  return node.parent?.type === "attribute" && isVerb(last) ? `${parts[0]}\\${last}` : last;
}

function asConstantOrClass(node: SyntaxNode): Shape {
  const isClass = node.parent?.first === node && /^(scoped_|class_constant)/.test(node.parent.type);
  return isClass ? { is: "name", name: className(node), lower: lowerClassName } : asName(node);
}

const asString = ({ children }: SyntaxNode): Shape => ({
  is: "text",
  parts: children.map((part) => (/^(string_content|escape_sequence)$/.test(part.type) ? part.text : part)),
});

function asOperation(node: SyntaxNode): Shape | undefined {
  const [left, right] = [node.first, node.last];
  if (node.has("??")) return { is: "fallback", preferred: left, otherwise: right };
  if (!left || !right || !node.has(".")) return undefined;
  // `A::class . ":b"` names a method, as `[A::class, "b"]` does.
  return isClassName(left) ? { is: "list", items: [left, right] } : { is: "text", parts: [left, right] };
}

function asMember(node: SyntaxNode): Shape | undefined {
  if (isClassName(node)) return { is: "same", value: node.first };
  const { last } = node;
  // Symfony's and PSR's constants, which no indexed file declares.
  const verb = node.type.startsWith("class")
    ? /^METHOD_(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/.exec(last?.text ?? "")?.[1]
    : undefined;
  if (verb) return asText(verb);
  const isComputed = node.first?.role === "object" && last?.type !== "name";
  return !last || isComputed ? undefined : { is: "member", owner: node.first, name: variableName(last) };
}

/** An entry without a key is named by its place. */
function toEntries({ first, last, children }: SyntaxNode, index: number): WrittenEntry[] {
  if (!first || !last) return [];
  if (children.length > 1) return [[wordOf(first)?.text ?? first.text, last]];
  return [last.type === "variadic_unpacking" ? [SPREAD, last] : [String(index), last]];
}

const asArray = ({ children }: SyntaxNode): Shape =>
  children.some((element) => element.children.length > 1)
    ? { is: "record", entries: children.flatMap(toEntries) }
    : { is: "list", items: children.flatMap(({ last }) => last ?? []) };

function argumentsIn(node: SyntaxNode): Pick<WrittenCall, "values" | "named"> {
  const [values, named] = [[] as SyntaxNode[], [] as WrittenEntry[]];
  for (const { first, last } of node.child("arguments")?.children ?? []) {
    if (last && first?.role === "name" && first !== last) named.push([first.text, last]);
    else if (last) values.push(last);
  }
  return { values, named };
}

function asFunctionCall(node: SyntaxNode): WrittenCall | undefined {
  const callee = node.first;
  if (!callee) return undefined;
  const call = { callee, name: isName(callee) ? callee.text.replace(/^\\/, "") : "", ...argumentsIn(node) };
  // `\sprintf` names the language's own function, and is no import.
  const own = /^\\\w+$/.test(callee.text) ? { ...call, lower: (): Expression => UNKNOWN } : call;
  return call.name === "curl_exec" ? { ...own, named: curlOptionsOf(node) } : own;
}

function asMethodCall(node: SyntaxNode): WrittenCall | undefined {
  const [callee, receiver] = [node.field("name"), node.first];
  if (callee?.type !== "name") return undefined;
  return { callee, receiver, isSuper: callee.text === "__construct", ...argumentsIn(node) };
}

function asConstruction(node: SyntaxNode): WrittenCall | undefined {
  const callee = node.first;
  if (!callee || !isName(callee)) return undefined;
  return { callee, name: className(callee), lower: (scope) => lowerClassName(callee, scope), ...argumentsIn(node) };
}

/** An annotation is a child of its declaration, and was not walked. */
function asAttribute(node: SyntaxNode): WrittenCall | undefined {
  const call = asConstruction(node);
  return call && { ...call, isDecorator: true, decorates: node.parent?.field("name") };
}

const asKeyword = (name: string, node: SyntaxNode): WrittenCall => ({
  callee: node,
  name,
  values: node.children,
  lower: () => external(name),
});

function toParameter(node: SyntaxNode, index: number): WrittenParameter {
  return {
    name: variableName(node.field("name") ?? node),
    index,
    otherwise: node.field("default_value"),
    gathers: node.type === "variadic_parameter" ? "list" : undefined,
    isField: node.type === "property_promotion_parameter",
    decorators: node.field("attributes")?.children.flatMap(({ children }) => children),
  };
}

function asFunction(node: SyntaxNode): WrittenFunction {
  const [name, body] = [node.field("name"), node.field("body")];
  return {
    name,
    body,
    parameters: () => node.field("parameters")?.children.map(toParameter) ?? [],
    result: node.type === "arrow_function" ? body : undefined,
    isConstructor: name?.text === "__construct",
  };
}

const declares = (target: SyntaxNode | undefined, value: SyntaxNode | undefined): WrittenBinding[] =>
  target ? [{ target, name: variableName(target), value, declares: true }] : [];

/** The variables that a pattern such as `[$a, "b" => $c]` fills. */
function filledBy(target: SyntaxNode | undefined, value: SyntaxNode | undefined): WrittenBinding[] {
  if (target?.type === "variable_name") return declares(target, value);
  if (target?.type !== "list_literal") return target ? [{ target, value }] : [];
  return target.children.flatMap((part, index, parts) => {
    const key = wordOf(parts[index - 1])?.text ?? String(index);
    return part.type === "variable_name" ? declares(part, value).map((binding) => ({ ...binding, path: [key] })) : [];
  });
}

function asLoop({ children: [list, each] }: SyntaxNode): WrittenBinding[] {
  return filledBy(each?.type === "pair" ? each.last : each, list).map((binding) => ({ ...binding, isEach: true }));
}

const FACADE = /^(Route|Http)$/;

/** A class that is named in full needs no import, and nor does a facade outside a namespace. */
const qualifiedIn = ({ first }: SyntaxNode): string | undefined =>
  first?.type === "qualified_name" || (first?.role === "scope" && FACADE.test(first.text))
    ? first.text.replace(/^\\/, "")
    : undefined;

export const formulas: FormulaSyntax = {
  frameworks,
  lowerValue,
  lowerType: (node, scope) => lowerType(node?.text, scope),
  values: {
    string: (node) => asText(wordOf(node)?.text ?? ""),
    "integer boolean": (node) => asText(node.text),
    encapsed_string: asString,
    binary_expression: asOperation,
    conditional_expression: (node) =>
      node.field("body")
        ? { is: "either", options: node.children.slice(1), condition: node.first }
        : { is: "fallback", preferred: node.first, otherwise: node.last },
    match_block: (node) => ({ is: "either", options: node.children.map(({ last }) => last) }),
    "parenthesized_expression cast_expression error_suppression_expression assignment_expression match_expression": (
      node,
    ) => ({ is: "same", value: node.last }),
    augmented_assignment_expression: (node) => (node.has("??=") ? { is: "same", value: node.last } : undefined),
    variable_name: (node) => (node.text === "$this" ? { is: "this" } : { is: "name", name: variableName(node) }),
    "name qualified_name": asConstantOrClass,
    relative_scope: (node) => (node.text === "parent" ? { is: "name", name: "", lower: lowerClass } : { is: "this" }),
    null: asNothing,
    "member_access_expression nullsafe_member_access_expression scoped_property_access_expression class_constant_access_expression":
      asMember,
    subscript_expression: (node) => ({ is: "item", owner: node.first, index: node.children[1] }),
    array_creation_expression: asArray,
    variadic_unpacking: (node) => ({ is: "spread", value: node.first }),
  },
  calls: {
    function_call_expression: asFunctionCall,
    "member_call_expression nullsafe_member_call_expression scoped_call_expression": asMethodCall,
    object_creation_expression: asConstruction,
    attribute: asAttribute,
    "require_expression require_once_expression include_expression include_once_expression": (node) =>
      asKeyword("require", node),
    return_statement: (node) =>
      node.parent?.type === "root" && SETTINGS_FILE.test(scopeAt(node)?.file.path ?? "")
        ? asKeyword("return", node)
        : undefined,
  },
  functions: { "function_definition method_declaration anonymous_function arrow_function": asFunction },
  bindings: {
    assignment_expression: (node) => filledBy(node.first, node.last),
    augmented_assignment_expression: (node) =>
      filledBy(node.first, node.last).map((binding) => ({ ...binding, appends: node.has(".=") })),
    foreach_statement: asLoop,
    const_element: (node) => declares(node.first, node.last),
    property_element: (node) => declares(node.first, node.field("default_value")),
    enum_case: (node) => declares(node.field("name"), node.field("value")),
  },
  returns: { return_statement: (node) => node.first },
  imports: {
    namespace_use_declaration: (node) =>
      importsOf(node)
        .map(({ name }) => name)
        .join(" "),
    "object_creation_expression scoped_call_expression named_type base_clause attribute": qualifiedIn,
  },
};
