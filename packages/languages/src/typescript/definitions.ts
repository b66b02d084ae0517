// Values that are objects because they are given a name: functions, wrapped functions and classes.
import type { ObjectKind } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import { Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { visitClass } from "./classes.ts";
import { functionIn, type Receiver, visitNamedFunction } from "./functions.ts";
import { siteOf, withoutCasts } from "./nodes.ts";

/** Walks a value, as an object of this name if it is a function or a class. */
export function define(
  name: string,
  statement: SyntaxNode,
  value: SyntaxNode,
  scope: Scope,
  receiver?: Receiver,
  kind: ObjectKind = "function",
): void {
  const inner = withoutCasts(value);
  const definition = inner?.type === "class" ? inner : functionIn(value, name);
  if (!definition) return scope.visit(value);
  const site = siteOf(statement, statement.field("left") ?? definition.field("name") ?? definition, definition);
  const object = scope.declare(name, definition.type === "class" ? "class" : kind, site, new Variable());
  if (definition.type === "class") visitClass(definition, scope, object);
  else visitNamedFunction(value, definition, scope, object, receiver);
}
