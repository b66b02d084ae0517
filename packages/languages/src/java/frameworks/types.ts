// The types that several libraries' descriptions name.
import { builtIn, type Expression, functionOf, typeVariable, UNKNOWN } from "@vital/model";
import { gathers, U } from "../../facts/built-ins.ts";

export const SELF = typeVariable("<self>");

export const listOf = (type: Expression): Expression => builtIn("List", type);
export const streamOf = (type: Expression): Expression => builtIn("Stream", type);
export const optionalOf = (type: Expression): Expression => builtIn("Optional", type);
export const futureOf = (type: Expression): Expression => builtIn("Future", type);
export const monoOf = (type: Expression): Expression => builtIn("Mono", type);
export const fluxOf = (type: Expression): Expression => builtIn("Flux", type);

/** A base that nothing describes, so that a type may still be passed as any of those that its description leaves out. */
export const OTHER_BASES = builtIn("<other>");

/** A function whose `U` is the class that it is given, in any place, or else its type argument. */
export const byClass = (returns: Expression = U): Expression => gathers(builtIn("Class", U), returns);

/** A function whose last argument is a callback, whatever comes before that. */
export const endsWith = (callback: Expression, returns: Expression = UNKNOWN): Expression =>
  functionOf({ typeParameters: [U], parameters: [callback], optional: 1, endsWithCallback: true, returns });
