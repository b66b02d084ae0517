import { declared, isCallable } from "@vital/model";
import { cachedPer } from "../../facts/caches.ts";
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
import { asBuilderStep, CHECKS, isIdleAnnotation, unescaped } from "../../java/services/written.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { nameOf } from "../imports.ts";
import { propertyNamed } from "../members.ts";
import { isType, lowerType, lowerTypeName, typeIn } from "../types.ts";
import { lowerCallee, lowerReferenced, lowerValue, partsOf } from "../values.ts";
import { frameworks } from "./all.ts";
import { EXTENDS_URL } from "./ktor.ts";

const NAME = /^[\p{L}_][\p{L}\p{N}_]*/u;
/** A block that describes a request assigns to these. */
const REQUEST_PROPERTY = /^(method|uri)$/;
const URL_PROPERTY = /^(host|encodedPath)$/;
const PATH_STEP = /^(path|append(Encoded)?PathSegments)$/;

const nameAfter = (sign: SyntaxNode | undefined, next: SyntaxNode | undefined): string | undefined =>
  next?.type === "string_content" && sign?.text === "$" ? NAME.exec(next.text)?.[0] : undefined;

/** The grammar reads `$name` as two pieces of text. The sign stands for the name. */
function asString({ children }: SyntaxNode): Shape {
  const parts: (string | SyntaxNode)[] = [];
  for (const [index, part] of children.entries()) {
    const value = part.type === "interpolation" ? part.first : nameAfter(part, children[index + 1]) && part;
    const text = value ? "" : part.text.slice(nameAfter(children[index - 1], part)?.length);
    const last = parts.at(-1);
    if (!value && typeof last === "string") parts[parts.length - 1] = last + text;
    else parts.push(value || text);
  }
  return {
    is: "text",
    parts: parts.length > 0 ? parts.map((part) => (typeof part === "string" ? unescaped(part) : part)) : [""],
  };
}

function asInterpolatedName(sign: SyntaxNode): Shape {
  const parts = sign.parent?.children ?? [];
  const name = nameAfter(sign, parts[parts.indexOf(sign) + 1]) ?? "";
  return { is: "name", name, lower: (_, scope) => propertyNamed(name, sign.start, scope, "value") };
}

function asWord(node: SyntaxNode): Shape {
  const name = nameOf(node);
  return name === "null" ? asNothing() : name === "true" || name === "false" ? asText(name) : { is: "name", name };
}

const asReference = (node: SyntaxNode): Shape => ({
  is: "name",
  name: "",
  lower: (_, scope) => lowerReferenced(node, scope),
});

function asAccess(node: SyntaxNode): Shape {
  const [owner, name] = [node.first, nameOf(node.last)];
  if (node.has("::")) return name === "class" ? { is: "same", value: owner } : asReference(node);
  return name === "java" && owner?.has("::") ? { is: "same", value: owner } : { is: "member", owner, name };
}

function asOperation(node: SyntaxNode): Shape | undefined {
  if (node.has("?:")) return { is: "fallback", preferred: node.first, otherwise: node.last };
  return node.has("+") ? { is: "text", parts: node.children } : undefined;
}

const asLast = (node: SyntaxNode): Shape => ({ is: "same", value: node.last });

const asDelegate = ({ last }: SyntaxNode): Shape => ({
  is: "same",
  value: last?.first?.text === "lazy" ? last.last?.last?.last : last,
});

/** Its one argument, or each by the name of the constructor's parameter. */
function asEnumArguments(list: SyntaxNode): Shape | undefined {
  const type = list.parent?.type === "enum_entry" ? list.parent.parent?.parent : undefined;
  const holders = type?.child("primary_constructor")?.child("class_parameters")?.children;
  const toEntry = (argument: SyntaxNode, index: number): WrittenEntry => [
    nameOf(argument.children.length > 1 ? argument.first : holders?.[index]?.child("identifier")),
    argument.last ?? argument,
  ];
  if (holders?.length === 1) return { is: "same", value: list.first?.last };
  return holders && { is: "record", entries: list.children.map(toEntry) };
}

const isCallOf = ({ type, first }: SyntaxNode, name: RegExp): boolean =>
  type === "call_expression" && first?.type === "identifier" && name.test(first.text);

const statementsIn = (call: SyntaxNode): readonly SyntaxNode[] => call.child("annotated_lambda")?.last?.children ?? [];

