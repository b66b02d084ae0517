import type { Expression } from "@vital/model";
import type { Declared, SurfaceIndex } from "./catalog.ts";
import type { Units } from "./units.ts";
import type { External, Instance, Value } from "./value.ts";
import type { World } from "./world.ts";

/** A type's ancestors in look-up order, itself first, in terms of its own type variables. */
export interface Lineage {
  types: Instance[];
  /** Ancestors that nothing describes. They may have any member. */
  outside: External[];
}

/** What the parts of the evaluator, which call each other, ask of the whole. */
export interface Evaluation {
  readonly world: World;
  readonly lineages: Map<Declared, Lineage>;
  readonly units: Units;
  evaluate(expression: Expression | undefined, file: SurfaceIndex): Value[];
  /** The values, with what each holds if it is a variable or a function, and what is known of each built-in. */
  open(values: Value[]): Value[];
  /** Instances of the types that the values name, through any aliases. */
  instancesOf(types: Value[], typeArguments: readonly Expression[], file: SurfaceIndex): Value[];
  /** The names of the type variables among the expressions. */
  variableNames(expressions: readonly Expression[] | undefined, file: SurfaceIndex): string[];
  /** Gives `otherwise` instead, if the work is nested too deeply, or one question has taken too much of it. */
  nested<T>(work: () => T, otherwise: T, levels?: number): T;
}
