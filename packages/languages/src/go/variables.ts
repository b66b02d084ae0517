import { type Expression, elementOf, member, UNKNOWN } from "@vital/model";
import { type Scope, type Visitors, visitBlock } from "../facts/scope.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { declareNamed } from "./package.ts";
import { statementOf } from "./type-declarations.ts";
import { lowerType } from "./types.ts";
import { lowerValue } from "./values.ts";

export const variableVisitors: Visitors = {
  block: visitBlock,
  if_statement: visitBlock,
  for_statement: visitBlock,
  expression_switch_statement: visitBlock,
  expression_case: visitBlock,
  communication_case: visitBlock,
  default_case: visitBlock,
  var_spec: (node, scope) => visitSpec(node, node, scope),
  const_declaration(node, scope): void {
    // A constant with no value repeats the one before it.
    let model: SyntaxNode | undefined;
    for (const spec of node.children) {
      if (spec.field("value")) model = spec;
      visitSpec(spec, model ?? spec, scope);
    }
  },
  short_var_declaration: visitShortDeclaration,
  receive_statement: visitShortDeclaration,
  range_clause: visitShortDeclaration,
  type_switch_statement: visitTypeSwitch,
};

/** One name's part of what is on the right: a value of its own, or one of a call's results. */
function valueAt(index: number, names: number, right: SyntaxNode | undefined, scope: Scope): Expression {
  const values = right?.type === "expression_list" ? right.children : [right];
  if (values.length === names) return lowerValue(values[index], scope);
  const value = lowerValue(values[0], scope);
  if (value[0] === "call") return member(value, String(index));
  return index === 0 ? value : UNKNOWN;
}

function visitSpec(node: SyntaxNode, model: SyntaxNode, scope: Scope): void {
  const [names, type] = [node.fields("name"), model.field("type")];
  let inner = scope;
  for (const [index, name] of names.entries()) {
    const isObject = scope.kind === "module" && name.text !== "_";
    const object = isObject ? declareNamed("constant", { whole: statementOf(node), name }, scope) : undefined;
    (object?.value ?? scope.bindFrom(node.end, name.text)).declare(() =>
      type ? lowerType(type, scope) : valueAt(index, names.length, model.field("value"), scope),
    );
    if (object && inner === scope) inner = scope.enter("block", object);
  }
  for (const role of ["type", "value"]) inner.visit(node.field(role));
}

function visitShortDeclaration(node: SyntaxNode, scope: Scope): void {
  const [names, right] = [node.field("left")?.children ?? [], node.field("right")];
  if (!node.has(":=")) return scope.visitChildren(node);
  for (const [index, { text }] of names.entries()) {
    // A name that this scope has already is only assigned to.
    if (text === "_" || scope.variables.has(text)) continue;
    scope
      .bindFrom(node.end, text)
      .declare(() =>
        node.type === "range_clause"
          ? member(elementOf(lowerValue(right, scope)), String(index))
          : valueAt(index, names.length, right, scope),
      );
  }
  scope.visit(right);
}

/** In a case with one type, the name has that type. */
function visitTypeSwitch(node: SyntaxNode, outer: Scope): void {
  const scope = outer.enter("block");
  const [alias, value] = [node.field("alias"), node.field("value")];
  for (const part of node.children) {
    if (!part.type.endsWith("_case")) {
      if (part !== alias) scope.visit(part);
      continue;
    }
    const [inner, types] = [scope.enter("block"), part.fields("type")];
    const type = (): Expression => (types.length === 1 ? lowerType(types[0], scope) : lowerValue(value, scope));
    if (alias) inner.bindFrom(types.at(-1)?.end ?? part.start, alias.text).declare(type);
    inner.visitChildren(part);
  }
}
