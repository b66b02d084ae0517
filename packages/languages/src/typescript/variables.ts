import { elementOf } from "@vital/model";
import { type Scope, type Visitors, visitBlock } from "../facts/scope.ts";
import { type Lazy, unknown } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { visitClass } from "./classes.ts";
import { visitFunction } from "./functions.ts";
import { isFunction, loadedSpecifier, siteOf, statementOf, withoutCasts } from "./nodes.ts";
import { bindPattern, destructure } from "./patterns.ts";
import { lowerType } from "./types.ts";
import { lowerValue } from "./values.ts";

export const variableVisitors: Visitors = {
  variable_declarator: visitDeclarator,
  for_statement: visitBlock,
  for_in_statement(node, scope): void {
    const [inner, left] = [scope.enter("block"), node.field("left")];
    const element: Lazy = () => elementOf(lowerValue(node.field("right"), scope));
    bindPattern(left, node.has("of") ? element : unknown, inner);
    inner.visitChildren(node, left);
  },
  catch_clause(node, scope): void {
    const inner = scope.enter("block");
    bindPattern(node.field("parameter"), unknown, inner);
    inner.visit(node.field("body"));
  },
};

/** `require("…")`, or a member of it. */
function isRequired(node: SyntaxNode | undefined): boolean {
  if (node?.type === "member_expression" || node?.type === "await_expression") return isRequired(node.first);
  return loadedSpecifier(node) !== undefined;
}

function visitDeclarator(node: SyntaxNode, scope: Scope): void {
  const [pattern, type, initial] = [node.field("name"), node.field("type"), node.field("value")];
  const declaration = node.parent?.children.length === 1 ? node.parent : node;
  const declaringScope = node.parent?.has("var") ? scope.outsideBlocks : scope;
  const definition = withoutCasts(initial);

  if (pattern?.type === "identifier" && definition && (isFunction(definition) || definition.type === "class")) {
    const kind = definition.type === "class" ? "class" : "function";
    const object = declaringScope.declare(pattern.text, kind, siteOf(declaration, pattern, definition));
    scope.enter("block", object).visit(type);
    if (kind === "class") visitClass(definition, scope, object);
    else visitFunction(definition, scope, object);
    if (type && kind === "function") object.value.declare(() => lowerType(type, scope));
    return;
  }

  const whole: Lazy = () => (type ? lowerType(type, scope) : lowerValue(initial, scope));
  const isImport = isRequired(definition);
  let owner = scope.owner;
  for (const { name, value } of destructure(pattern, whole, scope)) {
    const isObject = declaringScope.kind === "module" && !isImport;
    const object = isObject
      ? declaringScope.declare(name.text, "constant", { whole: statementOf(declaration), name })
      : undefined;
    const variable = object?.value ?? declaringScope.bind(name.text);
    if (type) variable.declare(value);
    else variable.assign(value);
    if (isImport) scope.refer("import", value);
    if (object && owner === scope.owner) owner = object;
  }
  (owner === scope.owner ? scope : scope.enter("block", owner)).visitChildren(node, pattern);
}
