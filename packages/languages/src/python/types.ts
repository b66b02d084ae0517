import { type Expression, instanceOf, member, shortName, UNKNOWN, union } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";

/** Forms that are their first argument, as far as members go. */
const WRAPPERS: ReadonlySet<string> = new Set([
  "Optional",
  "Final",
  "ClassVar",
  "Annotated",
  "Required",
  "NotRequired",
]);
export const DOTTED_NAME = /[\p{L}_][\p{L}\p{N}_.]*/gu;

export function lowerDottedName(name: string, scope: Scope): Expression {
  const [first = "", ...rest] = name.split(".");
  return rest.reduce(member, scope.lookUp(first));
}

/** The class that a node names, without its type arguments. */
export function lowerClassName(node: SyntaxNode | undefined, scope: Scope): Expression {
  if (node?.type === "type" || node?.type === "subscript" || node?.type === "generic_type") {
    return lowerClassName(node.first, scope);
  }
  return node?.type === "identifier" || node?.type === "attribute" ? lowerDottedName(node.text, scope) : UNKNOWN;
}

/** An instance of what an annotation names. */
export function lowerType(node: SyntaxNode | undefined, scope: Scope): Expression {
  switch (node?.type) {
    case "type":
    case "parenthesized_expression":
      return lowerType(node.first, scope);
    case "identifier":
    case "attribute":
      return lowerNamedType(node.text, scope);
    case "union_type":
    case "binary_operator":
    case "tuple":
      return union(node.children.map((option) => lowerType(option, scope)));
    case "generic_type":
      return lowerGeneric(node, node.child("type_parameter")?.children ?? [], scope);
    case "subscript":
      return lowerGeneric(node, node.fields("subscript"), scope);
    case "string":
      return lowerQuoted(node.child("string_content")?.text ?? "", scope);
    default:
      return UNKNOWN;
  }
}

function lowerNamedType(name: string, scope: Scope): Expression {
  if (shortName(name) !== "Self") return instanceOf(lowerDottedName(name, scope));
  const outer = scope.enclosingClass;
  return outer ? instanceOf(outer.owner.expression) : UNKNOWN;
}

function lowerGeneric(node: SyntaxNode, parameters: readonly SyntaxNode[], scope: Scope): Expression {
  const name = shortName(node.first?.text ?? "");
  if (name === "Literal" || name === "Callable") return UNKNOWN;
  if (name === "type" || name === "Type") return lowerClassName(parameters[0], scope);
  if (WRAPPERS.has(name)) return lowerType(parameters[0], scope);
  const typeArguments = parameters.filter(({ text }) => text !== "...").map((part) => lowerType(part, scope));
  return name === "Union" ? union(typeArguments) : instanceOf(lowerClassName(node, scope), typeArguments);
}

/** A forward reference: the outermost names of `"Optional[Node]"` or `"Leaf | Tree[T]"`. */
function lowerQuoted(text: string, scope: Scope): Expression {
  const options = text.replace(/^(?:\w+\.)?Optional\[(.*)\]$/s, "$1").replace(/\[.*\]/s, "");
  return union((options.match(DOTTED_NAME) ?? []).map((name) => lowerNamedType(name, scope)));
}
