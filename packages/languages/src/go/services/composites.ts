// Composite literals: slices, maps and structs, whose types and keys may be left out.
import { UNKNOWN } from "@vital/model";
import { cachedPer } from "../../facts/caches.ts";
import type { Shape, WrittenBinding, WrittenCall, WrittenEntry } from "../../formulas/syntax.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { lowerTypeName, membersIn } from "../types.ts";
import { ROW } from "./shapes.ts";

const LIST = /^(slice|array|implicit_length_array)_type$/;

const METHOD = /^(?:"|http\.Method|strings\.ToUpper\(")(get|post|put|patch|delete)\b/i;
const LONGEST_METHOD = 'strings.ToUpper("Delete")'.length;
const MOST_COLUMNS = 8;
const CONSTRUCTOR = /^(new|make|create|default|init)/i;

const typesIn = cachedPer(
  (root: SyntaxNode) =>
    new Map(
      root
        .childrenOfType("type_declaration")
        .flatMap(({ children }) => children)
        .map((spec) => [spec.field("name")?.text, spec]),
    ),
);

/** The declaration of a type, if it is at the top of the same file. */
function declarationOf(type: SyntaxNode | undefined): SyntaxNode | undefined {
  if (type?.type !== "type_identifier") return undefined;
  let root = type;
  while (root.parent) root = root.parent;
  return typesIn(root).get(type.text);
}

const definitionOf = (type: SyntaxNode | undefined): SyntaxNode | undefined =>
  type?.type === "pointer_type" ? definitionOf(type.first) : (declarationOf(type)?.field("type") ?? type);

/** What the type of `{…}` is defined as, as far as its file shows. */
function typeOf({ parent }: SyntaxNode): SyntaxNode | undefined {
  if (parent?.type === "composite_literal") return definitionOf(parent.field("type"));
  const outer = parent?.parent?.type === "keyed_element" ? parent.parent.parent : parent?.parent;
  const collection = outer && typeOf(outer);
  return definitionOf(collection?.field("element") ?? collection?.field("value"));
}

const isList = (literal: SyntaxNode, type: SyntaxNode | undefined): boolean =>
  LIST.test(type?.type ?? "") || (literal.first?.type === "literal_element" && type?.type !== "struct_type");

function entriesOf({ children }: SyntaxNode, type: SyntaxNode | undefined): WrittenEntry[] {
  const isPositional = children[0]?.type === "literal_element" && type?.type === "struct_type";
  const names = (isPositional ? membersIn(type) : []).flatMap((field) =>
    field.field("name") ? field.fields("name") : field,
  );
  return children.map((element, index) =>
    isPositional
      ? [names[index]?.text ?? "", element]
      : [element.first?.text.replace(/^["`]|["`]$/g, "") ?? "", element.last ?? element],
  );
}

function isMethod({ last }: SyntaxNode): boolean {
  return last !== undefined && last.end - last.start <= LONGEST_METHOD && METHOD.test(last.text);
}

/** A struct that has an HTTP method may be a row in a table of routes. */
export function asRow(literal: SyntaxNode): WrittenCall | undefined {
  const { children, parent } = literal;
  if (children.length < 3 || children.length > MOST_COLUMNS || !children.some(isMethod)) return undefined;
  const type = typeOf(literal);
  if (LIST.test(type?.type ?? "") || parent?.field("type")?.text.endsWith("Operation")) return undefined;
  const [values, named] = isList(literal, type) ? [children, []] : [[], entriesOf(literal, type)];
  return { callee: literal, name: ROW, values, named, lower: () => UNKNOWN };
}

export function asCollection(literal: SyntaxNode): Shape | undefined {
  if (asRow(literal)) return undefined;
  const type = typeOf(literal);
  return isList(literal, type)
    ? { is: "list", items: literal.children.map((item) => item.field("value") ?? item) }
    : { is: "record", entries: entriesOf(literal, type) };
}

/** The literal of a named type is a call of that, with its fields as named arguments. */
export function asConstruction(node: SyntaxNode): WrittenCall | undefined {
  const [written, body] = [node.field("type"), node.field("body")];
  const name = written?.type === "generic_type" ? written.first : written;
  if (!body || (name?.type !== "type_identifier" && name?.type !== "qualified_type")) return undefined;
  const type = typeOf(body);
  if (isList(body, type) || type?.type === "map_type" || asRow(body)) return undefined;
  return {
    callee: name.last ?? name,
    values: [],
    named: entriesOf(body, type),
    lower: (scope) => lowerTypeName(name, scope),
  };
}

/** What a function such as `NewClient` puts in the fields of the struct that it makes. */
export function asFields(node: SyntaxNode): WrittenBinding[] | undefined {
  let outer = node.parent;
  while (outer && outer.type !== "function_declaration" && outer.type !== "literal_value") outer = outer.parent;
  const isMade = CONSTRUCTOR.test(outer?.field("name")?.text ?? "");
  const fieldOf = isMade ? declarationOf(node.field("type"))?.field("name") : undefined;
  return fieldOf && asConstruction(node)?.named?.map(([name, value]) => ({ target: value, name, value, fieldOf }));
}
