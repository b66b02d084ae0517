import { SPREAD, UNKNOWN } from "@vital/model";
import {
  asList,
  asName,
  asNothing,
  asSame,
  asTemplate,
  asText,
  type FormulaSyntax,
  type Shape,
  type WrittenBinding,
  type WrittenCall,
  type WrittenEntry,
  type WrittenFunction,
  type WrittenParameter,
} from "../../formulas/syntax.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { MAIN_EXPORT } from "../modules.ts";
import { argumentsOf, calledName, loadedSpecifier, parametersOf, unquoted, withoutCasts } from "../nodes.ts";
import { lowerType } from "../types.ts";
import { isEitherSide, lowerValue } from "../values.ts";
import { frameworks } from "./all.ts";
import { REQUEST_ARGUMENTS } from "./generated.ts";
import { handlerTitle } from "./handler-titles.ts";
import { regexText } from "./patterns.ts";

interface Part {
  target: SyntaxNode;
  path?: string[];
  otherwise?: SyntaxNode;
}

function partsOf(pattern: SyntaxNode | undefined, path?: string[]): Part[] {
  const inner = (key: string): string[] => [...(path ?? []), key];
  if (!pattern) return [];
  switch (pattern.type) {
    case "shorthand_property_identifier_pattern":
      return [{ target: pattern, path: inner(pattern.text) }];
    case "pair_pattern":
      return partsOf(pattern.field("value"), inner(unquoted(pattern.field("key") ?? pattern)));
    case "assignment_pattern":
    case "object_assignment_pattern":
      return partsOf(pattern.field("left"), path).map((part) => ({ otherwise: pattern.field("right"), ...part }));
    case "object_pattern":
      return pattern.children.flatMap((property) => partsOf(property, path ?? []));
    case "array_pattern":
      return pattern.children.flatMap((item, index) => partsOf(item, inner(String(index))));
    case "rest_pattern":
      return partsOf(pattern.first, path);
    default:
      return [{ target: pattern, path }];
  }
}

const decoratorsOf = (node: SyntaxNode): SyntaxNode[] =>
  node.fields("decorator").map((decorator) => decorator.child("call_expression") ?? decorator);

function toParameters(node: SyntaxNode, index: number): WrittenParameter[] {
  const pattern = node.field("pattern") ?? node;
  const isField = node.has("readonly") || node.child("accessibility_modifier") !== undefined;
  const gathers = pattern.type === "rest_pattern" ? "list" : undefined;
  return partsOf(pattern).map(({ target, path, otherwise = path ? undefined : node.field("value") }) => {
    return { name: target.text, index, path, otherwise, gathers, isField, decorators: decoratorsOf(node) };
  });
}

function asFunction(node: SyntaxNode): WrittenFunction {
  const [name, body] = [node.field("name"), node.field("body")];
  return {
    name,
    body,
    parameters: () => parametersOf(node).flatMap(toParameters),
    result: body?.type === "statement_block" ? undefined : body,
    isConstructor: node.type === "method_definition" && name?.text === "constructor",
    isGetter: node.has("get"),
  };
}

function asCall(node: SyntaxNode, written: SyntaxNode | undefined): WrittenCall | undefined {
  // The grammar reads `await f<T>(x)` as a call of `await f`.
  const callee = withoutCasts(written?.type === "await_expression" ? written.first : written);
  if (!callee) return undefined;
  const property = callee.type === "member_expression" ? callee.field("property") : undefined;
  return {
    callee: property ?? callee,
    name: property || callee.type === "identifier" ? undefined : "",
    receiver: property && callee.first,
    values: argumentsOf(node),
    typeArguments: node.field("type_arguments")?.children,
    isDecorator: node.type === "decorator" || node.parent?.type === "decorator",
    isSuper: callee.type === "super",
  };
}

function asRequestArguments({ first: value }: SyntaxNode): WrittenCall | undefined {
  const [url, options, other] = value?.type === "object" ? value.children : [];
  const isRequest = value && !other && url?.first?.text === "url" && options?.first?.text === "options";
  return isRequest ? { callee: url, name: REQUEST_ARGUMENTS, values: [value], lower: () => UNKNOWN } : undefined;
}

/** Only one that may be about a path or a topic is worth a formula. */
function asRegex(node: SyntaxNode): Shape | undefined {
  const source = node.text.slice(1, node.text.lastIndexOf("/"));
  return /\\[/.]/.test(source) ? asText(regexText(source)) : undefined;
}