/** What `buildString` appends only on some condition is most often a query. */
function asBuiltString(node: SyntaxNode): Shape | undefined {
  if (!isCallOf(node, /^buildString$/)) return undefined;
  const appends = statementsIn(node).filter((statement) => isCallOf(statement, /^append$/));
  return { is: "text", parts: appends.flatMap(({ last }) => last?.first?.last ?? []) };
}

const changesPath = (node: SyntaxNode): boolean =>
  isCallOf(node, PATH_STEP) || (node.type === "assignment" && node.first?.text === "encodedPath");

/** What a statement in the block of a request, or of its URL, says of the whole. */
function asPartOfRequest(statement: SyntaxNode, isOfUrl: boolean): WrittenEntry | undefined {
  const { type, first, last } = statement;
  if (!first || !last) return undefined;
  if (type === "assignment")
    return (isOfUrl ? URL_PROPERTY : REQUEST_PROPERTY).test(first.text) ? [first.text, last] : undefined;
  if (isOfUrl && isCallOf(statement, /^takeFrom$/)) return last.first?.last && ["takeFrom", last.first.last];
  const isExtended = isOfUrl
    ? isCallOf(statement, PATH_STEP)
    : isCallOf(statement, /^url$/) && statementsIn(statement).some(changesPath);
  return isExtended ? [EXTENDS_URL, first] : undefined;
}

function argumentsOf(written: readonly SyntaxNode[], isOfUrl = false): Pick<WrittenCall, "values" | "named"> {
  const [values, named] = [[] as SyntaxNode[], [] as WrittenEntry[]];
  for (const argument of written) {
    const value =
      (argument.type === "value_argument" || argument.type === "annotated_lambda" ? argument.last : undefined) ??
      argument;
    if (argument.type === "value_argument" && argument.children.length > 1) named.push([nameOf(argument.first), value]);
    else values.push(value);
    if (value.type !== "lambda_literal") continue;
    for (const statement of value.children) {
      const entry = asPartOfRequest(statement, isOfUrl);
      if (entry) named.push(entry);
    }
  }
  return { values, named };
}

/** Types cannot lead to these, since the receiver of a request's block is the library's. */
const requestExtensionsIn = cachedPer(
  ({ objects, lines }: Scope["file"]) =>
    new Map(
      objects
        .filter((object) => isCallable(object) && lines.textOf(object.layout.signature).includes("HttpRequestBuilder."))
        .map(({ name, key }) => [name.slice(name.lastIndexOf(".") + 1), declared(key)]),
    ),
);

function asCall(node: SyntaxNode): WrittenCall | undefined {
  const { owner, name, values } = partsOf(node);
  if (name && CHECKS.has(name.text)) return undefined;
  const callee = name ?? node.first;
  const typeArguments = node.child("type_arguments")?.children.flatMap((projection) => typeIn(projection) ?? []);
  const lower =
    owner || !name
      ? undefined
      : (scope: Scope) =>
          requestExtensionsIn(scope.file).get(name.text) ??
          scope.file.uses.calleeAt(name.start) ??
          lowerCallee(node, scope);
  return (
    callee && {
      callee,
      name: nameOf(name),
      receiver: owner,
      typeArguments,
      lower,
      ...argumentsOf(values, name?.text === "url"),
    }
  );
}

/** An annotation, or the call of a base's constructor. */
function asConstruction(node: SyntaxNode): WrittenCall | undefined {
  const type = node.child("user_type");
  const callee = type?.childrenOfType("identifier").at(-1);
  const isSuper = node.parent?.type === "delegation_specifier";
  if (!callee || (!isSuper && isIdleAnnotation(callee.text, node.parent?.parent?.parent))) return undefined;
  const given = argumentsOf(node.child("value_arguments")?.children ?? []);
  return { callee, ...given, lower: (scope) => lowerTypeName(type, scope), isSuper, isDecorator: !isSuper };
}

/** In a function's list, a parameter's modifiers and its default are its neighbours. In a class's, they are inside it. */
function parametersIn(list: SyntaxNode | undefined): WrittenParameter[] {
  const parameters: WrittenParameter[] = [];
  let before: SyntaxNode | undefined;
  for (const node of list?.children ?? []) {
    const [previous, modifiers] = [parameters.at(-1), node.child("modifiers") ?? before];
    before = node.type === "parameter_modifiers" ? node : undefined;
    if (/^(class_)?parameter$|variable_declaration$/.test(node.type)) {
      parameters.push({
        name: nameOf(node.child("identifier")),
        index: parameters.length,
        gathers: modifiers?.children.some(({ text }) => text === "vararg") ? "list" : undefined,
        decorators: modifiers?.childrenOfType("annotation").map((each) => each.child("constructor_invocation") ?? each),
        otherwise: node.type === "class_parameter" && !isType(node.last) ? node.last : undefined,
        isField: node.has("val") || node.has("var"),
      });
    } else if (previous && !before) previous.otherwise = node;
  }
  return parameters;
}

