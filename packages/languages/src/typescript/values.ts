import {
  awaited,
  builtIn,
  constructed,
  type Entry,
  type Expression,
  elementOf,
  firstOf,
  functionsOf,
  imported,
  instanceOf,
  itemOf,
  member,
  PROTOCOL,
  record,
  resultOf,
  UNKNOWN,
  UNSEEN,
  union,
  withoutTypeArguments,
} from "@vital/model";
import type { ArgumentLowerer } from "../facts/callbacks.ts";
import {
  asAnyChild,
  asEitherBranch,
  asField,
  asFirstChild,
  asLastChild,
  type Lowerer,
  lowerer,
} from "../facts/lowering.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { isOwnExports, ownExport, ownExports } from "./common-js.ts";
import { inlineType } from "./doc-comments.ts";
import { isHook } from "./frameworks/calls.ts";
import { promiseOf } from "./frameworks/framework.ts";
import { argumentsOf, calledName, loadedSpecifier, memberName, resultNodeOf, unquoted, withoutCasts } from "./nodes.ts";
import { arrayOf, knownOr, lowerType, tupleOf, typeArgumentsOf } from "./types.ts";
import { componentLoader, selected, wrappedArgument } from "./wrappers.ts";

/** The items of a longer literal are taken to be like its first ones. */
const MAX_ITEMS = 8;
const MAX_TUPLE = 4;

const [STRING, BOOLEAN] = [builtIn("string"), builtIn("boolean")];

export const lowerValue: Lowerer = lowerer({
  identifier: (node, scope) =>
    scope.file.narrowings.typeOf(node) ??
    (isOwnExports(node, scope) ? ownExports(scope.file)() : scope.lookUp(node.text)),
  shorthand_property_identifier: (node, scope) => scope.file.narrowings.typeOf(node) ?? scope.lookUp(node.text),
  this: (node, scope) => scope.file.narrowings.typeOf(node) ?? scope.lookUp(node.text),
  super: (node, scope) => scope.file.narrowings.typeOf(node) ?? scope.lookUp(node.text),
  member_expression(node, scope): Expression {
    const [owner, name] = [node.field("object"), node.field("property")?.text ?? ""];
    if (isOwnExports(owner, scope)) return ownExport(name, scope.file);
    if (name === "exports" && isOwnExports(node, scope)) return ownExports(scope.file)();
    return scope.file.narrowings.typeOf(node) ?? lowerMember(owner, name, scope);
  },
  call_expression: (node, scope) => scope.file.objectOfNode.get(node)?.expression ?? lowerCall(node, scope),
  new_expression: (node, scope) => lowerInvocation(node, (value) => lowerValue(value, scope), scope),
  await_expression(node, scope): Expression {
    const specifier = loadedSpecifier(node.first);
    return specifier ? imported(specifier) : awaited(lowerValue(node.first, scope));
  },
  subscript_expression(node, scope): Expression {
    const [owner, index] = [lowerValue(node.field("object"), scope), node.field("index")];
    if (index?.type === "string" || index?.type === "number") return member(owner, unquoted(index));
    // A member may be named by a symbol, which is a constant of the module.
    const isSymbol = index?.type === "identifier" && /^(declared|member)$/.test(scope.lookUp(index.text)[0]);
    return isSymbol ? firstOf([member(owner, `[${index.text}]`), itemOf(owner)]) : itemOf(owner);
  },
  parenthesized_expression: (node, scope) => knownOr(inlineType(node, scope), () => lowerValue(node.first, scope)),
  satisfies_expression: asFirstChild,
  instantiation_expression: asFirstChild,
  non_null_expression: (node, scope) => lowerValue(lastOperand(node.first), scope),
  // `as const` has no type node.
  as_expression: ({ children: [value, type] }, scope) => (type ? lowerType(type, scope) : lowerValue(value, scope)),
  type_assertion: (node, scope) => lowerType(node.first?.first, scope),
  assignment_expression: asField("right"),
  sequence_expression: asLastChild,
  ternary_expression: asEitherBranch,
  binary_expression: lowerOperator,
  augmented_assignment_expression: lowerOperator,
  string: STRING,
  template_string: STRING,
  number: builtIn("number"),
  true: BOOLEAN,
  false: BOOLEAN,
  array: lowerArray,
  object: lowerObject,
});

