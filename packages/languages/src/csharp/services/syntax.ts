import { type Expression, firstOf } from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
import {
  asList,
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
import { isVerb } from "../../formulas/words.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { hasModifier, writtenParameters } from "../members.ts";
import { lastNameOf, lowerType, lowerTypeName, nameOf } from "../types.ts";
import { accessOf, anonymousMembersOf, lowerValue } from "../values.ts";
import { frameworks } from "./all.ts";

function unquoted({ text }: SyntaxNode): string {
  const [opening = "", quote = ""] = /^@?("{3,}|["'])/.exec(text) ?? [];
  const isRaw = quote.length > 1 && !text.startsWith("@");
  const closing = isRaw ? quote : quote.slice(0, 1);
  const inside = text.slice(opening.length - quote.length + closing.length, text.lastIndexOf(closing));
  return isRaw ? inside.trim() : inside;
}

function asInterpolation(node: SyntaxNode): Shape {
  const isRaw = node.child("interpolation_quote") !== undefined;
  const parts = node.children.flatMap((part): (string | SyntaxNode)[] => {
    if (part.type === "interpolation") return part.children.slice(1, 2);
    if (part.type.startsWith("interpolation_")) return [];
    return [isRaw ? part.text.trim() : part.text.replace(/([{}])\1/g, "$1")];
  });
  return { is: "text", parts };
}

function asOperation(node: SyntaxNode): Shape | undefined {
  const [left, right] = [node.field("left"), node.field("right")];
  if (node.has("??")) return { is: "fallback", preferred: left, otherwise: right };
  return left && right && node.has("+") ? { is: "text", parts: [left, right] } : undefined;
}

function asAccess(node: SyntaxNode): Shape {
  const access = accessOf(node);
  if (!access) return { is: "item", owner: node.first, index: node.last?.first?.last };
  const name = nameOf(access.name);
  if (name === "Empty" && /^string$/i.test(access.owner?.text ?? "")) return asText("");
  if (isVerb(name) && /(Method|Verb|Type)s?$/.test(access.owner?.text ?? "")) return asText(name.toUpperCase());
  return access.owner ? { is: "member", owner: access.owner, name } : { is: "name", name };
}

const asItems = (initializer: SyntaxNode | undefined): Shape | undefined =>
  initializer?.first && initializer.first.type !== "assignment_expression" ? asList(initializer) : undefined;

/** `Name = value` and `["name"] = value`. */
function toEntry({ type, first, last }: SyntaxNode): WrittenEntry[] {
  if (type !== "assignment_expression" || !first || !last) return [];
  return [[first.type === "identifier" ? nameOf(first) : unquoted(first.first ?? first), last]];
}

/** A named argument keeps its position too, if one without a name follows. */
function argumentsIn(list: SyntaxNode | undefined, initializer?: SyntaxNode): Pick<WrittenCall, "values" | "named"> {
  const [values, named] = [[] as SyntaxNode[], initializer?.children.flatMap(toEntry) ?? []];
  const all = list?.children ?? [];
  const count = all.findLastIndex(({ children }) => children.length === 1) + 1;
  for (const { children } of all) {
    const [first, value = first] = children;
    if (value && values.length < count) values.push(value);
    if (first && value && first !== value) named.push([nameOf(first), value]);
  }
  return { values, named };
}

const typeArgumentsIn = (name: SyntaxNode | undefined): readonly SyntaxNode[] | undefined =>
  name?.child("type_argument_list")?.children;

function asInvocation(node: SyntaxNode): WrittenCall | undefined {
  const called = node.first;
  const { owner, name } = accessOf(called) ?? {};
  if (!called) return undefined;
  return {
    callee: name ?? called,
    name: nameOf(name),
    receiver: owner,
    typeArguments: typeArgumentsIn(name),
    ...argumentsIn(node.last),
  };
}

/** The type that stands beside a `new()`. */
function typeBeside({ parent }: SyntaxNode): string {
  const declaration = parent?.type === "variable_declarator" ? parent.parent : parent;
  const type = declaration?.type.endsWith("_declaration") ? declaration.field("type") : undefined;
  if (type) return nameOf(lastNameOf(type.type === "nullable_type" ? type.first : type));
  const target = parent?.type === "assignment_expression" ? accessOf(parent.first)?.name : undefined;
  return /(Address|Uri|Url)$/.test(nameOf(target)) ? "Uri" : "new";
}

function asCreation(node: SyntaxNode): WrittenCall {
  const type = lastNameOf(node.field("type"));
  return {
    callee: type ?? node,
    name: type ? nameOf(type) : typeBeside(node),
    typeArguments: typeArgumentsIn(type),
    ...argumentsIn(node.child("argument_list"), node.child("initializer_expression")),
  };
}

/** It is named in brackets, which tells `[Get]` from `Get()`. One on a parameter counts as its method's. */
function asAttribute(node: SyntaxNode): WrittenCall | undefined {
  const type = node.field("name");
  const callee = lastNameOf(type);
  if (!callee) return undefined;
  return {
    callee,
    name: `[${nameOf(callee).replace(/(?<=.)Attribute$/, "")}]`,
    isDecorator: true,
    lower: (scope: Scope): Expression => firstOf([lowerTypeName(type, scope, "Attribute"), lowerTypeName(type, scope)]),
    ...argumentsIn(node.child("attribute_argument_list")),
  };
}

function asBaseCall(callee: SyntaxNode | undefined, list: SyntaxNode | undefined): WrittenCall | undefined {
  return callee && list && { callee, name: "base", isSuper: true, ...argumentsIn(list) };
}

/** An extension's receiver is not among the arguments of its calls. */
function parametersIn(list: SyntaxNode | undefined, isField = false): WrittenParameter[] {
  const all = writtenParameters(list);
  const isExtension = all[0]?.node !== undefined && hasModifier(all[0].node, "this");
  return all.map(({ name, node }, position) => ({
    name: nameOf(name),
    index: isExtension && position === 0 ? "this" : position - Number(isExtension),
    otherwise: node && node !== name && node.last !== name ? node.last : undefined,
    gathers: node ? undefined : "list",
    isField,
  }));
}

const resultIn = (body: SyntaxNode | undefined): SyntaxNode | undefined =>
  body?.type === "arrow_expression_clause" ? body.first : undefined;

function asMethod(node: SyntaxNode): WrittenFunction {
  const body = node.field("body");
  return {
    name: node.field("name"),
    body,
    parameters: () => parametersIn(node.field("parameters")),
    result: resultIn(body),
    isConstructor: node.type === "constructor_declaration",
  };
}

function asLambda(node: SyntaxNode): WrittenFunction {
  const body = node.last;
  return {
    body,
    // What is being configured comes last, as in `(services, client) =>`.
    parameters: () =>
      parametersIn(node.fields("parameters").at(-1)).map((parameter, index, all) => ({
        ...parameter,
        isSubject: index === all.length - 1,
      })),
    result: body?.type === "block" ? undefined : body,
  };
}

function asPrimaryConstructor(node: SyntaxNode): WrittenFunction | undefined {
  const list = node.child("parameter_list");
  const parameters = (): WrittenParameter[] => parametersIn(list, true);
  return list && { name: node.field("name"), body: undefined, parameters, isConstructor: true };
}

function asGetter(node: SyntaxNode): WrittenFunction | undefined {
  const accessors = node.field("accessors");
  const body = accessors ? accessors.first?.field("body") : node.field("value");
  return body && { name: node.field("name"), body, parameters: () => [], result: resultIn(body), isGetter: true };
}

const declares = (target: SyntaxNode | undefined, value: SyntaxNode | undefined, isEach = false): WrittenBinding[] =>
  target?.type === "identifier" ? [{ target, name: nameOf(target), value, declares: true, isEach }] : [];

const isVerbCase = ({ first }: SyntaxNode): boolean =>
  first?.type === "constant_pattern" && isVerb(/\w*(?="?$)/.exec(first.text.slice(-10))?.[0] ?? "");

/** A switch that turns the project's own names of HTTP methods into the library's gives what it is given. */
const translatesVerb = (cases: readonly SyntaxNode[], result: SyntaxNode | undefined): boolean =>
  cases.some(isVerbCase) && /^(Http)?Method\.\w+$/.test(result?.text ?? "");

function asSwitch(node: SyntaxNode): Shape {
  const arms = node.childrenOfType("switch_expression_arm");
  const options = arms.map(({ last }) => last);
  return translatesVerb(arms, options[0]) ? asSame(node) : { is: "either", options, condition: node.first };
}

function asTranslation({ first: value, last }: SyntaxNode): WrittenBinding[] | undefined {
  const cases = last?.children ?? [];
  const assignment = cases.find(isVerbCase)?.child("expression_statement")?.child("assignment_expression");
  return assignment?.first && translatesVerb(cases, assignment.last)
    ? [{ target: assignment.first, value }]
    : undefined;
}

function asAssignment(node: SyntaxNode): WrittenBinding[] | undefined {
  const { first: target, last: value, parent } = node;
  return target && parent?.type !== "initializer_expression" ? [{ target, value, appends: node.has("+=") }] : undefined;
}

/** `builder.Append(…);` changes its builder. What is appended only sometimes is a query's part, or a base. */
function asAppending({ first: value, parent }: SyntaxNode): WrittenBinding[] | undefined {
  let target = value;
  while (target?.type === "invocation_expression" && target.first?.field("name")?.text.startsWith("Append"))
    target = target.first.first;
  if (target === value || target?.type !== "identifier") return undefined;
  const holder = parent?.type === "block" ? parent.parent : parent;
  return /^(if|for|foreach|while)_statement$/.test(holder?.type ?? "") ? undefined : [{ target, value }];
}

export const formulas: FormulaSyntax = {
  frameworks,
  lowerValue,
  lowerType,
  values: {
    "string_literal verbatim_string_literal raw_string_literal character_literal": (node) => asText(unquoted(node)),
    "integer_literal real_literal": (node) => asText(node.text),
    interpolated_string_expression: asInterpolation,
    binary_expression: asOperation,
    conditional_expression: (node) => ({ is: "either", options: node.children.slice(1), condition: node.first }),
    switch_expression: asSwitch,
    "parenthesized_expression await_expression postfix_unary_expression as_expression with_expression": asSame,
    "collection_element expression_element": asSame,
    "cast_expression assignment_expression": (node) => ({ is: "same", value: node.last }),
    "identifier generic_name member_access_expression conditional_access_expression element_access_expression":
      asAccess,
    predefined_type: (node) => ({ is: "name", name: node.text }),
    typeof_expression: (node) => ({
      is: "name",
      name: nameOf(lastNameOf(node.first)),
      lower: (_, scope) => lowerTypeName(node.first, scope),
    }),
    "null_literal throw_expression": asNothing,
    "this base": () => ({ is: "this" }),
    anonymous_object_creation_expression: (node) => ({
      is: "record",
      entries: anonymousMembersOf(node).map(([name, value]) => [nameOf(name), value]),
    }),
    "array_creation_expression implicit_array_creation_expression object_creation_expression implicit_object_creation_expression":
      (node) => asItems(node.child("initializer_expression")),
    initializer_expression: asItems,
    collection_expression: (node) => ({ is: "list", items: node.children.map((item) => item.first ?? item) }),
    spread_element: (node) => ({ is: "spread", value: node.first }),
    invocation_expression: ({ first, last }) =>
      first?.type === "identifier" && first.text === "nameof"
        ? asText(nameOf(accessOf(last?.first?.last)?.name))
        : undefined,
  },
  calls: {
    invocation_expression: asInvocation,
    "object_creation_expression implicit_object_creation_expression": asCreation,
    attribute: asAttribute,
    constructor_initializer: ({ first, last }) => (first?.type === "base" ? asBaseCall(first, last) : undefined),
    base_list: (node) => asBaseCall(node.first, node.child("argument_list") ?? node.first?.child("argument_list")),
  },
  functions: {
    "method_declaration local_function_statement constructor_declaration": asMethod,
    "lambda_expression anonymous_method_expression": asLambda,
    "class_declaration record_declaration struct_declaration": asPrimaryConstructor,
    property_declaration: asGetter,
  },
  bindings: {
    variable_declarator: ({ children }) => declares(children[0], children.length > 1 ? children.at(-1) : undefined),
    property_declaration: (node) =>
      node.field("accessors") && node.field("value") && declares(node.field("name"), node.field("value")),
    foreach_statement: (node) => declares(node.field("left"), node.field("right"), true),
    assignment_expression: asAssignment,
    expression_statement: asAppending,
    switch_statement: asTranslation,
  },
  returns: { return_statement: (node) => node.first },
  imports: { using_directive: (node) => node.last?.text },
};
