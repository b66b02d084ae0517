import { settingNamed, UNKNOWN } from "@vital/model";
import {
  asName,
  asNothing,
  asSame,
  asText,
  type FormulaSyntax,
  type Shape,
  type WrittenBinding,
  type WrittenCall,
  type WrittenFunction,
  type WrittenParameter,
} from "../../formulas/syntax.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { lowerType, parametersIn } from "../types.ts";
import { lowerValue } from "../values.ts";
import { frameworks } from "./all.ts";
import { asCollection, asConstruction, asFields, asRow } from "./composites.ts";
import { STORE } from "./shapes.ts";
import { formatted } from "./strings.ts";

/** The types of parameters that say nothing of where a request goes. A function is no wrapper for taking one. */
const INERT =
  /^\*?(\w+\.(Context|Ctx|Logger)|http\.(Request|Response|ResponseWriter)|testing\.\w+|error|bool|time\.\w+|\[\]byte|io\.\w+)$/;
const GROUPING = /^(Group|Subrouter|Route)$/;

const isString = (node: SyntaxNode | undefined): node is SyntaxNode => node?.type.endsWith("string_literal") === true;

const unquoted = ({ text }: SyntaxNode): string => text.slice(1, -1);

const inlined = (node: SyntaxNode): string | SyntaxNode => (isString(node) ? unquoted(node) : node);

function asSum(node: SyntaxNode): Shape | undefined {
  const parts: (string | SyntaxNode)[] = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === "binary_expression" && left.has("+") && left.last; left = left.first)
    parts.push(inlined(left.last));
  return left && left !== node ? { is: "text", parts: [inlined(left), ...parts.reverse()] } : undefined;
}

/** The calls that are as good as syntax. */
function asValue(call: SyntaxNode): Shape | undefined {
  const callee = call.first;
  if (!callee || callee.end - callee.start > "fmt.Sprintf".length) return undefined;
  const values = call.last?.children ?? [];
  const [first] = values;
  switch (callee.text) {
    case "string":
      return { is: "same", value: first };
    case "append":
      return { is: "text", parts: values };
    case "fmt.Sprintf":
      return isString(first)
        ? { is: "text", parts: formatted(unquoted(first), values.slice(1).map(inlined)) }
        : undefined;
    default:
      return undefined;
  }
}

function asCall(node: SyntaxNode): WrittenCall | undefined {
  const written = node.first;
  const callee = written?.type === "index_expression" ? written.first : written;
  if (!callee || asValue(node)) return undefined;
  const isMember = callee.type === "selector_expression";
  return {
    callee: (isMember && callee.last) || callee,
    name: isMember || callee.type === "identifier" ? undefined : "",
    receiver: isMember ? callee.first : undefined,
    values: node.field("arguments")?.children ?? [],
    typeArguments: node.field("type_arguments")?.children,
  };
}

function asSelection({ first, last }: SyntaxNode): Shape {
  const name = last?.text ?? "";
  const isMethod = name.startsWith("Method") && /^(\w*http|fiber)$/.test(first?.text ?? "");
  return isMethod ? asText(name.slice("Method".length).toUpperCase()) : { is: "member", owner: first, name };
}

/** Other files know a router that is put in a field by that field alone. */
function asStore(node: SyntaxNode): WrittenCall | undefined {
  const [field, value] = [node.first?.first, node.last?.first];
  if (field?.type !== "selector_expression" || value?.type !== "call_expression") return undefined;
  const isGroup = GROUPING.test(value.first?.field("field")?.text ?? "");
  return isGroup ? { callee: field, name: STORE, values: [field, value], lower: () => UNKNOWN } : undefined;
}

function parametersOf(node: SyntaxNode): WrittenParameter[] {
  const receiver = parametersIn(node.field("receiver"))[0]?.name;
  const others = parametersIn(node.field("parameters")).flatMap(
    ({ name, type, isVariadic }, index): WrittenParameter[] =>
      name && !INERT.test(type?.text ?? "")
        ? [{ name: name.text, index, gathers: isVariadic ? "list" : undefined }]
        : [],
  );
  return receiver ? [{ name: receiver.text, index: "this" }, ...others] : others;
}

/** Such a parameter may have the name of a variable around it: `r` is a router, and far more often a request. */
function isInert(name: SyntaxNode): boolean {
  if (name.end - name.start > 3 || !/^(r|c|w|err)$/.test(name.text)) return false;
  if (name.text === "err") return true;
  for (let outer = name.parent; outer; outer = outer.parent) {
    const parameter = outer.field("parameters")?.children.find(({ first }) => first?.text === name.text);
    if (parameter) return INERT.test(parameter.last?.text ?? "");
  }
  return false;
}