function toEntries(property: SyntaxNode): WrittenEntry[] {
  const [key, value] = [property.field("key") ?? property.field("name"), property.field("value") ?? property];
  if (property.type === "spread_element") return property.first ? [[SPREAD, property.first]] : [];
  return [[unquoted(key ?? property), value]];
}

function asOperation(node: SyntaxNode): Shape | undefined {
  const [left, right] = [node.field("left"), node.field("right")];
  if (isEitherSide(node)) return { is: "fallback", preferred: left, otherwise: right };
  if (node.has("&&")) return { is: "same", value: right };
  return left && right && node.has("+") ? { is: "text", parts: [left, right] } : undefined;
}

/** A wrapper leaves a URL as it is if that has a host, which the path that it is given then lacks. */
function asChoice({ children: [condition, ...options] }: SyntaxNode): Shape {
  const isOfHost =
    condition?.type === "call_expression" &&
    calledName(condition) === "startsWith" &&
    argumentsOf(condition)[0]?.text.startsWith("http", 1);
  return isOfHost && options[0]?.type === "identifier"
    ? { is: "same", value: options[1] }
    : { is: "either", options, condition };
}

function asAssignment(node: SyntaxNode): WrittenBinding[] {
  const [target, value] = [node.field("left"), node.field("right")];
  const exported = target?.type === "member_expression" && /^(?:module\.)?exports(?:\.([\w$]+))?$/.exec(target.text);
  if (exported) return [{ target, value, name: exported[1] ?? MAIN_EXPORT, memberOf: "module" }];
  return partsOf(target).map((part) => ({ ...part, value, appends: node.has("+=") }));
}

const declares = (pattern: SyntaxNode | undefined, value: SyntaxNode | undefined, isEach = false): WrittenBinding[] =>
  partsOf(pattern).map((part) => ({ ...part, value, declares: true, isEach }));

export const formulas: FormulaSyntax = {
  frameworks,
  lowerValue,
  lowerType,
  handlerTitle,
  inert:
    "type_annotation type_parameters type_arguments type_alias_declaration interface_declaration function_signature ambient_declaration",
  values: {
    string: (node) => asText(unquoted(node)),
    regex: asRegex,
    number: (node) => asText(node.text),
    template_string: (node) =>
      asTemplate(node, [1, 1], (part) => (part.type === "template_substitution" ? part.first : undefined)),
    binary_expression: asOperation,
    ternary_expression: asChoice,
    "parenthesized_expression as_expression satisfies_expression non_null_expression await_expression stand_in": asSame,
    assignment_expression: (node) => ({ is: "same", value: node.field("right") }),
    "identifier shorthand_property_identifier true false": asName,
    "null undefined": asNothing,
    this: () => ({ is: "this" }),
    member_expression: (node) => ({ is: "member", owner: node.first, name: node.last?.text ?? "" }),
    subscript_expression: (node) => ({ is: "item", owner: node.first, index: node.field("index") }),
    object: (node) => ({ is: "record", entries: node.children.flatMap(toEntries) }),
    array: asList,
    spread_element: (node) => ({ is: "spread", value: node.first }),
    call_expression: (node) => (loadedSpecifier(node) ? { is: "name", name: "" } : undefined),
  },
  calls: {
    call_expression: (node) => asCall(node, node.field("function")),
    new_expression: (node) => asCall(node, node.field("constructor")),
    return_statement: asRequestArguments,
    decorator: (node) => (node.first?.type === "call_expression" ? undefined : asCall(node, node.first)),
  },
  functions: {
    "arrow_function function_expression function_declaration generator_function generator_function_declaration method_definition":
      asFunction,
  },
  bindings: {
    variable_declarator: (node) => declares(node.field("name"), node.field("value")),
    "public_field_definition field_definition": (node) =>
      declares(node.field("name") ?? node.field("property"), node.field("value")),
    for_in_statement: (node) => declares(node.field("left"), node.has("of") ? node.field("right") : undefined, true),
    "assignment_expression augmented_assignment_expression": asAssignment,
    enum_assignment: (node) => declares(node.first, node.last).map((binding) => ({ ...binding, memberOf: "type" })),
    export_statement(node): WrittenBinding[] {
      const value = node.field("value");
      return value ? [{ target: value, value, name: "default", declares: true }] : [];
    },
  },
  returns: { return_statement: (node) => node.first },
  imports: { import_statement: (node) => node.field("source")?.text, call_expression: loadedSpecifier },
};
