import type { Expression } from "@vital/model";
import type { Declared, SurfaceIndex } from "./catalog.ts";
import type { TranslationUnits } from "./translation-units.ts";
import type { External, Instance, Value } from "./value.ts";
import type { World } from "./world.ts";

/** A type's ancestors in look-up order, itself first, in terms of its own type variables. */
export interface Lineage {
  types: Instance[];
  /** Ancestors that nothing describes. They may have any member. */
  outside: External[];
}

/** The evaluator as its helper modules see it. They call it recursively, and cannot import it without a cycle. */
export interface Evaluation {
  readonly world: World;
  readonly lineages: Map<Declared, Lineage>;
  readonly impliedInterfaces: Map<Declared, Declared[]>;
  readonly units: TranslationUnits;
  evaluate(expression: Expression | undefined, file: SurfaceIndex): Value[];
  /** The values, with what each holds if it is a variable or a function, and what is known of each built-in. */
  open(values: Value[]): Value[];
  /** Instances of the types that the values name, through any aliases. */
  instancesOf(types: Value[], typeArguments: readonly Expression[], file: SurfaceIndex): Value[];
  /** The names of the type variables among the expressions. */
  variableNames(expressions: readonly Expression[] | undefined, file: SurfaceIndex): string[];
  /** Runs `work`, or gives `otherwise` if the limit of depth or of steps is reached. */
  nested<T>(work: () => T, otherwise: T, levels?: number): T;
}
