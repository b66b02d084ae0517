import { SPREAD } from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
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
import { argumentsOf, lastNameOf, stringOf } from "../arguments.ts";
import { decoratorNamesOf } from "../definitions.ts";
import { fixtureOf } from "../frameworks/pytest.ts";
import { isOuterName } from "../outer-names.ts";
import { lowerType } from "../types.ts";
import { calleeOf, lowerValue } from "../values.ts";
import { frameworks } from "./all.ts";
import { PERCENT_FIELD } from "./strings.ts";

/** Beyond any position, for a parameter that can only be given by its name. */
const KEYWORD_ONLY = 255;
const PATTERNS: ReadonlySet<string> = new Set(["pattern_list", "tuple_pattern", "list_pattern", "tuple", "list"]);
const ADDS_TO_LIST: ReadonlySet<string> = new Set(["append", "extend", "insert"]);

function partsOfString(node: SyntaxNode): (string | SyntaxNode)[] {
  const prefix = node.first?.text ?? "";
  return node.children.flatMap((part) => {
    if (part.type === "interpolation") return part.first ?? [];
    if (part.type !== "string_content") return [];
    const text = /r/i.test(prefix) ? part.text : part.text.replace(/\\(?:\r?\n|([\\'"]))/g, "$1");
    return /[ft]/i.test(prefix) ? text.replace(/([{}])\1/g, "$1") : text;
  });
}

/** `"…" % values`, where the fields and the values can be paired as they are written. */
function asFormatted(format: SyntaxNode, given: SyntaxNode): Shape {
  const values = given.type === "tuple" ? [...given.children] : [given];
  const entries = new Map(given.type === "dictionary" ? given.children.flatMap(toEntries) : []);
  const pieces = partsOfString(format).flatMap((part) => {
    if (typeof part !== "string") return [part];
    // Splitting gives each field's name between the texts around it.
    return part.split(PERCENT_FIELD).map((piece: string | undefined, index) => {
      if (index % 2 === 0) return piece ?? "";
      return (piece === undefined ? values.shift() : entries.get(piece)) ?? `{${piece ?? ""}}`;
    });
  });
  return { is: "text", parts: pieces };
}

function asOperation(node: SyntaxNode): Shape | undefined {
  const [left, right] = [node.first, node.last];
  if (!left || !right) return undefined;
  if (node.has("+")) return { is: "text", parts: [left, right] };
  return node.has("%") && left.type === "string" ? asFormatted(left, right) : undefined;
}

/** A constant that is a format. */
function asFormatCall(node: SyntaxNode): WrittenCall | undefined {
  const [left, right] = [node.first, node.last];
  if (!node.has("%") || !right || !(left?.type === "identifier" || left?.type === "attribute")) return undefined;
  return { callee: node, name: "%", receiver: left, values: [right] };
}

function toEntries(node: SyntaxNode): WrittenEntry[] {
  const [key, value] = [node.first, node.last];
  if (!key || !value) return [];
  if (node.type === "dictionary_splat") return [[SPREAD, value]];
  const name = node.type === "pair" ? stringOf(key) : key.text;
  if (name !== undefined) return [[name, value]];
  // A key that is computed is also an entry of its own, under its text in brackets.
  return [
    [`[${key.text}]`, key],
    [key.text, value],
  ];
}

const isNamed = ({ type }: SyntaxNode): boolean => type === "keyword_argument" || type === "dictionary_splat";

function asCall(node: SyntaxNode, callee: SyntaxNode | undefined): WrittenCall | undefined {
  if (!callee) return undefined;
  const attribute = callee.type === "attribute" ? callee.last : undefined;
  const given = argumentsOf(node);
  const hasNamed = given.some(isNamed);
  const values = hasNamed ? given.filter((value) => !isNamed(value)) : given;
  const isSuper = attribute?.text === "__init__";
  return {
    callee: attribute ?? callee,
    name: attribute || callee.type === "identifier" ? undefined : "",
    receiver: attribute && callee.first,
    // `Base.__init__(self, …)`
    values: isSuper && callee.first?.type !== "call" ? values.slice(1) : values,
    named: hasNamed ? given.filter(isNamed).flatMap(toEntries) : undefined,
    isDecorator: node.type === "decorator" || node.parent?.type === "decorator",
    isSuper,
  };
}

/** Rules see a decorator's arguments and not its receiver, so `@action.mapping.delete` is given its action. */
function asBareDecorator(node: SyntaxNode): WrittenCall | undefined {
  const call = node.first?.type === "call" ? undefined : asCall(node, node.first);
  const action = call?.receiver?.type === "attribute" && lastNameOf(call.receiver) === "mapping" && call.receiver.first;
  return call && action ? { ...call, named: [["mapping", action]] } : call;
}

/** `config["NAME"] = value` */
function asSettingCall({ first: assignment }: SyntaxNode): WrittenCall | undefined {
  const target = assignment?.type === "assignment" ? assignment.first : undefined;
  if (target?.type !== "subscript" || lastNameOf(target) !== "config" || !target.last || !assignment?.last)
    return undefined;
  return { callee: target, name: "__setitem__", receiver: target.first, values: [target.last, assignment.last] };
}

const scopeAt = (node: SyntaxNode): Scope | undefined => node.scope as Scope | undefined;

/** `Annotated[Client, Depends(make)]` is the same as that default. */
function defaultOf(parameter: SyntaxNode): SyntaxNode | undefined {
  const note = parameter.field("type")?.first?.child("type_parameter")?.last?.first;
  return note?.type === "call" && lastNameOf(note) === "Depends" ? note : parameter.field("value");
}

function parametersOf(node: SyntaxNode, hasReceiver: boolean): WrittenParameter[] {
  const written: WrittenParameter[] = [];
  let position = hasReceiver ? -1 : 0;
  for (const parameter of node.field("parameters")?.children ?? []) {
    const pattern = (parameter.type.endsWith("_parameter") && parameter.first) || parameter;
    const index = position < 0 ? "this" : position;
    if (pattern.type === "identifier") {
      written.push({ name: pattern.text, index, otherwise: defaultOf(parameter), supplier: fixtureOf(pattern) });
      position++;
    } else if (pattern.type !== "positional_separator") {
      const gathers = pattern.type === "list_splat_pattern" ? "list" : "record";
      if (pattern.first) written.push({ name: pattern.first.text, index: Math.max(position, 0), gathers });
      position = KEYWORD_ONLY;
    }
  }
  return written;
}

function asFunction(node: SyntaxNode): WrittenFunction {
  const name = node.field("name");
  const isMethod = scopeAt(node)?.kind === "class";
  const decorators = isMethod ? decoratorNamesOf(node) : [];
  return {
    name,
    body: node.field("body"),
    parameters: () => parametersOf(node, isMethod && !decorators.includes("staticmethod")),
    isConstructor: isMethod && name?.text === "__init__",
    isGetter: decorators.some((decorator) => decorator.endsWith("property")),
  };
}

function asLambda(node: SyntaxNode): WrittenFunction {
  const body = node.field("body");
  return { body, result: body, parameters: () => parametersOf(node, false) };
}

/** Assigning to a name declares it, unless the function shares it with the code around it. */
function bindingsOf(
  node: SyntaxNode,
  target: SyntaxNode | undefined,
  bound: Omit<WrittenBinding, "target">,
): WrittenBinding[] {
  if (!target) return [];
  if (PATTERNS.has(target.type)) {
    const { path = [], value, isEach } = bound;
    const values = value?.type === "expression_list" && !isEach && path.length === 0 ? value.children : undefined;
    return target.children.flatMap((part, index) =>
      bindingsOf(node, part, values ? { value: values[index] } : { ...bound, path: [...path, `${index}`] }),
    );
  }
  if (target.type !== "identifier") return target.type === "attribute" ? [{ ...bound, target }] : [];
  const scope = scopeAt(node);
  if (scope?.outsideBlocks.kind === "class" && !bound.isAhead) return [{ ...bound, target, memberOf: "type" }];
  return [{ ...bound, target, declares: !bound.appends && !(scope && isOuterName(target, scope)) }];
}

function asAddition(node: SyntaxNode): WrittenBinding[] | undefined {
  const callee = node.first;
  const list = callee?.type === "attribute" && node.parent?.type === "expression_statement" ? callee.first : undefined;
  if (list?.type !== "identifier" || !ADDS_TO_LIST.has(lastNameOf(callee))) return undefined;
  return bindingsOf(node, list, { value: argumentsOf(node).at(-1), appends: true });
}

/** Its list holds one item at a time. That suits routes, but not the parts of one path, which stay unknown. */
function asComprehension(node: SyntaxNode): WrittenBinding[] | undefined {
  const loop = node.child("for_in_clause");
  const isWhole = node.first?.type === "call" && !/^(str|format|quote\w*|[lr]?strip)$/.test(lastNameOf(node.first));
  const value = isWhole ? loop?.field("right") : loop;
  return bindingsOf(node, loop?.first, { value, isEach: true, isAhead: true });
}

/** A test that pytest runs for each row of a table is as a loop over that. */
function asParametrized({ parent }: SyntaxNode): WrittenBinding[] | undefined {
  if (parent?.type !== "decorated_definition") return undefined;
  return parent.childrenOfType("decorator").flatMap(({ first: call }) => {
    const [target, value] = call?.type === "call" && lastNameOf(call) === "parametrize" ? argumentsOf(call) : [];
    if (!target || !value) return [];
    const isString = target.type === "string";
    const names = (isString ? [target] : target.children).flatMap((each) => stringOf(each)?.match(/\w+/g) ?? []);
    const pathTo = (index: number): string[] => (isString && names.length === 1 ? [] : [`${index}`]);
    return names.map((name, index) => ({ target, name, value, path: pathTo(index), declares: true, isEach: true }));
  });
}

/** Each name of `from a import b` may be the module `a.b`. */
function specifiersOf(node: SyntaxNode): string {
  const module = node.field("module_name")?.text;
  const names = node.fields("name").map((clause) => (clause.field("name") ?? clause).text);
  return module ? [module, ...names.map((name) => `${module}.${name}`)].join(" ") : names.join(" ");
}

export const formulas: FormulaSyntax = {
  frameworks,
  lowerValue,
  lowerType,
  values: {
    string: (node) => ({ is: "text", parts: partsOfString(node) }),
    concatenated_string: (node) => ({ is: "text", parts: node.children.flatMap(partsOfString) }),
    integer: (node) => asText(node.text),
    binary_operator: asOperation,
    boolean_operator: (node) =>
      node.has("or")
        ? { is: "fallback", preferred: node.first, otherwise: node.last }
        : { is: "same", value: node.last },
    conditional_expression: ({ children: [chosen, condition, other] }) => ({
      is: "either",
      options: [chosen, other],
      condition,
    }),
    "parenthesized_expression await": asSame,
    "assignment named_expression": (node) => ({ is: "same", value: node.last }),
    "identifier true false": asName,
    none: asNothing,
    attribute: (node) => ({ is: "member", owner: node.first, name: node.last?.text ?? "" }),
    subscript: (node) => ({ is: "item", owner: node.first, index: node.field("subscript") }),
    dictionary: (node) => ({ is: "record", entries: node.children.flatMap(toEntries) }),
    "list tuple set expression_list": asList,
    "list_comprehension generator_expression": (node) => ({ is: "list", items: node.children.slice(0, 1) }),
    list_splat: (node) => ({ is: "spread", value: node.first }),
  },
  calls: {
    call: (node) => asCall(node, calleeOf(node)),
    decorator: asBareDecorator,
    binary_operator: asFormatCall,
    expression_statement: asSettingCall,
  },
  functions: { function_definition: asFunction, lambda: asLambda },
  bindings: {
    assignment: (node) => bindingsOf(node, node.first, { value: node.field("right") }),
    augmented_assignment: (node) =>
      node.has("+=") ? bindingsOf(node, node.first, { value: node.last, appends: true }) : undefined,
    named_expression: (node) => bindingsOf(node, node.first, { value: node.last }),
    for_statement: (node) => bindingsOf(node, node.first, { value: node.field("right"), isEach: true }),
    "list_comprehension generator_expression": asComprehension,
    as_pattern: (node) => bindingsOf(node, node.field("alias")?.first, { value: node.first }),
    call: asAddition,
    function_definition: asParametrized,
  },
  // A generator that makes a client is a fixture, a dependency or a context manager.
  returns: { "return_statement yield": (node) => node.first },
  imports: { "import_statement import_from_statement": specifiersOf },
};