function asFunction(node: SyntaxNode): WrittenFunction {
  const body = node.child("function_body") ?? node.child("block");
  return {
    name: node.type === "getter" ? targetOf(node.parent) : node.field("name"),
    body,
    parameters: () => parametersIn(node.child("function_value_parameters")),
    result: body?.type === "function_body" && body.last?.type !== "block" ? body.last : undefined,
    isGetter: node.type === "getter",
  };
}

function asLambda(node: SyntaxNode): WrittenFunction {
  const list = node.child("lambda_parameters");
  const parameters = (): WrittenParameter[] => (list ? parametersIn(list) : [{ name: "it", index: 0 }]);
  return { body: node, parameters, result: node.last };
}

function asClass(node: SyntaxNode): WrittenFunction | undefined {
  const list = node.child("primary_constructor")?.child("class_parameters");
  if (!list && !node.child("delegation_specifiers")) return undefined;
  return {
    name: node.field("name"),
    body: node.child("class_body"),
    parameters: () => parametersIn(list),
    isConstructor: true,
  };
}

const targetOf = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  node?.child("variable_declaration")?.child("identifier");

/** A property, a variable or a loop. */
function declares(node: SyntaxNode): WrittenBinding[] | undefined {
  const target = targetOf(node);
  if (!target) return undefined;
  const next = node.children.find(({ start }) => start > target.start);
  const value = next?.type === "getter" || next?.type === "setter" ? undefined : next;
  return [{ target, value, declares: true, isEach: node.type === "for_statement" }];
}

function asAssignment(node: SyntaxNode): WrittenBinding[] | undefined {
  const target = node.first;
  return target && [{ target, value: node.last, appends: node.has("+=") }];
}

const partsOfCall = (node: SyntaxNode): { owner?: SyntaxNode; name?: SyntaxNode } =>
  node.type === "call_expression" ? partsOf(node) : {};

export const formulas: FormulaSyntax = {
  frameworks,
  lowerValue,
  lowerType,
  importsTypes: true,
  values: {
    "string_literal multiline_string_literal": asString,
    string_content: asInterpolatedName,
    character_literal: ({ text }) => asText(text.slice(1, -1)),
    number_literal: ({ text }) => asText(text.replace(/L$/, "")),
    binary_expression: asOperation,
    if_expression: (node) => ({ is: "either", options: node.children.slice(1), condition: node.first }),
    when_expression: (node) => ({ is: "either", options: node.childrenOfType("when_entry").map(({ last }) => last) }),
    as_expression: asSame,
    "parenthesized_expression annotated_expression labeled_expression block": asLast,
    property_delegate: asDelegate,
    identifier: asWord,
    this_expression: () => ({ is: "this" }),
    navigation_expression: asAccess,
    call_expression: asBuiltString,
    callable_reference: asReference,
    index_expression: (node) => ({ is: "item", owner: node.first, index: node.last }),
    collection_literal: asList,
    spread_expression: (node) => ({ is: "spread", value: node.first }),
    value_arguments: asEnumArguments,
  },
  calls: { "call_expression infix_expression": asCall, "annotation constructor_invocation": asConstruction },
  functions: {
    "function_declaration secondary_constructor anonymous_function getter": asFunction,
    lambda_literal: asLambda,
    "class_declaration object_declaration": asClass,
  },
  bindings: {
    "property_declaration for_statement": declares,
    enum_entry(node): WrittenBinding[] | undefined {
      const target = node.child("identifier");
      return target && [{ target, value: node.child("value_arguments"), declares: true }];
    },
    assignment: asAssignment,
    call_expression: (node) =>
      node.parent?.type === "block" || node.parent?.type === "lambda_literal"
        ? asBuilderStep(node, partsOfCall)
        : undefined,
  },
  returns: { return_expression: (node) => (node.field("label") ? undefined : node.first) },
  imports: { import: (node) => node.first?.text },
};
