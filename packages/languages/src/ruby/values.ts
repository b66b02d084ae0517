import {
  argumentOf,
  builtIn,
  constructed,
  type Expression,
  firstOf,
  functionOf,
  itemOf,
  member,
  parameterOf,
  resultOf,
  selfOf,
  superOf,
  UNKNOWN,
  union,
} from "@vital/model";
import { gives } from "../facts/built-ins.ts";
import { asAnyChild, asEitherBranch, asField, asFirstChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import { enclosingType } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { arrayOf } from "./built-ins.ts";
import { isConstant, lowerConstant, selfIn } from "./constants.ts";
import { frameworkReceiver, frameworkResult, LIBRARY_METHODS } from "./frameworks/all.ts";
import type { Lowering } from "./frameworks/framework.ts";
import { UNDECLARED } from "./keys.ts";
import { classMethodOf, instanceVariable, localNamed, lowerSelf, methodOf, ownMethod } from "./look-ups.ts";
import { patchOf } from "./patches.ts";
import { nameOfCall, type Word, wordOf } from "./syntax.ts";

/** What a method's scope binds its own key to, for `super`. */
export const METHOD = "<method>";

const BODIES = ["parenthesized_statements", "argument_list", "then", "else", "begin", "body_statement", "block_body"];

export const lowerValue: Lowerer = lowerer({
  identifier: lowerName,
  hash_key_symbol: lowerName,
  self: (_, scope) => (selfIn(scope) === "instance" ? lowerSelf(scope) : UNKNOWN),
  constant: (node, scope) => lowerConstant(node, scope),
  scope_resolution: (node, scope) => lowerConstant(node, scope),
  instance_variable: (node, scope) => instanceVariable(node.text, scope),
  class_variable: (node, scope) => instanceVariable(node.text, scope),
  call: lowerCall,
  super: lowerCall,
  element_reference: (node, scope) => itemOf(lowerValue(node.field("object"), scope)),
  array: (node, scope) => (node.first ? arrayOf(lowerValue(node.first, scope)) : UNKNOWN),
  assignment: asField("right"),
  operator_assignment: (node, scope) =>
    union((node.has("||=") ? ["right", "left"] : ["right"]).map((side) => lowerValue(node.field(side), scope))),
  binary(node, scope): Expression {
    if (node.has("||")) return asAnyChild(node, scope, lowerValue);
    return node.has("&&") ? lowerValue(node.last, scope) : UNKNOWN;
  },
  if: asEitherBranch,
  unless: asEitherBranch,
  elsif: asEitherBranch,
  conditional: asEitherBranch,
  if_modifier: asFirstChild,
  unless_modifier: asFirstChild,
  ...Object.fromEntries(BODIES.map((type) => [type, lowerLastStatement])),
  string: () => builtIn("String"),
});

function lowerName(node: SyntaxNode, scope: Scope): Expression {
  return localNamed(node.text, node.start, scope)?.value ?? lowerCall(node, scope);
}

function lowerLastStatement(node: SyntaxNode, scope: Scope): Expression {
  const last = node.children.findLast(({ type }) => !/^(rescue|ensure|heredoc_body)$/.test(type));
  return lowerValue(last, scope);
}

/** The class that a receiver is, if its text shows that it is one. */
function classOf(written: SyntaxNode | undefined, scope: Scope): Expression | undefined {
  const receiver = frameworkReceiver(written, scope);
  if (isConstant(receiver)) return lowerConstant(receiver, scope);
  const isOwnClass = isSelf(receiver) ? selfIn(scope) === "class" : isClassOfSelf(receiver);
  return isOwnClass && scope.enclosingClass ? enclosingType(scope) : undefined;
}

const isSelf = (receiver: SyntaxNode | undefined): boolean => !receiver || receiver.type === "self";

const isClassOfSelf = (node: SyntaxNode | undefined): boolean =>
  node?.field("receiver")?.type === "self" && node.field("method")?.text === "class";

function lowerMethod(written: SyntaxNode | undefined, name: string, scope: Scope): Expression {
  const receiver = frameworkReceiver(written, scope);
  const type = classOf(receiver, scope);
  if (type && name === "new") return type;
  if (isSelf(receiver) || isClassOfSelf(receiver)) {
    const side = isSelf(receiver) ? selfIn(scope) : "class";
    return ownMethod(name, scope, { side, isBare: !receiver, isLibrarys: LIBRARY_METHODS.has(name) });
  }
  if (!type) return methodOf(lowerValue(receiver, scope), name);
  // A constant in capitals holds a value more often than a class.
  const held = /(^|::)[A-Z\d_]+$/.test(receiver?.text ?? "") ? [member(type, name)] : [];
  return firstOf([
    ...classMethodOf(type, name, receiver?.text),
    ...held,
    member(type, UNDECLARED),
    patchOf(type, name),
  ]);
}

export const lowering: Lowering = { value: lowerValue, method: lowerMethod, classOf };

/** `suffix` is `=` for a call that is assigned to. */
export function lowerCallee(call: SyntaxNode, scope: Scope, suffix = ""): Expression {
  const written = nameOfCall(call);
  if (written?.type === "super") return lowerSuper(scope);
  return lowerMethod(call.field("receiver"), (written?.text ?? "call") + suffix, scope);
}

function lowerSuper(scope: Scope): Expression {
  const own = scope.chain.map(({ variables }) => variables.get(METHOD)).find(Boolean)?.value;
  return own?.[0] === "external" ? member(superOf(enclosingType(scope)), own[1]) : UNKNOWN;
}

function lowerCall(call: SyntaxNode, scope: Scope): Expression {
  const receiver = call.field("receiver");
  const type = nameOfCall(call)?.text === "new" ? classOf(receiver, scope) : undefined;
  // In a class's own method, it makes whichever subclass that was called on.
  if (type) return isSelf(receiver) || isClassOfSelf(receiver) ? selfOf(type) : constructed(type);
  const asDeclared = (): Expression => resultOf(lowerCallee(call, scope), lowerBlock(call, scope));
  return frameworkResult(call, scope, lowering, asDeclared) ?? asDeclared();
}

function lowerBlock(call: SyntaxNode, scope: Scope): Expression[] {
  const block = call.field("block");
  return block ? [scope.file.valueOfNode(block) ?? UNKNOWN] : symbolBlockValue(call, scope);
}

function symbolBlockValue(call: SyntaxNode, scope: Scope): Expression[] {
  const symbol = symbolBlockOf(call);
  if (!symbol) return [];
  // Kept, because each link of a chain would otherwise lower all that is before it twice.
  if (!scope.file.lambdas.has(symbol.node))
    scope.file.setValueOfNode(symbol.node, () => gives(resultOf(lowerSymbolBlock(call, symbol.text, scope))));
  return [scope.file.valueOfNode(symbol.node) ?? UNKNOWN];
}

export const symbolBlockOf = (call: SyntaxNode): Word | undefined =>
  wordOf(call.field("arguments")?.child("block_argument")?.first);

/** `map(&:name)` calls that method of each element. */
export const lowerSymbolBlock = (call: SyntaxNode, name: string, scope: Scope): Expression =>
  methodOf(parameterOf(expectedBlock(call, scope), 0), name);

/** What a method gives its block. */
export const expectedBlock = (call: SyntaxNode, scope: Scope): Expression =>
  argumentOf(resultOf(lowerCallee(call, scope), [functionOf({ parameters: [], returns: UNKNOWN })]), 0);
