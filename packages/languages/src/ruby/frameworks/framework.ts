// What a framework's file may say. Each key lists names with spaces between them, and `before_*` is any with that start.

import type { Expression } from "@vital/model";
import type { Lowerer } from "../../facts/lowering.ts";
import type { ObjectDraft } from "../../facts/object-draft.ts";
import type { Scope } from "../../facts/scope.ts";
import type { Lazy } from "../../facts/variable.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import type { BuiltInTypes } from "../built-ins.ts";

/** The lowering of expressions, which asks the frameworks in its turn. */
export interface Lowering {
  value: Lowerer;
  method(receiver: SyntaxNode | undefined, name: string, scope: Scope): Expression;
  classOf(receiver: SyntaxNode | undefined, scope: Scope): Expression | undefined;
}

/** Gives true if it has visited the call's receiver, arguments and block. */
export type CallRule = (call: SyntaxNode, scope: Scope, lower: Lowering) => unknown;

export type ResultRule = (call: SyntaxNode, scope: Scope, lower: Lowering, asDeclared: Lazy) => Expression | undefined;

type ReceiverRule = (receiver: SyntaxNode, scope: Scope) => SyntaxNode | undefined;

export interface Framework {
  types?: BuiltInTypes;
  /** Its commonest methods that are called with no receiver. Such a call is not recorded as unresolved. */
  methods?: string;
  /** Runs before a file is visited. */
  onFile?(root: Scope): void;
  /** Runs for each method of an instance. */
  onMethod?(name: string, method: ObjectDraft, scope: Scope): void;
  /** What else a call does. */
  calls?: Readonly<Record<string, CallRule>>;
  /** The same, for a call with no receiver in a class's body. The key `*` is for every one. */
  macros?: Readonly<Record<string, CallRule>>;
  /** What a call gives. */
  results?: Readonly<Record<string, ResultRule>>;
  /** What a call stands for when it is a receiver. */
  receivers?: Readonly<Record<string, ReceiverRule>>;
}