function lowerMember(owner: SyntaxNode | undefined, name: string, scope: Scope): Expression {
  const value = lowerValue(owner, scope);
  if (name === "prototype" && value[0] !== "external") return instanceOf(value);
  const asWritten = member(value, name);
  // A cast to `any` or to a shape is a way to reach a private member, so the value's own members come first.
  const cast = owner?.type === "parenthesized_expression" ? owner.first : undefined;
  const isVague = cast?.type === "as_expression" && (cast.last?.text === "any" || cast.last?.type === "object_type");
  if (!isVague) return asWritten;
  return firstOf([member(lowerValue(withoutCasts(cast), scope), name), asWritten, UNSEEN]);
}

function lowerOperator(node: SyntaxNode, scope: Scope): Expression {
  if (node.has("&&")) return lowerValue(node.field("right"), scope);
  return isEitherSide(node) ? asAnyChild(node, scope, lowerValue) : UNKNOWN;
}

/** The grammar reads `a - b!.c` as `(a - b)!.c`. */
const lastOperand = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  /^(binary|unary|await)_expression$/.test(node?.type ?? "") ? lastOperand(node?.last) : node;

export const isEitherSide = (node: SyntaxNode): boolean => ["||", "??", "||=", "??="].some((word) => node.has(word));

/** What a call wraps is lowered twice, so wrappers within wrappers would take exponential time. */
const wrapperValues = new WeakMap<SyntaxNode, Expression>();

export function lowerCall(node: SyntaxNode, scope: Scope): Expression {
  const known = wrapperValues.get(node);
  if (known) return known;
  const specifier = loadedSpecifier(node);
  if (specifier) return node.first?.type === "import" ? promiseOf(imported(specifier)) : imported(specifier);
  const result = lowerInvocation(node, (value) => lowerValue(value, scope), scope);
  const wrapped = lowerWrapped(node, scope);
  if (wrapped === UNKNOWN) return result;
  // A lambda is no object, and its signature would only repeat the result's.
  const value = wrapped[0] === "function" ? result : union([result, functionsOf(wrapped)]);
  wrapperValues.set(node, value);
  return value;
}

/** What may run when a call's result is called. */
function lowerWrapped(call: SyntaxNode, scope: Scope): Expression {
  const name = calledName(call);
  if (name === "bind") return lowerValue(call.first?.field("object"), scope);
  const loader = componentLoader(call, name);
  if (loader) {
    // What `then` picks is read from its callback, where it is still the exported object.
    const promise = resultNodeOf(loader);
    const picker = promise?.type === "call_expression" && calledName(promise) === "then" && argumentsOf(promise)[0];
    const loaded = returnedBy(picker || loader, scope);
    return firstOf([member(awaited(loaded), "default"), picker ? loaded : awaited(loaded)]);
  }
  const selector = isHook(name) ? argumentsOf(call).find(selected) : undefined;
  return selector ? returnedBy(selector, scope) : lowerValue(wrappedArgument(call, name), scope);
}

function returnedBy(literal: SyntaxNode, scope: Scope): Expression {
  const value = lowerValue(literal, scope);
  return value[0] === "function" ? value[1].returns : resultOf(value);
}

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

function lowerArray({ children, parent }: SyntaxNode, scope: Scope): Expression {
  const isSpread = ({ type }: SyntaxNode): boolean => type === "spread_element";
  const items = children
    .slice(0, MAX_ITEMS)
    .map((item) => (isSpread(item) ? elementOf(lowerValue(item.first, scope)) : lowerValue(item, scope)));
  // A function such as `Promise.all` keeps its items apart.
  const longest = parent?.type === "arguments" ? MAX_ITEMS : MAX_TUPLE;
  const isTuple = children.length > 1 && children.length <= longest && !children.some(isSpread);
  return isTuple ? tupleOf(items) : arrayOf(union(items));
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
