// The types that several libraries' descriptions name.
import { builtIn, type Expression, typeVariable } from "@vital/model";
import { generic, U } from "../../facts/built-ins.ts";

export const SELF = typeVariable("<self>");

export const sequenceOf = (type: Expression): Expression => builtIn("IEnumerable", type);
export const listOf = (type: Expression): Expression => builtIn("List", type);
export const arrayOf = (type: Expression): Expression => builtIn("[]", type);
export const taskOf = (type: Expression): Expression => builtIn("Task", type);

/** A base that nothing describes, so that a type may still be passed as any of those that its description leaves out. */
export const OTHER_BASES = builtIn("<other>");

/** A method whose `U` is its type argument. */
export const byType = (returns: Expression = U): Expression => generic([], returns);
