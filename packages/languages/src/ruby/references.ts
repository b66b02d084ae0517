import { type Expression, imported, member } from "@vital/model";
import type { Scope, Visitors } from "../facts/scope.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { lowerConstant } from "./constants.ts";
import { visitFrameworkCall } from "./frameworks/all.ts";
import { callIfDefined } from "./frameworks/generated.ts";
import { attributeKey, singletonKey } from "./keys.ts";
import { localNamed, ownMember, variableKey } from "./look-ups.ts";
import { visitDeclaringCall } from "./macros.ts";
import { FILE } from "./modules.ts";
import { nameOfCall } from "./syntax.ts";
import { lowerCallee, lowering, lowerSymbolBlock, symbolBlockOf } from "./values.ts";

export const isWritten: WriteTest = writeTest({
  assignments: "assignment operator_assignment",
  patterns: "left_assignment_list destructured_left_assignment rest_assignment",
});

export const referenceVisitors: Visitors = {
  // A name that no variable has is a call.
  identifier(node, scope): void {
    if (!localNamed(node.text, node.start, scope) && !visitDeclaringCall(node, scope)) visitCall(node, scope);
  },
  super: (node, scope) => visitCall(node, scope),
  call(node, scope): void {
    const isBare = !node.field("receiver");
    if (isBare && visitDeclaringCall(node, scope)) visitFrameworkCall(node, scope, lowering);
    else if (!isBare || !visitRequire(node, scope)) visitCall(node, scope);
  },
  element_reference(node, scope): void {
    // Most are a hash's or an array's, so one that is not found is not worth listing.
    const [object, name] = [node.field("object"), isWritten(node) ? "[]=" : "[]"];
    callIfDefined(node, () => lowering.method(object, name, scope), scope);
    scope.visitChildren(node);
  },
  constant: referToConstant,
  scope_resolution: referToConstant,
  instance_variable: (node, scope) =>
    scope.use(node, () => ownMember(attributeKey(variableKey(node.text, scope)), scope)),
  pair(node, scope): void {
    const key = node.field("key");
    // `{ user: }` is short for `{ user: user }`.
    if (node.field("value") || key?.type !== "hash_key_symbol") scope.visitChildren(node);
    else if (!localNamed(key.text, key.start, scope)) visitCall(key, scope);
  },
  undef: () => {},
};

function referToConstant(node: SyntaxNode, scope: Scope): void {
  scope.use(node, () => lowerConstant(node, scope));
  if (!/^(constant|scope_resolution)$/.test(node.field("scope")?.type ?? "constant")) scope.visit(node.field("scope"));
}

export function visitCall(node: SyntaxNode, scope: Scope, suffix = ""): void {
  const name = nameOfCall(node);
  const callee = (): Expression => lowerCallee(node, scope, suffix);
  if (name)
    scope.call({ start: name.start, text: name.text + suffix }, true, callee, { isSuper: name.type === "super" });
  if (node.type !== "call") return;
  if (suffix && name) scope.use(name, () => writtenField(node.field("receiver"), name.text, scope), true);
  const symbol = symbolBlockOf(node);
  if (symbol) scope.call(symbol, true, () => lowerSymbolBlock(node, symbol.text, scope));
  if (suffix || !visitFrameworkCall(node, scope, lowering)) scope.visitChildren(node, name);
}

function writtenField(receiver: SyntaxNode | undefined, name: string, scope: Scope): Expression {
  if (receiver?.type === "self") return ownMember(attributeKey(variableKey(`@${name}`, scope)), scope);
  const type = lowering.classOf(receiver, scope);
  return member(type ?? lowering.value(receiver, scope), attributeKey(type ? singletonKey(`@${name}`) : `@${name}`));
}

function visitRequire(node: SyntaxNode, scope: Scope): boolean {
  const [name, path] = [node.field("method")?.text, node.field("arguments")?.last];
  const isRequire = /^(require|require_relative|autoload)$/.test(name ?? "");
  if (!isRequire || path?.type !== "string" || path.children.length !== 1) return false;
  scope.refer("import", () => imported(`${FILE}${name === "require_relative" ? "./" : ""}${path.text.slice(1, -1)}`));
  return true;
}
