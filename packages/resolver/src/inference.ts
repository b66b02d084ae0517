// Finds what a call's type variables stand for, by matching its arguments against its parameters.
import { type Callable, callablesOf, parameterOf, returnedBy } from "./callables.ts";
import type { Evaluation } from "./evaluation.ts";
import { viewAs } from "./lineage.ts";
import { heldBy, memberOf, membersOf } from "./members.ts";
import { concrete, type Instance, type Value } from "./value.ts";

/** Types can be recursive, and what matters is near the top. */
const MAX_DEPTH = 5;
const MAX_STEPS = 200;

export class Inference {
  readonly #found = new Map<string, Value[]>();
  readonly #evaluation: Evaluation;
  #steps = 0;

  constructor(evaluation: Evaluation) {
    this.#evaluation = evaluation;
  }

  get(name: string): Value[] | undefined {
    return this.#found.get(name);
  }

  /** The first match of a variable wins. `actual` is evaluated only if a pattern has variables. */
  match(patterns: Value[], actual: () => Value[], depth = 0): void {
    if (depth > MAX_DEPTH || !patterns.some(mayHoldVariables) || ++this.#steps > MAX_STEPS) return;
    const values = heldBy(actual(), this.#evaluation);
    if (values.length === 0) return;
    // Against `T | Promise<T>`, a promise's `T` is what it holds.
    for (const pattern of patterns.filter(mayHoldVariables)) {
      if (pattern.is !== "variable") for (const value of concrete(values)) this.#matchParts(pattern, value, depth + 1);
    }
    for (const pattern of patterns) {
      if (pattern.is === "variable" && !this.#found.has(pattern.name)) this.#found.set(pattern.name, values);
    }
  }

  #matchParts(pattern: Value, value: Value, depth: number): void {
    const evaluation = this.#evaluation;
    if (pattern.is === "record") {
      for (const [name] of pattern.entries) {
        const entry = heldBy(memberOf(pattern, name, evaluation), evaluation);
        this.match(entry, () => membersOf([value], name, evaluation), depth);
      }
    } else if (pattern.is === "external") {
      if (value.is !== "external" || value.name !== pattern.name) return;
      for (const [index, type] of pattern.typeArguments?.entries() ?? []) {
        this.match(type(), () => value.typeArguments?.[index]?.() ?? [], depth);
      }
    } else if (pattern.is !== "instance" || !this.#matchTypeArguments(pattern, value, depth)) {
      const [expected, given] = [pattern, value].map((side) => callablesOf([side], evaluation)[0]?.[0]);
      // A generic function's variables are its own, even if they have the names of those being inferred.
      if (expected?.typeParameters.length === 0 && given) this.#matchSignatures(expected, given, depth);
    }
  }

  #matchTypeArguments({ of, bindings }: Instance, value: Value, depth: number): boolean {
    const view = value.is === "instance" ? viewAs(value, of, this.#evaluation) : undefined;
    if (!view) return false;
    for (const name of this.#evaluation.variableNames(of.declaration.typeParameters, of.file)) {
      this.match(bindings(name) ?? [], () => view.bindings(name) ?? [], depth);
    }
    return true;
  }

  #matchSignatures(expected: Callable, given: Callable, depth: number): void {
    this.match(returnedBy(expected), () => returnedBy(given), depth);
    for (const index of expected.signature.parameters.keys()) {
      this.match(parameterOf(expected, index), () => parameterOf(given, index), depth);
    }
  }
}

function mayHoldVariables(pattern: Value): boolean {
  if (pattern.is === "instance") return pattern.of.declaration.typeParameters !== undefined;
  if (pattern.is === "external") return Boolean(pattern.typeArguments?.length);
  return pattern.is !== "module" && pattern.is !== "object";
}
