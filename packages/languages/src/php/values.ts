import {
  argumentOf,
  builtIn,
  constructed,
  type Entry,
  type Expression,
  firstOf,
  instanceOf,
  itemOf,
  member,
  PROTOCOL,
  record,
  resultOf,
  UNKNOWN,
  union,
} from "@vital/model";
import { gives } from "../facts/built-ins.ts";
import { type ArgumentLowerer, argumentsExcept } from "../facts/callbacks.ts";
import { asAnyChild, asLastChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { arrayOf } from "./built-ins.ts";
import { frameworkResult, prefixOf } from "./frameworks/all.ts";
import type { Lowering } from "./frameworks/framework.ts";
import { methodOf, ownMethod, ownProperty } from "./look-ups.ts";
import { KEY_OF, lowerName, lowerThis, propertyKey } from "./names.ts";
import { entriesOf, isName, wordOf } from "./syntax.ts";

const MOST_ENTRIES = 12;

/** It has no members, but keeps an entry of unknown type from being taken for a missing one. */
const PRESENT = gives(UNKNOWN);

export const lowerValue: Lowerer = lowerer({
  variable_name(node, scope): Expression {
    if (node.text === "$this") return lowerThis(scope);
    return scope.file.narrowings.typeOf(node) ?? scope.find(node.text)?.value ?? UNKNOWN;
  },
  name: (node, scope) => lowerName(node.text, "const", scope),
  qualified_name: (node, scope) => lowerName(node.text, "const", scope),
  member_access_expression: lowerProperty,
  nullsafe_member_access_expression: lowerProperty,
  scoped_property_access_expression: (node, scope) =>
    member(lowerClass(node.first, scope), propertyKey(node.last?.text ?? "")),
  class_constant_access_expression(node, scope): Expression {
    const type = lowerClass(node.first, scope);
    // A class's name is read as an instance, which is what a container or a factory gives for it.
    return node.last?.text === "class" ? instanceOf(type) : member(type, KEY_OF.const(node.last?.text ?? ""));
  },
  function_call_expression: lowerCall,
  member_call_expression: lowerCall,
  nullsafe_member_call_expression: lowerCall,
  scoped_call_expression: lowerCall,
  object_creation_expression(node, scope): Expression {
    if (node.first?.text === "static") return lowerThis(scope);
    const [type, values] = [lowerCallee(node, scope), node.child("arguments")?.children];
    return constructed(
      type,
      values?.map(({ last }) => lowerValue(last, scope)),
    );
  },
  subscript_expression(node, scope): Expression {
    const [array, key] = [lowerValue(node.first, scope), wordOf(node.children[1])];
    return key ? firstOf([member(array, entryKey(key.text)), itemOf(array)]) : itemOf(array);
  },
  array_creation_expression: lowerArray,
  parenthesized_expression: asLastChild,
  clone_expression: asLastChild,
  assignment_expression: asLastChild,
  augmented_assignment_expression: asLastChild,
  conditional_expression: (node, scope) =>
    union([lowerValue(node.field("body") ?? node.first, scope), lowerValue(node.field("alternative"), scope)]),
  binary_expression: (node, scope) => (node.has("??") ? asAnyChild(node, scope, lowerValue) : UNKNOWN),
  string: () => builtIn("string"),
  encapsed_string: () => builtIn("string"),
});

const entryKey = (key: string): string => `<[${key}]>`;

/** A short array with names for keys is often a record, whose first value says nothing of the others. */
function lowerArray(node: SyntaxNode, scope: Scope): Expression {
  const entries = node.children.length > MOST_ENTRIES ? [] : entriesOf(node);
  const first = lowerValue(node.first?.last, scope);
  const named = entries.flatMap(([key, value], index): Entry[] => {
    const word = key === value ? undefined : wordOf(key);
    if (!word) return [];
    return [[entryKey(word.text), union([index === 0 ? first : lowerValue(value, scope), PRESENT])]];
  });
  if (named.length > 1) return record([...named, [PROTOCOL.rest, arrayOf(first)]]);
  return node.first ? arrayOf(first) : UNKNOWN;
}

function lowerProperty(node: SyntaxNode, scope: Scope): Expression {
  if (node.last?.type !== "name") return UNKNOWN;
  return scope.file.narrowings.typeOf(node) ?? propertyOf(node.first, propertyKey(node.last.text), scope);
}

export const propertyOf = (owner: SyntaxNode | undefined, key: string, scope: Scope): Expression =>
  owner?.text === "$this" ? ownProperty(key, scope) : member(lowerValue(owner, scope), key);

/** What stands before `::`, or after `new`. */
export const lowerClass = (node: SyntaxNode | undefined, scope: Scope): Expression =>
  node && isName(node) ? lowerName(node.text, "class", scope) : lowerValue(node, scope);

export function lowerCallee(call: SyntaxNode, scope: Scope): Expression {
  const [first, name] = [call.first, call.field("name")];
  if (call.type === "object_creation_expression")
    return isName(first) || first?.type === "anonymous_class" ? lowerClass(first, scope) : UNKNOWN;
  if (!name) return first && isName(first) ? lowerName(first.text, "function", scope) : lowerValue(first, scope);
  return name.type === "name" ? methodLookUp(call, scope)(name.text) : UNKNOWN;
}

const isOnSelf = ({ first }: SyntaxNode): boolean => /^(self|static|\$this)$/.test(first?.text ?? "");

function lowerOwner(call: SyntaxNode, scope: Scope): Expression {
  if (isOnSelf(call)) return lowerThis(scope);
  return (call.field("object") ? lowerValue : lowerClass)(call.first, scope);
}

function methodLookUp(call: SyntaxNode, scope: Scope): (name: string) => Expression {
  if (isOnSelf(call)) return (name) => ownMethod(name, scope);
  const owner = lowerOwner(call, scope);
  if (call.first?.text === "parent") return (name) => member(owner, KEY_OF.function(name));
  return (name) => methodOf(owner, name);
}

export const lowering: Lowering = { value: lowerValue, owner: lowerOwner };

function invocationOf(call: SyntaxNode, lowerArgument: ArgumentLowerer, scope: Scope): Expression {
  const name = call.field("name")?.text ?? "";
  const prefix = prefixOf(name);
  const callee = prefix ? firstOf([name, prefix].map(methodLookUp(call, scope))) : lowerCallee(call, scope);
  return resultOf(callee, call.field("arguments")?.children.map(lowerArgument));
}

/** A framework may lower a call's parts again, so such calls within each other would take exponential time. */
const frameworkValues = new WeakMap<SyntaxNode, Expression>();

function lowerCall(call: SyntaxNode, scope: Scope): Expression {
  const asDeclared = (): Expression => invocationOf(call, ({ last }) => lowerValue(last, scope), scope);
  const value = frameworkValues.get(call) ?? frameworkResult(call, scope, lowering, asDeclared);
  if (value) frameworkValues.set(call, value);
  return value ?? asDeclared();
}

/** The type that its context expects of a closure. */
export function expectedType({ parent }: SyntaxNode, scope: Scope): Expression {
  const [list, call] = [parent?.parent, parent?.parent?.parent];
  if (!parent || list?.role !== "arguments" || !call) return UNKNOWN;
  const position = list.children.indexOf(parent);
  const others = argumentsExcept(position, ({ last }) => lowerValue(last, scope));
  return argumentOf(invocationOf(call, others, scope), position);
}