const asFunction = (node: SyntaxNode): WrittenFunction => ({
  name: node.field("name"),
  body: node.field("body"),
  parameters: () => parametersOf(node),
});

/** Of a call's results, the first is the value, and the others say whether there is one. */
function paired(
  targets: readonly SyntaxNode[] | undefined,
  right: SyntaxNode | undefined,
  how: Pick<WrittenBinding, "declares" | "appends">,
): WrittenBinding[] {
  return (targets ?? []).map((target, index) => ({ target, value: right?.children[index], ...how }));
}

/** What a tag such as `env:"TOPIC" default:"orders"` puts in its field. */
function settingIn({ text }: SyntaxNode): string {
  const [, name] = /\b(?:env|envconfig):"(\w+)/.exec(text) ?? [];
  const [, otherwise] = /\b(?:default|envDefault|env-default)[:=]"?([^",]+)/.exec(text) ?? [];
  return name ? settingNamed(name, otherwise) : (otherwise ?? "");
}

function asTagged(field: SyntaxNode): WrittenBinding[] | undefined {
  const [target, value] = [field.field("name"), field.field("tag")];
  const isOfType = field.parent?.parent?.parent?.type === "type_spec";
  return target && value && isOfType && settingIn(value) ? [{ target, value, declares: true }] : undefined;
}

const isBuilder = (type: SyntaxNode | undefined): boolean =>
  type?.type === "qualified_type" && /^(strings\.Builder|bytes\.Buffer)$/.test(type.text);

/** Its type stands for its first value, which is empty. */
function asBuilder(spec: SyntaxNode): WrittenBinding[] | undefined {
  const { first: target, last: value } = spec;
  return target && isBuilder(value) ? [{ target, value, declares: true }] : undefined;
}

/** `b.WriteString(x)` is read as `b += x`. */
function asWriting({ first: call }: SyntaxNode): WrittenBinding[] | undefined {
  const callee = call?.first;
  const target =
    callee?.type === "selector_expression" && callee.last?.text === "WriteString" ? callee.first : undefined;
  return target?.type === "identifier" ? [{ target, value: call?.last?.first, appends: true }] : undefined;
}

function asLoop(node: SyntaxNode): WrittenBinding[] {
  const [key, item] = node.field("left")?.children ?? [];
  const each = item ? [{ target: item, value: node.field("right"), declares: true, isEach: true }] : [];
  return key ? [{ target: key, value: undefined, declares: true }, ...each] : [];
}

/** What is returned beside an error is not meant to be used. */
function returnedBy({ first: values }: SyntaxNode): SyntaxNode | undefined {
  const first = values?.first;
  const isBlank = first?.type === "nil" || (isString(first) && first.end - first.start === 2);
  return isBlank && first !== values?.last ? undefined : first;
}

export const formulas: FormulaSyntax = {
  frameworks,
  lowerValue,
  lowerType,
  values: {
    "interpreted_string_literal raw_string_literal": (node) =>
      asText(node.role === "tag" ? settingIn(node) : unquoted(node)),
    int_literal: (node) => asText(node.text),
    identifier: (node) => (isInert(node) ? undefined : asName(node)),
    nil: asNothing,
    qualified_type: (node) => (isBuilder(node) ? asText("") : undefined),
    "parenthesized_expression unary_expression type_assertion_expression literal_element": asSame,
    selector_expression: asSelection,
    index_expression: ({ first, last }) => ({ is: "item", owner: first, index: last }),
    variadic_argument: ({ first }) => ({ is: "spread", value: first }),
    binary_expression: asSum,
    call_expression: asValue,
    composite_literal: (node) => (asConstruction(node) ? undefined : { is: "same", value: node.field("body") }),
    literal_value: asCollection,
  },
  calls: {
    call_expression: asCall,
    composite_literal: asConstruction,
    literal_value: asRow,
    assignment_statement: asStore,
  },
  functions: { "function_declaration method_declaration func_literal": asFunction },
  bindings: {
    "var_spec const_spec": (node) =>
      asBuilder(node) ?? paired(node.fields("name"), node.field("value"), { declares: true }),
    short_var_declaration: ({ first, last }) => paired(first?.children, last, { declares: true }),
    assignment_statement: (node) => paired(node.first?.children, node.last, { appends: node.has("+=") }),
    expression_statement: asWriting,
    range_clause: asLoop,
    field_declaration: asTagged,
    composite_literal: asFields,
  },
  returns: { return_statement: returnedBy },
  imports: { import_spec: (node) => node.field("path")?.text },
};
