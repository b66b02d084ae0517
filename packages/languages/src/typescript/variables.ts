import { contentsOf, type Expression, elementOf, firstOf } from "@vital/model";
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

function visitDeclarator(node: SyntaxNode, scope: Scope): void {
  const [pattern, type, initial] = [node.field("name"), node.field("type"), node.field("value")];
  const declaration = node.parent?.children.length === 1 ? node.parent : node;
  const declaringScope = node.parent?.has("var") ? scope.outsideBlocks : scope;
  const definition = withoutCasts(initial);

  const name = pattern?.type === "identifier" ? pattern : undefined;
  // A module's constant is an object anyway, which spares a search of the whole file for its calls.
  const block = declaringScope.kind === "module" || !node.parent ? undefined : statementOf(node.parent).parent;
  const literal = name && (definition?.type === "class" ? definition : functionIn(definition, name.text, block));
  if (name && definition && literal) {
    const kind = literal.type === "class" ? "class" : "function";
    const object = declaringScope.declare(name.text, kind, siteOf(declaration, name, literal));
    scope.enter("block", object).visit(type);
    if (kind === "class") visitClass(literal, scope, object);
    else visitNamedFunction(definition, literal, scope, object);
    if (type && kind === "function") object.value.declare(() => lowerType(type, scope));
    return;
  }

  const isImport = isRequired(definition);
  const isObject = declaringScope.kind === "module" && !isImport;
  const unpack = name ? undefined : unpacker(definition, isObject);
  let owner = scope.owner;
  for (const part of destructure(pattern, declaredValue(node, scope), scope)) {
    const value: Lazy = unpack ? () => unpack(part.value()) : part.value;
    const object = isObject
      ? declaringScope.declare(part.name.text, "constant", { whole: statementOf(declaration), name: part.name })
      : undefined;
    const variable = object?.value ?? declaringScope.bind(part.name.text);
    if (type) variable.declare(value);
    else variable.assign(value);
    if (isImport) scope.refer("import", value);
    if (object && owner === scope.owner) owner = object;
  }
  (owner === scope.owner ? scope : scope.enter("block", owner)).visitChildren(node, pattern);
}

function declaredValue(declarator: SyntaxNode, scope: Scope): Lazy {
  const [type, initial] = [declarator.field("type"), declarator.field("value")];
  if (!type) return documentedOr(declarator, scope, () => lowerValue(initial, scope));
  const isMade = initial?.type === "object" || initial?.type === "new_expression";
  if (!isMade || !declarator.parent?.text.startsWith("const")) return () => lowerType(type, scope);
  // A library's type says nothing of the project's own methods, which a constant's value does.
  return () => firstOf([lowerType(type, scope), lowerValue(initial, scope)]);
}

/** What becomes of each part of a value that is destructured. */
function unpacker(value: SyntaxNode | undefined, isObject: boolean): ((part: Expression) => Expression) | undefined {
  if (value?.type === "call_expression" && isRefMaker(calledName(value))) return refOf;
  // Such a constant is no mere alias: a call of it also reaches the function that it holds.
  return isObject ? contentsOf : undefined;
}
