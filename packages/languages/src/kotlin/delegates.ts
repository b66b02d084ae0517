// A property that is written with `by` is read and written through its delegate.
import { type Expression, firstOf, member, resultOf, UNKNOWN } from "@vital/model";
import { methodKey } from "../facts/names.ts";
import type { Scope } from "../facts/scope.ts";
import { methodOf } from "./members.ts";

/** The arguments of each operator: the property's owner, the property and, for a write, the value. */
export const OPERATORS = { getValue: [UNKNOWN, UNKNOWN], setValue: [UNKNOWN, UNKNOWN, UNKNOWN] };

export function delegateOperator(written: Expression, name: keyof typeof OPERATORS, scope: Scope): Expression {
  const provided = resultOf(member(written, methodKey("provideDelegate")), OPERATORS.getValue);
  return methodOf(firstOf([provided, written]), name, scope);
}
