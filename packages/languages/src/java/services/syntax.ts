import { isCapitalised } from "../../facts/names.ts";
import {
  asList,
  asName,
  asNothing,
  asSame,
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
import { lowerType, lowerTypeName } from "../types.ts";
import { lowerReferenced, lowerValue } from "../values.ts";
import { frameworks } from "./all.ts";
import { asBuilderStep, CHECKS, isIdleAnnotation, propertyName, unescaped } from "./written.ts";

const annotationsOf = (node: SyntaxNode): SyntaxNode[] =>
  node.child("modifiers")?.children.filter(({ type }) => type.endsWith("annotation")) ?? [];

const nameOf = (declaration: SyntaxNode): string =>
  ((declaration.child("variable_declarator") ?? declaration).field("name") ?? declaration).text;

function toParameter(node: SyntaxNode, index: number): WrittenParameter {
  const gathers = node.type === "spread_parameter" ? "list" : undefined;
  return { name: nameOf(node), index, gathers, decorators: annotationsOf(node) };
}

function asFunction(node: SyntaxNode): WrittenFunction {
  const [list, body] = [node.field("parameters"), node.field("body")];
  return {
    name: node.field("name"),
    body,
    parameters: () => (list?.type === "identifier" ? [list] : (list?.children ?? [])).map(toParameter),
    result: node.type === "lambda_expression" && body?.type !== "block" ? body : undefined,
    isConstructor: node.type === "constructor_declaration",
  };
}

const argumentsOf = (node: SyntaxNode): readonly SyntaxNode[] => node.field("arguments")?.children ?? [];

function asInvocation(node: SyntaxNode): WrittenCall | undefined {
  const callee = node.field("name");
  if (!callee || CHECKS.has(callee.text)) return undefined;
  return { callee, receiver: node.field("object"), values: argumentsOf(node) };
}

/** The outer type of `new Request.Builder()` is its receiver. */
function asConstruction(node: SyntaxNode): WrittenCall | undefined {
  const written = node.field("type");
  const type = written?.type === "generic_type" ? written.first : written;
  if (!type) return undefined;
  const outer = type.first;
  const receiver = outer && isCapitalised((outer.last ?? outer).text) ? outer : undefined;
  return { callee: type.last ?? type, receiver, values: argumentsOf(node) };
}

function asAnnotation(node: SyntaxNode): WrittenCall | undefined {
  const [name, given] = [node.field("name"), argumentsOf(node)];
  if (!name || isIdleAnnotation(name.text, node.parent?.parent)) return undefined;
  const isNamed = given[0]?.type === "element_value_pair";
  return {
    callee: name.last ?? name,
    values: isNamed ? [] : given,
    named: isNamed ? given.map((pair): WrittenEntry => [pair.first?.text ?? "", pair.last ?? pair]) : undefined,
    lower: (scope) => lowerTypeName(name, scope),
    // One that is an argument of another is only a value.
    isDecorator: node.parent?.type === "modifiers",
  };
}

/** `emitter::send` is as good as a call, since the emitter has the topic. */
const isSender = ({ first, last }: SyntaxNode): boolean =>
  Boolean(last?.text.startsWith("send") && /emitter$/i.test(first?.text ?? ""));

function asString({ text }: SyntaxNode): Shape {
  return asText(unescaped(text.startsWith('"""') ? text.slice(3, -3).trim() : text.slice(1, -1)));
}

const asType = (node: SyntaxNode): Shape => ({ is: "name", name: (node.last ?? node).text, lower: lowerTypeName });

/** `Topic.ORDERS.getName()` reads what the constant was made with. */
function asPartOfConstant(node: SyntaxNode): Shape | undefined {
  const owner = node.first;
  if (owner?.type !== "field_access" || argumentsOf(node).length > 0) return undefined;
  const [constant, method] = [owner.last?.text ?? "", node.field("name")?.text ?? ""];
  const isRead = method.startsWith("get") && constant === constant.toUpperCase();
  return isRead ? { is: "member", owner, name: propertyName(method) } : undefined;
}

/** Its one argument, or each by the names of the constructor's parameters, or else of the fields that Lombok makes one from. */
function asEnumArguments(list: SyntaxNode): Shape | undefined {
  const members = list.parent?.type === "enum_constant" ? list.parent.parent?.last : undefined;
  if (!members) return undefined;
  if (list.children.length === 1) return asSame(list);
  const holders =
    members.child("constructor_declaration")?.field("parameters")?.children ??
    members.childrenOfType("field_declaration").filter((field) => !field.child("modifiers")?.has("static"));
  const entries = list.children.flatMap((value, index): WrittenEntry[] => {
    const holder = holders[index];
    return holder ? [[nameOf(holder), value]] : [];
  });
  return { is: "record", entries };
}

function asSwitch(node: SyntaxNode): Shape {
  const rules = node.field("body")?.childrenOfType("switch_rule") ?? [];
  const options = rules.flatMap(({ last }) => (last?.type === "expression_statement" ? [last.first] : []));
  return { is: "either", options, condition: node.first };
}

function declares(node: SyntaxNode, value = node.field("value")): WrittenBinding[] | undefined {
  const target = node.field("name");
  return target && [{ target, value, declares: true, isEach: node.type === "enhanced_for_statement" }];
}

function asAssignment(node: SyntaxNode): WrittenBinding[] | undefined {
  const target = node.field("left");
  return target && [{ target, value: node.field("right"), appends: node.has("+=") }];
}

export const formulas: FormulaSyntax = {
  frameworks,
  lowerValue,
  lowerType,
  importsTypes: true,
  values: {
    string_literal: asString,
    character_literal: ({ text }) => asText(text.slice(1, -1)),
    decimal_integer_literal: ({ text }) => asText(text.replace(/\D/g, "")),
    "true false": ({ text }) => asText(text),
    null_literal: asNothing,
    binary_expression: (node) => (node.has("+") ? { is: "text", parts: node.children } : undefined),
    ternary_expression: (node) => ({ is: "either", options: node.children.slice(1), condition: node.first }),
    switch_expression: asSwitch,
    "parenthesized_expression class_literal": asSame,
    "cast_expression array_creation_expression": (node) => ({ is: "same", value: node.field("value") }),
    identifier: asName,
    "type_identifier scoped_type_identifier": asType,
    this: () => ({ is: "this" }),
    field_access: (node) => ({ is: "member", owner: node.first, name: node.last?.text ?? "" }),
    method_reference: (node) =>
      isSender(node) ? undefined : { is: "name", name: "", lower: (_, scope) => lowerReferenced(node, scope) },
    method_invocation: asPartOfConstant,
    argument_list: asEnumArguments,
    array_access: (node) => ({ is: "item", owner: node.first, index: node.last }),
    "array_initializer element_value_array_initializer": asList,
  },
  calls: {
    method_invocation: asInvocation,
    object_creation_expression: asConstruction,
    method_reference: (node) =>
      isSender(node) ? { callee: node.last ?? node, receiver: node.first, values: [] } : undefined,
    "annotation marker_annotation": asAnnotation,
    explicit_constructor_invocation(node): WrittenCall | undefined {
      const callee = node.field("constructor");
      return callee?.type === "super" ? { callee, values: argumentsOf(node), isSuper: true } : undefined;
    },
  },
  functions: { "method_declaration constructor_declaration lambda_expression": asFunction },
  bindings: {
    "variable_declarator resource enhanced_for_statement": (node) =>
      node.parent?.type === "spread_parameter" ? undefined : declares(node),
    enum_constant: (node) => declares(node, node.field("arguments")),
    assignment_expression: asAssignment,
    expression_statement: (node) =>
      node.first?.type === "method_invocation" ? asBuilderStep(node.first, partsOfInvocation) : undefined,
  },
  returns: { return_statement: (node) => node.first },
  imports: { import_declaration: (node) => node.first?.text },
};

function partsOfInvocation(node: SyntaxNode): { owner?: SyntaxNode; name?: SyntaxNode } {
  return node.type === "method_invocation" ? { owner: node.field("object"), name: node.field("name") } : {};
}
