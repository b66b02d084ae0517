import { firstOf, SPREAD, UNKNOWN } from "@vital/model";
import type { Lowerer } from "../../facts/lowering.ts";
import { isCapitalised } from "../../facts/names.ts";
import {
  asList,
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
import { moduleOf } from "../modules.ts";
import { nameOf, typeKey } from "../paths.ts";
import { lowerPath, lowerType, typeArgumentsIn } from "../types.ts";
import { calleeOf, lowerValue } from "../values.ts";
import { frameworks } from "./all.ts";
import { asAttribute } from "./attributes.ts";
import { asMacro, unquoted } from "./macros.ts";

/** Each of these holds one value, and stands for it. */
const HOLDERS = /^(Some|Ok|(Arc|Rc|Box|Mutex|RwLock|Data|web::Data)::new|String::from|Cow::\w+)$/;
const CONSTRUCTOR = /^(new|default|build|connect|(from|with|try)_\w+)$/;
const APPENDING = /^(push_str|set_path|append|extend)$/;
const SEGMENT_STEP = /^(push|extend)$/;
const LAZY = /^Lazy\w*::new$/;
/** Methods that give their receiver, or what it holds, in another form. */
const CONVERSIONS: ReadonlySet<string> = new Set(
  `to_string to_owned into as_str as_ref as_deref clone cloned copied unwrap expect ok ok_or ok_or_else context with_context
   map_err parse try_into trim iter into_iter to_vec as_slice unwrap_or_default`.split(/\s+/),
);
const CRATES: ReadonlySet<string> = new Set(frameworks.flatMap(({ libraries = [] }) => libraries));

const asLast = ({ last }: SyntaxNode): Shape => ({ is: "same", value: last });

const bodyOf = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  node?.type === "closure_expression" ? node.field("body") : node;

/** The calls that are as good as syntax. */
function asValue(call: SyntaxNode): Shape | undefined {
  const [callee, value] = [calleeOf(call), call.last?.first];
  if (callee?.type === "field_expression") {
    const name = callee.last?.text ?? "";
    if (name === "unwrap_or" || name === "unwrap_or_else")
      return { is: "fallback", preferred: callee.first, otherwise: bodyOf(value) };
    if (name === "concat" && callee.first?.type === "array_expression")
      return { is: "text", parts: callee.first.children };
    return CONVERSIONS.has(name) ? { is: "same", value: callee.first } : undefined;
  }
  const path = callee?.text ?? "";
  return HOLDERS.test(path)
    ? { is: "same", value }
    : LAZY.test(path)
      ? { is: "same", value: bodyOf(value) }
      : undefined;
}

/** What stands before `::` is a type, a module or a crate. */
const lowerOwner: Lowerer = (node, scope) => {
  const mayBeCrate = node?.type === "identifier" && !isCapitalised(node.text);
  return firstOf([lowerPath(node, typeKey, scope), mayBeCrate ? moduleOf("extern", nameOf(node)) : UNKNOWN]);
};

function asPath(node: SyntaxNode): Shape {
  const [owner, name] = [node.field("path"), nameOf(node.field("name") ?? node)];
  if (node.role === "path" || node.parent?.type === "generic_type") return { is: "name", name, lower: lowerOwner };
  if (name === "None") return { is: "nothing" };
  if (owner && isVerb(name) && /Method(Filter)?$/.test(owner.text)) return asText(name.toUpperCase());
  return owner ? { is: "member", owner, name } : { is: "name", name };
}

function asCall(node: SyntaxNode): WrittenCall | undefined {
  const callee = calleeOf(node);
  if (!callee || asValue(node)) return undefined;
  const isMember = callee.type === "field_expression" || callee.type === "scoped_identifier";
  const name = (isMember && callee.last) || callee;
  return {
    callee: name,
    name: name.type.endsWith("identifier") ? nameOf(name) : "",
    receiver: isMember && callee.first !== name ? callee.first : undefined,
    values: node.field("arguments")?.children ?? [],
    typeArguments: typeArgumentsIn(node.first),
  };
}

function toEntries(field: SyntaxNode): WrittenEntry[] {
  const name = field.type === "base_field_initializer" ? SPREAD : nameOf(field.field("field") ?? field.last ?? field);
  return field.last ? [[name, field.last]] : [];
}

function asConstruction(node: SyntaxNode): WrittenCall | undefined {
  const written = node.field("name");
  const path = written?.type.startsWith("generic") ? written.first : written;
  const fields = node.field("body")?.children.flatMap(toEntries) ?? [];
  // The fields that are written replace those of the base, which stands last.
  const named = fields.at(-1)?.[0] === SPREAD ? fields.toReversed() : fields;
  return path && { callee: path.last ?? path, values: [], named };
}

interface Part {
  target: SyntaxNode;
  path?: string[];
}

function partsOf(pattern: SyntaxNode | undefined, path?: string[]): Part[] {
  const inner = (key: string): string[] => [...(path ?? []), key];
  switch (pattern?.type) {
    case "identifier":
    case "shorthand_field_identifier":
      return [{ target: pattern, path }];
    case "mut_pattern":
    case "ref_pattern":
    case "reference_pattern":
    case "tuple_struct_pattern":
      return partsOf(pattern.last, path);
    case "tuple_pattern":
      return pattern.children.flatMap((item, index) => partsOf(item, inner(String(index))));
    case "struct_pattern":
      return pattern
        .childrenOfType("field_pattern")
        .flatMap((field) => partsOf(field.last, inner(field.field("name")?.text ?? "")));
    default:
      return [];
  }
}

const declares = (node: SyntaxNode, isEach = false): WrittenBinding[] =>
  partsOf(node.field("pattern") ?? node.field("name")).map((part) => ({
    ...part,
    value: node.field("value"),
    declares: true,
    isEach,
  }));

function parametersOf(node: SyntaxNode): WrittenParameter[] {
  const written = (node.field("parameters")?.children ?? []).map((each) => each.field("pattern") ?? each);
  return written
    .filter(({ type }) => type !== "self_parameter" && type !== "self")
    .flatMap((pattern, index) => partsOf(pattern).map(({ target, path }) => ({ name: nameOf(target), index, path })));
}

/** A block's value is its last expression, unless a semicolon follows that. */
function resultOf(body: SyntaxNode | undefined): SyntaxNode | undefined {
  if (body?.type !== "block") return body;
  const { last } = body;
  if (last?.type === "expression_statement") return last.first?.end === last.end ? last.first : undefined;
  return last?.type.endsWith("_declaration") || last?.type.endsWith("_item") ? undefined : last;
}

const asFunction = (node: SyntaxNode): WrittenFunction => ({
  name: node.field("name"),
  body: node.field("body"),
  result: resultOf(node.field("body")),
  parameters: () => parametersOf(node),
});

function asAssignment(node: SyntaxNode): WrittenBinding[] {
  const { first: target, last: value } = node;
  return target ? [{ target, value, appends: node.has("+=") }] : [];
}

/** What a function such as `new` puts in the fields of its own type. */
function asFields(node: SyntaxNode): WrittenBinding[] | undefined {
  let outer = node.parent;
  while (outer && outer.type !== "function_item") outer = outer.parent;
  const name = CONSTRUCTOR.test(outer?.field("name")?.text ?? "") ? node.first?.text : undefined;
  if (!name || (name !== "Self" && name !== outer?.parent?.parent?.field("type")?.text)) return undefined;
  return asConstruction(node)?.named?.map(([field, value]) => ({
    target: value,
    name: field,
    value,
    memberOf: "type",
  }));
}

function asPush({ first: call }: SyntaxNode): WrittenBinding[] | undefined {
  const callee = call?.type === "call_expression" ? call.first : undefined;
  const target =
    callee?.type === "field_expression" && APPENDING.test(callee.last?.text ?? "") ? callee.first : undefined;
  if (target?.type === "identifier") return [{ target, value: call?.last?.first, appends: true }];
  const url =
    callee?.type === "field_expression" && SEGMENT_STEP.test(callee.last?.text ?? "")
      ? ownerOfSegments(call)
      : undefined;
  return url && [{ target: url, value: call }];
}

/** The variable at the start of `url.path_segments_mut().unwrap().push(…)`. */
function ownerOfSegments(call: SyntaxNode | undefined): SyntaxNode | undefined {
  for (let node = call; node; node = node.first)
    if (node.type === "field_expression" && node.last?.text === "path_segments_mut")
      return node.first?.type === "identifier" ? node.first : undefined;
  return undefined;
}

/** A crate may be used by its path alone. */
function crateOf({ first }: SyntaxNode): string | undefined {
  const name = first?.type === "identifier" ? first.text : "";
  return CRATES.has(name) ? name : undefined;
}

export const formulas: FormulaSyntax = {
  frameworks,
  lowerValue,
  lowerType,
  values: {
    "string_literal raw_string_literal": (node) => asText(unquoted(node)),
    integer_literal: (node) => asText(node.text),
    "identifier type_identifier scoped_identifier scoped_type_identifier": asPath,
    self: ({ role }) => (role === "path" ? undefined : { is: "this" }),
    field_expression: ({ first, last }) => ({ is: "member", owner: first, name: last ? nameOf(last) : "" }),
    index_expression: ({ first, last }) =>
      last?.type === "range_expression" ? { is: "same", value: first } : { is: "item", owner: first, index: last },
    "reference_expression parenthesized_expression unary_expression try_expression await_expression async_block else_clause":
      asLast,
    "type_cast_expression generic_function generic_type": ({ first }) => ({ is: "same", value: first }),
    block: (node) => ({ is: "same", value: resultOf(node) }),
    if_expression: (node) => ({
      is: "either",
      options: [node.field("consequence"), node.field("alternative")],
      condition: node.field("condition"),
    }),
    match_expression: (node) => ({
      is: "either",
      options: node.field("body")?.children.map((arm) => arm.field("value")) ?? [],
    }),
    "return_expression continue_expression break_expression": () => ({ is: "nothing" }),
    binary_expression: (node) => (node.has("+") ? { is: "text", parts: node.children } : undefined),
    "array_expression tuple_expression": asList,
    macro_invocation: asMacro,
    call_expression: asValue,
  },
  calls: { call_expression: asCall, struct_expression: asConstruction, attribute_item: asAttribute },
  functions: { "function_item closure_expression": asFunction },
  bindings: {
    "let_declaration let_condition const_item static_item": (node) => declares(node),
    for_expression: (node) => declares(node, true),
    "assignment_expression compound_assignment_expr": asAssignment,
    expression_statement: asPush,
    struct_expression: asFields,
  },
  returns: { return_expression: (node) => node.first },
  imports: { "scoped_identifier scoped_type_identifier scoped_use_list use_wildcard use_declaration": crateOf },
};
