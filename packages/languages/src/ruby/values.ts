import {
  argumentOf,
  builtIn,
  constructed,
  type Expression,
  firstOf,
  functionOf,
  imported,
  itemOf,
  member,
  resultOf,
  selfOf,
  superOf,
  UNKNOWN,
  union,
} from "@vital/model";
import { asAnyChild, asEitherBranch, asField, asFirstChild, type Lowerer, lowerer } from "../facts/lowering.ts";
import { enclosingType } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import type { Variable } from "../facts/variable.ts";
import { insideOf } from "../projects/namespaces.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { arrayOf } from "./built-ins.ts";
import { EXTENDED, isConstant, lowerConstant, moduleFunctionKey, selfIn, singletonKey } from "./constants.ts";

/** Methods that are declared outside any class are shared as members of this. */
export const TOP_LEVEL = insideOf("");

/** What a method's scope binds its own key to, for `super`. */
export const METHOD = "<method>";

/** A block sees the variables around it. A method or a class does not. */
export function localNamed(name: string, offset: number, scope: Scope): Variable | undefined {
  for (const { variables, kind } of scope.chain) {
    const variable = variables.get(name);
    if (variable && variable.visibleFrom <= offset) return variable;
    if (kind !== "block") break;
  }
  return undefined;
}

const BODIES = ["parenthesized_statements", "argument_list", "then", "else", "begin", "body_statement", "block_body"];

export const lowerValue: Lowerer = lowerer({
  identifier: (node, scope) => localNamed(node.text, node.start, scope)?.value ?? resultOf(lowerCallee(node, scope)),
  self: (_, scope) => (selfIn(scope) === "instance" ? lowerSelf(scope) : UNKNOWN),
  constant: (node, scope) => lowerConstant(node, scope),
  scope_resolution: (node, scope) => lowerConstant(node, scope),
  instance_variable: lowerField,
  class_variable: lowerField,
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

function lowerField(node: SyntaxNode, scope: Scope): Expression {
  return scope.enclosingClass ? member(lowerSelf(scope), fieldKey(node.text, scope)) : UNKNOWN;
}

function lowerLastStatement(node: SyntaxNode, scope: Scope): Expression {
  const last = node.children.findLast(({ type }) => !/^(rescue|ensure|heredoc_body)$/.test(type));
  return lowerValue(last, scope);
}

const lowerSelf = (scope: Scope): Expression => selfOf(enclosingType(scope));

/** A class has instance variables of its own. */
export const fieldKey = (name: string, scope: Scope): string =>
  selfIn(scope) === "class" && !name.startsWith("@@") ? singletonKey(name) : name;

export const nameOfCall = (call: SyntaxNode): SyntaxNode | undefined =>
  call.type === "call" ? call.field("method") : call;

/** The class that a receiver is, if its text shows that it is one. */
function classOf(receiver: SyntaxNode | undefined, scope: Scope): Expression | undefined {
  if (isConstant(receiver)) return lowerConstant(receiver, scope);
  const isSelf = !receiver || receiver.type === "self";
  const isOwnClass = isSelf ? selfIn(scope) === "class" : receiver.text === "self.class";
  return isOwnClass && scope.enclosingClass ? enclosingType(scope) : undefined;
}

const isConstruction = (call: SyntaxNode, scope: Scope): boolean =>
  nameOfCall(call)?.text === "new" && classOf(call.field("receiver"), scope) !== undefined;

/** `suffix` is `=` for a call that is assigned to. */
export function lowerCallee(call: SyntaxNode, scope: Scope, suffix = ""): Expression {
  const [written, receiver] = [nameOfCall(call), call.field("receiver")];
  if (written?.type === "super") return lowerSuper(scope);
  const [name, type] = [(written?.text ?? "call") + suffix, classOf(receiver, scope)];
  if (type && name === "new") return type;
  const isImplicit = !receiver || receiver.type === "self";
  if (isImplicit && selfIn(scope) === "unknown") return UNKNOWN;
  const topLevel = receiver
    ? []
    : [scope.root.variables.get(`def ${name}`)?.value ?? member(imported(TOP_LEVEL), name)];
  if (!type) return firstOf([member(isImplicit ? lowerSelf(scope) : lowerValue(receiver, scope), name), ...topLevel]);
  // A constant in capitals holds a value more often than a class.
  const held = /(^|::)[A-Z\d_]+$/.test(receiver?.text ?? "") ? [member(type, name)] : [];
  const path = isConstant(receiver) ? receiver?.text : scope.enclosingClass?.qualifiedName;
  const own = [singletonKey(name), moduleFunctionKey(path ?? "", name)].map((key) => member(type, key));
  return firstOf([...own, member(member(type, EXTENDED), name), ...held, ...topLevel]);
}

function lowerSuper(scope: Scope): Expression {
  const own = scope.chain.map(({ variables }) => variables.get(METHOD)).find(Boolean)?.value;
  return own?.[0] === "external" ? member(superOf(enclosingType(scope)), own[1]) : UNKNOWN;
}

function lowerCall(call: SyntaxNode, scope: Scope): Expression {
  if (isConstruction(call, scope)) return constructed(lowerCallee(call, scope));
  const block = call.field("block");
  return resultOf(lowerCallee(call, scope), block ? [scope.file.valueOfNode(block) ?? UNKNOWN] : []);
}

/** What a method gives its block. */
export const expectedBlock = (call: SyntaxNode, scope: Scope): Expression =>
  argumentOf(resultOf(lowerCallee(call, scope), [functionOf({ parameters: [], returns: UNKNOWN })]), 0);
