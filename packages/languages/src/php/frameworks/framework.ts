// What a framework's file may say. Each key lists names with spaces between them.
import type { Expression } from "@vital/model";
import type { Lowerer } from "../../facts/lowering.ts";
import type { ObjectDraft } from "../../facts/object-draft.ts";
import type { Scope } from "../../facts/scope.ts";
import type { Lazy } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";

/** The lowering of expressions, which asks the frameworks in its turn. */
export interface Lowering {
  value: Lowerer;
  /** What a call is made on: a value, or a class. */
  owner(call: SyntaxNode, scope: Scope): Expression;
}

/** Gives true if it has visited the call's parts. */
export type CallRule = (call: SyntaxNode, scope: Scope, lower: Lowering) => unknown;

type ResultRule = (call: SyntaxNode, scope: Scope, lower: Lowering, asDeclared: Lazy) => Expression | undefined;

export interface Framework {
  /** What else a call does. */
  calls?: Readonly<Record<string, CallRule>>;
  /** What a call gives. */
  results?: Readonly<Record<string, ResultRule>>;
  /** Methods that the library makes up from the start of a name: `whereEmail` gives what `where` does. */
  prefixes?: string;
  /** Runs when a class's body has been visited. */
  onClass?(node: SyntaxNode, body: Scope, lower: Lowering): void;
  /** Runs when a method has been visited. `inner` is its scope. */
  onMethod?(node: SyntaxNode, method: ObjectDraft, inner: Scope, lower: Lowering): void;
}
