import { fieldStoredBy } from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";
import type { Scope } from "./scope.ts";
import { type Lazy, once } from "./variable.ts";

const firstWordOf = (node: SyntaxNode): SyntaxNode => (node.first ? firstWordOf(node.first) : node);

/** For a call that may be of a constructor with no body: each argument writes a field, on the line where it starts. */
export function storeArguments(values: readonly SyntaxNode[], invocation: Lazy, scope: Scope): void {
  if (values.length === 0) return;
  const call = once(invocation);
  for (const [index, value] of values.entries())
    scope.use(firstWordOf(value), () => fieldStoredBy(call(), index), true);
}
