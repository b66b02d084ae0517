import {
  awaited,
  builtIn,
  constructed,
  type Entry,
  type Expression,
  elementOf,
  firstOf,
  imported,
  itemOf,
  member,
  PROTOCOL,
  record,
  resultOf,
  UNKNOWN,
  union,
  withoutTypeArguments,
} from "@vital/model";
import type { ArgumentLowerer } from "../facts/callbacks.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { loadedSpecifier, memberName, unquoted } from "./nodes.ts";
import { arrayOf, lowerType, tupleOf, typeArgumentsOf } from "./types.ts";

/** The items of a longer literal are taken to be like its first ones. */
const MAX_ITEMS = 8;

const [STRING, NUMBER, BOOLEAN] = [builtIn("string"), builtIn("number"), builtIn("boolean")];

export function lowerValue(node: SyntaxNode | undefined, scope: Scope): Expression {
  const lower = (part: SyntaxNode | undefined): Expression => lowerValue(part, scope);
  switch (node?.type) {
    case "identifier":
    case "shorthand_property_identifier":
    case "this":
    case "super":
      return scope.file.narrowings.typeOf(node) ?? scope.lookUp(node.text);
    case "member_expression":
      return (
        scope.file.narrowings.typeOf(node) ?? member(lower(node.field("object")), node.field("property")?.text ?? "")
      );
    case "call_expression":
    case "new_expression": {
      const specifier = loadedSpecifier(node);
      return specifier ? imported(specifier) : lowerInvocation(node, lower, scope);
    }
    case "await_expression": {
      const promise = lower(node.first);
      return promise[0] === "import" ? promise : awaited(promise);
    }
    case "subscript_expression": {
      const [owner, index] = [lower(node.field("object")), node.field("index")];
      if (index?.type === "string" || index?.type === "number") return member(owner, unquoted(index));
      // A member may be named by a symbol, which is a constant of the module.
      const isSymbol = index?.type === "identifier" && /^(declared|member)$/.test(scope.lookUp(index.text)[0]);
      return isSymbol ? firstOf([member(owner, `[${index.text}]`), itemOf(owner)]) : itemOf(owner);
    }
    case "parenthesized_expression":
    case "satisfies_expression":
    case "instantiation_expression":
      return lower(node.first);
    case "non_null_expression":
      return lower(lastOperand(node.first));
    case "as_expression":
      // `as const` has no type node.
      return node.children[1] ? lowerType(node.children[1], scope) : lower(node.first);
    case "type_assertion":
      return lowerType(node.first?.first, scope);
    case "assignment_expression":
      return lower(node.field("right"));
    case "sequence_expression":
      return lower(node.last);
    case "ternary_expression":
      return union([lower(node.field("consequence")), lower(node.field("alternative"))]);
    case "binary_expression":
    case "augmented_assignment_expression":
      if (node.has("&&")) return lower(node.field("right"));
      return isEitherSide(node) ? union(node.children.map(lower)) : UNKNOWN;
    case "string":
    case "template_string":
      return STRING;
    case "number":
      return NUMBER;
    case "true":
    case "false":
      return BOOLEAN;
    case "array":
      return lowerArray(node, lower);
    case "object":
      return lowerObject(node, scope);
    default:
      return (node && scope.file.valueOfNode(node)) ?? UNKNOWN;
  }
}

/** The grammar reads `a - b!.c` as `(a - b)!.c`. */
const lastOperand = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  /^(binary|unary|await)_expression$/.test(node?.type ?? "") ? lastOperand(node?.last) : node;

export const isEitherSide = (node: SyntaxNode): boolean => ["||", "??", "||=", "??="].some((word) => node.has(word));

export function lowerInvocation(node: SyntaxNode, lowerArgument: ArgumentLowerer, scope: Scope): Expression {
  const list = node.field("arguments");
  const values = list?.type === "arguments" ? list.children.map(lowerArgument) : [];
  const [callee, typeArguments] = [node.field("function"), typeArgumentsOf(node, scope)];
  if (!callee) return constructed(lowerValue(node.field("constructor"), scope), values, typeArguments);
  if (callee.type === "super") {
    return constructed(withoutTypeArguments(scope.enclosingClass?.owner.extends[0]?.() ?? UNKNOWN), values);
  }
  // The grammar reads `await f<T>(x)` as a call of `await f`.
  if (callee.type === "await_expression")
    return awaited(resultOf(lowerValue(callee.first, scope), values, typeArguments));
  return resultOf(lowerValue(callee, scope), values, typeArguments);
}

function lowerArray({ children }: SyntaxNode, lower: (node: SyntaxNode | undefined) => Expression): Expression {
  const isSpread = ({ type }: SyntaxNode): boolean => type === "spread_element";
  const items = children
    .slice(0, MAX_ITEMS)
    .map((item) => (isSpread(item) ? elementOf(lower(item.first)) : lower(item)));
  const isPair = children.length > 1 && children.length <= 4 && !children.some(isSpread);
  return isPair ? tupleOf(items) : arrayOf(union(items));
}

/** The name of an object literal's property, unless it is a spread. */
export function propertyName(property: SyntaxNode): string | undefined {
  const key =
    property.type === "shorthand_property_identifier" ? property : (property.field("key") ?? property.field("name"));
  return key && memberName(key);
}

export const lowerProperty = (property: SyntaxNode, scope: Scope): Expression =>
  lowerValue(property.type === "pair" ? property.field("value") : property, scope);

function lowerObject(node: SyntaxNode, scope: Scope): Expression {
  const entries: Entry[] = [];
  const spreads: Expression[] = [];
  for (const property of node.children) {
    const name = propertyName(property);
    if (name === undefined) spreads.unshift(lowerValue(property.first, scope));
    else entries.push([name, lowerProperty(property, scope)]);
  }
  return record(spreads.length > 0 ? [...entries, [PROTOCOL.rest, union(spreads)]] : entries);
}
