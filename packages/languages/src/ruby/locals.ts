// Variables and blocks.
import { elementOf, instanceOf, union } from "@vital/model";
import { declareLambda, type Parameter } from "../facts/functions.ts";
import { returnVisitor, type Scope, type Visitors } from "../facts/scope.ts";
import { type Lazy, once, unknown, type Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { arrayOf } from "./built-ins.ts";
import { isInClassBody, lowerConstant, SELF } from "./constants.ts";
import { localNamed, variableKey } from "./look-ups.ts";
import { memberIn, testsAround } from "./members.ts";
import { visitCall } from "./references.ts";
import { expectedBlock, lowerValue } from "./values.ts";

/** These run their block with another `self`. */
const REBINDING = /^((instance|class|module)_(eval|exec)|refine)$/;
const MAKES_CLASS = /^(Class|Module|Struct)$/;

export const localVisitors: Visitors = {
  lambda: (node, scope) => scope.visit(node.field("body")),
  block: visitBlock,
  do_block: visitBlock,
  for(node, scope): void {
    assign(node.field("pattern"), () => elementOf(lowerValue(node.field("value")?.first, scope)), scope);
    scope.visitChildren(node, node.field("pattern"));
  },
  rescue(node, scope): void {
    const [inner, types = []] = [scope.enter("block"), node.field("exceptions")?.children];
    const name = node.field("variable")?.first;
    if (name) inner.bind(name.text).declare(() => union(types.map((type) => instanceOf(lowerConstant(type, scope)))));
    scope.visit(node.field("exceptions"));
    inner.visit(node.field("body"));
  },
  in_clause(node, scope): void {
    for (const name of node.field("pattern")?.text.match(/\b[a-z_]\w*/g) ?? []) scope.bindFrom(node.start, name);
    scope.visitChildren(node);
  },
  binary(node, scope): void {
    if (node.has("<<")) assignToHolder(node.first, () => lowerValue(node.last, scope), scope);
    scope.visitChildren(node);
  },
  return: returnVisitor(lowerValue),
};

export function visitVariableAssignment(node: SyntaxNode, scope: Scope): void {
  const [target, value] = [node.field("left"), node.field("right")];
  const isPlain = node.type === "assignment" || node.has("||=");
  assign(target, isPlain ? () => lowerValue(value, scope) : unknown, scope);
  if (node.type !== "assignment" && target?.type === "call") visitCall(target, scope);
  scope.visit(value);
}

function assign(target: SyntaxNode | undefined, value: Lazy, scope: Scope): void {
  switch (target?.type) {
    case "identifier":
      return (localNamed(target.text, target.start, scope) ?? scope.bindFrom(target.start, target.text)).assign(value);
    case "instance_variable":
    case "class_variable":
      holderOf(variableKey(target.text, scope), scope)?.assign(value);
      return scope.visit(target);
    case "call":
      // An attribute's writer sets the variable of its name.
      if (target.first?.type === "self" && scope.enclosingClass)
        memberIn(scope, variableKey(`@${target.last?.text}`, scope)).assign(value);
      return visitCall(target, scope, "=");
    case "element_reference":
      assignToHolder(target.first, value, scope);
      return scope.visit(target);
    default:
      for (const part of target?.children ?? []) assign(part, unknown, scope);
  }
}

/** A test sees what its own groups set up, and not what the others do. */
function holderOf(key: string, scope: Scope): Variable | undefined {
  const [test] = testsAround(scope);
  if (test && test.enclosingClass === scope.enclosingClass) return test.bind(key);
  return scope.enclosingClass ? memberIn(scope, key) : scope.root.bind(key);
}

/** What is put in a collection says what it holds. */
function assignToHolder(holder: SyntaxNode | undefined, value: Lazy, scope: Scope): void {
  const isVariable = holder?.type === "instance_variable" || (holder && localNamed(holder.text, holder.start, scope));
  if (isVariable) assign(holder, () => arrayOf(value()), scope);
}

function visitBlock(node: SyntaxNode, scope: Scope): void {
  const [inner, body, call] = [scope.enter("block"), node.field("body"), node.parent as SyntaxNode];
  const [name = "", receiver = ""] = [call.field("method")?.text, call.field("receiver")?.text];
  if (REBINDING.test(name) || (name === "new" && MAKES_CLASS.test(receiver))) inner.bind(SELF.unknown);
  // A block that a class's body gives a bare call is a callback or a test, which runs with an instance as `self`.
  else if (!receiver && !isSelfGiven(scope) && isInClassBody(scope)) inner.bind(SELF.instance);
  const expected = call.type === "call" ? once(() => expectedBlock(call, scope)) : unknown;
  const list = node.field("parameters") ?? (call.type === "lambda" ? call.field("parameters") : undefined);
  const parameters = list ? parametersOf(list, inner) : [implicitParameter(inner)];
  declareLambda(node, parameters, expected, inner).assign(() => lowerValue(body, inner));
  // Its `return` is its method's.
  inner.returns = scope.returns;
  inner.visit(body);
}

/** Whether the scope was made to run this block with the class as `self`. */
const isSelfGiven = ({ kind, variables }: Scope): boolean => kind === "block" && variables.has(SELF.class);

const implicitParameter = (scope: Scope): Parameter => ({
  type: undefined,
  bind(value): void {
    // A variable that is really called `it` keeps its meaning, unlike an outer block's implicit one.
    const outer = scope.parent?.chain.find(({ variables }) => variables.has("it"));
    for (const name of !outer || outer.variables.has("_1") ? ["_1", "it"] : []) scope.bind(name).assign(value);
  },
});

export function parametersOf(list: SyntaxNode | undefined, scope: Scope): Parameter[] {
  return (list?.children ?? []).map((parameter) => {
    const name = parameter.type === "identifier" ? parameter : parameter.field("name");
    const byDefault = parameter.field("value");
    const bindAll = (node: SyntaxNode): void => {
      if (node.type === "identifier") scope.bind(node.text);
      else node.children.forEach(bindAll);
    };
    return {
      type: undefined,
      bind(value): void {
        if (!name) return bindAll(parameter);
        scope.bind(name.text).assign(byDefault ? () => lowerValue(byDefault, scope) : value);
        scope.visit(byDefault);
      },
    };
  });
}
