import { type Expression, imported, member, parameterOf } from "@vital/model";
import type { Scope, Visitors } from "../facts/scope.ts";
import { type WriteTest, writeTest } from "../facts/writes.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { lowerConstant } from "./constants.ts";
import { visitDeclaringCall } from "./macros.ts";
import { FILE } from "./modules.ts";
import { expectedBlock, localNamed, lowerCallee, lowerValue, nameOfCall } from "./values.ts";

export const isWritten: WriteTest = writeTest({
  assignments: "assignment operator_assignment",
  patterns: "left_assignment_list",
});

export const referenceVisitors: Visitors = {
  // A name that no variable has is a call.
  identifier(node, scope): void {
    if (!localNamed(node.text, node.start, scope) && !visitDeclaringCall(node, scope)) visitCall(node, scope);
  },
  super: (node, scope) => visitCall(node, scope),
  call(node, scope): void {
    if (!node.field("receiver") && (visitRequire(node, scope) || visitDeclaringCall(node, scope))) return;
    visitCall(node, scope);
  },
  constant: referToConstant,
  scope_resolution: referToConstant,
  instance_variable: (node, scope) => scope.use(node, () => lowerValue(node, scope)),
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
  const symbol = node.field("arguments")?.child("block_argument")?.child("simple_symbol");
  // `map(&:name)` calls that method of each element.
  if (symbol) {
    const text = symbol.text.slice(1);
    scope.call({ start: symbol.start, text }, true, () => member(parameterOf(expectedBlock(node, scope), 0), text));
  }
  scope.visitChildren(node, name);
}

function visitRequire(node: SyntaxNode, scope: Scope): boolean {
  const [name, path] = [node.field("method")?.text, node.field("arguments")?.last];
  const isRequire = /^(require|require_relative|autoload)$/.test(name ?? "");
  if (!isRequire || path?.type !== "string" || path.children.length !== 1) return false;
  scope.refer("import", () => imported(`${FILE}${name === "require_relative" ? "./" : ""}${path.text.slice(1, -1)}`));
  return true;
}
