// Which overload a call means.
import { type Expression, fileId, groupBy, sum } from "@vital/model";
import { type Callable, type Overloads, parameterOf, positionOf, receiverOf } from "./callables.ts";
import type { SurfaceIndex } from "./catalog.ts";
import { argumentCost, COST, isArrayFor, receiverCost, sameType, UNCERTAIN_COSTS } from "./costs.ts";
import type { Evaluation } from "./evaluation.ts";
import { heldBy } from "./members.ts";
import type { Value } from "./value.ts";

const VARIADIC_COST = 100;
const EXTENSION_COST = 200;
const OMISSION_COST = 0.01;

export interface Choice {
  /** Several, if what is known of the arguments cannot tell them apart; none, if none takes that many. */
  chosen: Callable[];
  isCertain: boolean;
}

export function chooseOverload(
  options: Overloads,
  values: readonly Expression[],
  file: SurfaceIndex,
  evaluation: Evaluation,
): Choice {
  const visible = withoutOverridden(options.filter((option) => takes(option, values)));
  if (visible.length < 2)
    return { chosen: visible, isCertain: visible.every((option) => hasCertainReceiver(option, evaluation)) };

  const given = values.map((value) => heldBy(evaluation.evaluate(value, file), evaluation));
  const priced = visible.map((option) => {
    const costs = given.map((value, index) =>
      argumentCost(value, option, positionOf(index, values, option), evaluation),
    );
    return { option, costs, total: sum(costs) + formCost(option, given, evaluation) };
  });
  const least = Math.min(...priced.map(({ total }) => total));
  const best = priced.filter(({ total }) => total === least);
  const alternatives = priced.filter(({ total }) => total > least && total < COST.mismatch);
  // An uncertain argument matters only if the overloads differ in that parameter.
  const isAmbiguous = best[0]?.costs.some(
    (cost, index) =>
      UNCERTAIN_COSTS.has(cost) &&
      alternatives.some(({ option }) => !sameParameter(option, best[0]?.option ?? option, index)),
  );
  const chosen = best.map(({ option }) => option);
  return {
    chosen,
    isCertain: best.length === 1 && !isAmbiguous && chosen.every((option) => hasCertainReceiver(option, evaluation)),
  };
}

/** A member comes before an extension, a fixed list before a variadic one, and a full list before one with defaults. */
function formCost(option: Callable, given: Value[][], evaluation: Evaluation): number {
  const { isVariadic, parameters } = option.signature;
  const omitted = option.object ? parameters.length - given.length : 0;
  const extension = receiverOf(option) ? EXTENSION_COST + receiverCost(option, evaluation) : 0;
  return extension + (isVariadic && !passesArray(option, given, evaluation) ? VARIADIC_COST : omitted * OMISSION_COST);
}

/** An array of the very type that a variadic parameter gathers is passed as it is. */
function passesArray(option: Callable, given: Value[][], evaluation: Evaluation): boolean {
  const last = option.signature.parameters.length - 1;
  return given.length === last + 1 && isArrayFor(given[last] ?? [], parameterOf(option, last), evaluation);
}

function hasCertainReceiver(option: Callable, evaluation: Evaluation): boolean {
  return !receiverOf(option) || !UNCERTAIN_COSTS.has(receiverCost(option, evaluation));
}

function takes(option: Callable, values: readonly Expression[]): boolean {
  const [{ parameters, optional = 0, isVariadic }, count] = [option.signature, values.length];
  const hasEachName = values.every(([form], index) => form !== "named" || positionOf(index, values, option) >= 0);
  return hasEachName && count >= parameters.length - optional && (isVariadic === true || count <= parameters.length);
}

/** The nearest type's come first, and hide those that they override. */
function withoutOverridden(options: Overloads): Overloads {
  if (options.length < 2) return options;
  const visible: Overloads = [];
  const holderOf = ({ object }: Callable): string =>
    object ? `${fileId(object.file)}#${object.declaration.parent}` : "";
  for (const own of groupBy(options, holderOf).values()) {
    visible.push(...own.filter((option) => !visible.some((nearer) => sameParameters(nearer, option))));
  }
  return visible;
}

/** Whether a method could override one of a base. */
export function sameParameters(own: Callable, base: Callable): boolean {
  const { parameters } = own.signature;
  return (
    parameters.length === base.signature.parameters.length &&
    parameters.every((_, index) => sameParameter(own, base, index))
  );
}

const sameParameter = (own: Callable, base: Callable, index: number): boolean =>
  sameType(parameterOf(own, index), parameterOf(base, index));
