import { SPREAD } from "@vital/model";
import { enclosingType } from "../../facts/names.ts";
import {
  asList,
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
import type { SyntaxNode } from "../../syntax/node.ts";
import { isConstant, selfIn } from "../constants.ts";
import { localNamed, lowerSelf } from "../look-ups.ts";
import { argumentsOf, wordOf } from "../syntax.ts";
import { lowerCallee, lowerValue } from "../values.ts";
import { frameworks } from "./all.ts";
import { CHOICE, classSettingOf, impliedBy, libraryShownBy } from "./implied.ts";

const LETS = /^(let!?|let_it_be|given!?)$/;

const constantName = ({ text }: SyntaxNode): string => text.replace(/^::/, "");

const lastStatement = (body: SyntaxNode | undefined): SyntaxNode | undefined =>
  body?.type === "body_statement" || body?.type === "block_body" || body?.type === "begin"
    ? body.children.findLast(({ type }) => !/^(rescue|ensure|heredoc_body)$/.test(type))
    : body;

const isAssigned = ({ role, parent }: SyntaxNode): boolean =>
  role === "left" && parent?.type.endsWith("assignment") === true;

const OWN_CLASS: Shape = { is: "name", name: "", lower: (_, scope) => enclosingType(scope) };

function asVariable(node: SyntaxNode): Shape | undefined {
  const scope = scopeAt(node);
  return scope && localNamed(node.text, node.start, scope) ? asName(node) : undefined;
}

function asSelf(node: SyntaxNode): Shape {
  const scope = scopeAt(node);
  return scope && selfIn(scope) === "class" ? OWN_CLASS : { is: "this" };
}

function asMember(node: SyntaxNode): Shape | undefined {
  if (isAssigned(node)) return { is: "member", owner: node.first, name: node.last?.text ?? "" };
  return node.first?.type === "self" && node.last?.text === "class" ? OWN_CLASS : undefined;
}

const asString = ({ children }: SyntaxNode): Shape => ({
  is: "text",
  parts: children.map((part) => (part.type === "interpolation" ? (part.last ?? "") : part.text)),
});

function asOperation(node: SyntaxNode): Shape | undefined {
  const [left, right] = [node.first, node.last];
  if (node.has("||")) return { is: "fallback", preferred: left, otherwise: right };
  if (node.has("&&")) return { is: "same", value: right };
  return left && right && node.has("+") ? { is: "text", parts: [left, right] } : undefined;
}

const asBranches = (node: SyntaxNode): Shape => ({
  is: "either",
  options: [node.field("consequence"), node.field("alternative")].filter(Boolean),
});

function toEntries(node: SyntaxNode): WrittenEntry[] {
  if (node.type === "hash_splat_argument") return node.first ? [[SPREAD, node.first]] : [];
  const key = node.type === "pair" ? wordOf(node.first) : undefined;
  return key ? [[key.text, node.last ?? node]] : [];
}

/** Any other pair, such as `"path" => "target"`, is a list of two among the values. */
const isKeyword = ({ type, first }: SyntaxNode): boolean =>
  type === "hash_splat_argument" || (type === "pair" && first?.type.endsWith("symbol") === true);

/** Its block is its last value. `Name.new` is a call of `Name`. */
function asCall(node: SyntaxNode): WrittenCall | undefined {
  const [callee, receiver, block] = [node.field("method"), node.field("receiver"), node.field("block")];
  if (!callee || isAssigned(node)) return undefined;
  const given = argumentsOf(node);
  const values = given.filter((value) => !isKeyword(value) && value.type !== "block_argument");
  const written = values.length < given.length ? given.filter(isKeyword).flatMap(toEntries) : undefined;
  const implied = receiver ? undefined : impliedBy(node, callee.text);
  const named = implied ? [...(written ?? []), ...implied] : written;
  if (block) values.push(block);
  if (!receiver || !isConstant(receiver) || callee.text !== "new")
    return { callee, receiver, values, named, isSuper: callee.type === "super" };
  return { callee, name: constantName(receiver), values, named, lower: (scope) => lowerCallee(node, scope) };
}

const asBareCall = (node: SyntaxNode): WrittenCall => ({
  callee: node,
  values: [],
  lower: (scope) => lowerCallee(node, scope),
});

function toParameters(node: SyntaxNode, index: number, all: readonly SyntaxNode[]): WrittenParameter[] {
  if (node.type === "destructured_parameter")
    return node.children.map(({ text }, place) => ({ name: text, index, path: [String(place)] }));
  const name = (node.field("name") ?? node).text;
  if (node.type === "splat_parameter") return [{ name, index, gathers: "list" }];
  if (node.type === "hash_splat_parameter") return [{ name, index, gathers: "record" }];
  // No argument fills a keyword by its place, not even a block.
  return [{ name, index: node.type === "keyword_parameter" ? all.length + 1 : index, otherwise: node.field("value") }];
}

function asFunction(node: SyntaxNode): WrittenFunction {
  const [name, body] = [node.field("name"), node.field("body")];
  const holder = node.parent?.type === "lambda" ? node.parent : node;
  return {
    name,
    body,
    parameters: () => holder.field("parameters")?.children.flatMap(toParameters) ?? [],
    result: lastStatement(body),
    isConstructor: name?.text === "initialize",
  };
}

function asAssignment(node: SyntaxNode): WrittenBinding[] | undefined {
  const [target, value] = [node.first, node.last];
  if (!target || target.type === "left_assignment_list") return undefined;
  // In a block, it may assign a variable of the method around it.
  const scope = target.type === "identifier" ? scopeAt(node) : undefined;
  const isNew = scope && localNamed(target.text, target.start, scope)?.visibleFrom === target.start;
  const declares = isNew || isConstant(target) || target.type === "global_variable";
  return [{ target, value, declares, appends: node.has("+=") }];
}

/** A test's `let` is a variable of its group. */
function asMacro(node: SyntaxNode): WrittenBinding[] | undefined {
  if (node.first?.role !== "method") return undefined;
  if (!LETS.test(node.first.text)) return classSettingOf(node, node.first);
  const [word, value] = [wordOf(argumentsOf(node)[0]), lastStatement(node.field("block")?.field("body"))];
  return word && [{ target: word.node, name: word.text, value, declares: true }];
}

/** Libraries are loaded once for a whole program, so a file shows what it uses by the constants that it names. */
function libraryOf(node: SyntaxNode): string | undefined {
  const { first } = node;
  if (first && isConstant(first)) return LIBRARY.test(first.text) ? constantName(first) : undefined;
  const name = node.field("method")?.text ?? "";
  return name === "require" || name === "include" ? argumentsOf(node)[0]?.text : libraryShownBy(node, name);
}

const LIBRARY = new RegExp(`^(::)?(${frameworks.flatMap(({ libraries = [] }) => libraries).join("|")})\\b`);

export const formulas: FormulaSyntax = {
  frameworks,
  lowerValue,
  lowerType: lowerValue,
  lowerThis: lowerSelf,
  values: {
    "string delimited_symbol bare_string bare_symbol": asString,
    chained_string: (node) => ({ is: "text", parts: node.children }),
    simple_symbol: (node) => asText(node.text.slice(1)),
    "integer true false": (node) => asText(node.text),
    binary: asOperation,
    conditional: (node) => ({ is: "either", options: node.children.slice(1), condition: node.first }),
    [CHOICE]: ({ children }) => ({ is: "either", options: children }),
    "if unless elsif": asBranches,
    case: ({ children }) => ({ is: "either", options: children.filter(({ role }) => role !== "value") }),
    "parenthesized_statements then else when assignment lambda": (node) => ({ is: "same", value: node.last }),
    operator_assignment: (node) => (node.has("||=") ? { is: "same", value: node.last } : undefined),
    begin: (node) => ({ is: "same", value: lastStatement(node) }),
    "if_modifier unless_modifier": (node) => ({ is: "same", value: node.first }),
    "identifier hash_key_symbol": asVariable,
    global_variable: asName,
    "constant scope_resolution": (node) => ({ is: "name", name: constantName(node) }),
    // Without its `@`, it has the name of its reader.
    "instance_variable class_variable": ({ text }) => ({
      is: "member",
      owner: undefined,
      name: text.replace(/^@+/, ""),
    }),
    nil: asNothing,
    self: asSelf,
    call: asMember,
    element_reference: (node) => ({ is: "item", owner: node.first, index: node.children[1] }),
    hash: (node) => ({ is: "record", entries: node.children.flatMap(toEntries) }),
    "array string_array symbol_array pair": asList,
    splat_argument: (node) => ({ is: "spread", value: node.first }),
  },
  calls: { call: asCall, "identifier hash_key_symbol": asBareCall },
  functions: { "method singleton_method block do_block": asFunction },
  bindings: {
    "assignment operator_assignment": asAssignment,
    for: (node) =>
      node.first && [{ target: node.first, value: node.field("value")?.first, declares: true, isEach: true }],
    call: asMacro,
  },
  returns: { return: (node) => node.first?.first },
  imports: { call: libraryOf, superclass: (node) => node.first && constantName(node.first) },
};
