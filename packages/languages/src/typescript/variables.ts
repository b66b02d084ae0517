import { contentsOf, elementOf, firstOf, UNKNOWN } from "@vital/model";
import { type Scope, type Visitors, visitBlock } from "../facts/scope.ts";
import { type Lazy, unknown } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { visitClass } from "./classes.ts";
import { documentedOr } from "./doc-comments.ts";
import { isRefMaker } from "./frameworks/calls.ts";
import { refOf } from "./frameworks/vue.ts";
import { functionIn, visitNamedFunction } from "./functions.ts";
import { calledName, loadedSpecifier, siteOf, statementOf, withoutCasts } from "./nodes.ts";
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

const blockOf = ({ parent }: SyntaxNode): SyntaxNode | undefined => parent && statementOf(parent).parent;

function visitDeclarator(node: SyntaxNode, scope: Scope): void {
  const [pattern, type, initial] = [node.field("name"), node.field("type"), node.field("value")];
  const declaration = node.parent?.children.length === 1 ? node.parent : node;
  const declaringScope = node.parent?.has("var") ? scope.outsideBlocks : scope;
  const definition = withoutCasts(initial);

  const name = pattern?.type === "identifier" ? pattern : undefined;
  const literal =
    name && (definition?.type === "class" ? definition : functionIn(definition, name.text, blockOf(node)));
  if (name && definition && literal) {
    const kind = literal.type === "class" ? "class" : "function";
    const object = declaringScope.declare(name.text, kind, siteOf(declaration, name, literal));
    scope.enter("block", object).visit(type);
    if (kind === "class") visitClass(literal, scope, object);
    else visitNamedFunction(definition, literal, scope, object);
    if (type && kind === "function") object.value.declare(() => lowerType(type, scope));
    return;
  }

  // A library's type says nothing of the project's own methods, which a constant's value does.
  const isMade =
    type && /^(object|new_expression)$/.test(definition?.type ?? "") && node.parent?.text.startsWith("const");
  const annotated: Lazy = () => firstOf([lowerType(type, scope), isMade ? lowerValue(initial, scope) : UNKNOWN]);
  const whole = type ? annotated : documentedOr(node, scope, () => lowerValue(initial, scope));
  const makesRefs = definition?.type === "call_expression" && !name && isRefMaker(calledName(definition));
  const isImport = isRequired(definition);
  let owner = scope.owner;
  for (const { name, value: part } of destructure(pattern, whole, scope)) {
    const isObject = declaringScope.kind === "module" && !isImport;
    // An unpacked constant is no mere alias: a call of it also reaches the function that it holds.
    const isUnpacked = isObject && name !== pattern;
    const value: Lazy = makesRefs ? () => refOf(part()) : isUnpacked ? () => contentsOf(part()) : part;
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
