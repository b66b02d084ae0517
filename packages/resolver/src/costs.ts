// How well a value fits a parameter.
import { PROTOCOL } from "@vital/model";
import { type Callable, callablesOf, parameterOf, receiverOf } from "./callables.ts";
import { isBuiltIn } from "./catalog.ts";
import type { Evaluation } from "./evaluation.ts";
import { lineageOf } from "./lineage.ts";
import { membersOf } from "./members.ts";
import { concrete, type External, type Instance, isInternal, type Value } from "./value.ts";

/** What it costs to pass an argument to a parameter. An ancestor costs its distance. The cheapest overload wins. */
export const COST = {
  exact: 0,
  farthestAncestor: 8,
  conversion: 9,
  unknown: 10,
  plausible: 11,
  anything: 20,
  unlikely: 30,
  mismatch: 1000,
};
export const UNCERTAIN_COSTS: ReadonlySet<number> = new Set([COST.unknown, COST.plausible, COST.unlikely]);

/** Compares names alone. What is unknown, or left open by the base, is the same as anything. */
export function sameType([own]: Value[], [base]: Value[]): boolean {
  if (!own || !base || base.is === "variable") return true;
  if (own.is === "instance" && base.is === "instance") return own.of === base.of;
  return own.is === "external" && base.is === "external" ? own.name === base.name : own.is === base.is;
}

export function argumentCost(given: Value[], option: Callable, index: number, evaluation: Evaluation): number {
  const expected = parameterOf(option, index);
  const { parameters, isVariadic } = option.signature;
  const cost = costOf(given, expected, evaluation);
  if (!isVariadic || index !== parameters.length - 1) return cost;
  if (isArrayFor(given, expected, evaluation)) return COST.exact;
  if (cost < COST.mismatch) return cost;
  // An array may stand for all the remaining arguments.
  const items = membersOf(given, PROTOCOL.item, evaluation);
  return items.length > 0 ? costOf(items, expected, evaluation) : cost;
}

/** Only an array is a sealed type with items. */
export function isArrayFor(given: Value[], [type]: Value[], evaluation: Evaluation): boolean {
  const arrays = given.filter((value) => value.is === "instance" && value.of.declaration.isSealed);
  const [item] = membersOf(arrays, PROTOCOL.item, evaluation);
  return item?.is === "instance" && type?.is === "instance" && item.of === type.of;
}

/** What it costs to pass an extension the value that it was reached through. */
export function receiverCost(extension: Callable, evaluation: Evaluation): number {
  const [given, expected] = [concrete(receiverOf(extension) ?? []), extension.parameter("this")];
  if (expected.length === 0) return COST.mismatch;
  // A value from a library may have any library type, but no indexed type.
  const isOutside = given.every((value) => value.is === "external");
  const isOurs = concrete(expected).some((type) => type.is === "instance" && !isBuiltIn(type.of));
  return isOutside && isOurs ? COST.mismatch : costOf(given, expected, evaluation);
}

function costOf(given: Value[], expected: Value[], evaluation: Evaluation): number {
  if (given.length > 0 && expected.length > 0 && given.every(isAnyType))
    return Math.min(COST.unlikely, ...expected.map(anyTypeCost));
  const costs = concrete(given).flatMap((value) => expected.map((type) => pairCost(value, type, evaluation)));
  return costs.length > 0 ? Math.min(...costs) : COST.unknown;
}

const isAnyType = (value: Value): boolean => value.is === "variable" && value.constraint().length === 0;

const isRoot = (type: Value): boolean =>
  type.is === "instance" && isBuiltIn(type.of) && type.of.declaration.key === type.of.file.rules.rootType;

/** An unconstrained type variable fits only another one, or the root type. */
const anyTypeCost = (type: Value): number =>
  isAnyType(type) ? COST.conversion : isRoot(type) ? COST.anything : COST.unlikely;

function pairCost(value: Value, type: Value, evaluation: Evaluation): number {
  if (value.is === "external" && !value.name) return COST.unknown;
  if (type.is === "variable") {
    const constraint = type.constraint();
    if (constraint.length === 0) return COST.anything;
    const cost = costOf([value], constraint, evaluation) + 0.5;
    // Even a number meets constraints that its description leaves out.
    return constraint.some(isInternal) ? cost : Math.min(cost, COST.anything);
  }
  if (isRoot(type)) return isRoot(value) ? COST.exact : COST.anything;
  if (value.is === "function" || type.is === "function") return functionCost(value, type, evaluation);
  if (type.is === "instance") return instanceCost(value, type, evaluation);
  return type.is === "external" ? externalCost(value, type, evaluation) : COST.unknown;
}

function functionCost(value: Value, type: Value, evaluation: Evaluation): number {
  if (value.is === "external" || type.is === "external") return COST.plausible;
  const [given, expected] = [value, type].map((side) => callablesOf([side], evaluation)[0]?.[0]?.signature);
  if (!given || !expected) return COST.mismatch;
  if (given.isVariadic || expected.isVariadic) return COST.unknown;
  const spare = expected.parameters.length - given.parameters.length;
  if (spare === 0) return COST.exact;
  return spare + (given.optional ?? 0) >= 0 ? COST.unlikely : COST.mismatch;
}

function instanceCost(value: Value, type: Instance, evaluation: Evaluation): number {
  if (value.is === "external")
    return isBuiltIn(type.of) && !type.of.declaration.isSealed ? COST.unlikely : COST.mismatch;
  if (value.is !== "instance") return COST.unlikely;
  const { types, outside } = lineageOf(value.of, evaluation);
  const distance = types.findIndex(({ of }) => of === type.of);
  const conversion = membersOf([value], PROTOCOL.converts, evaluation).findIndex((to) => sameType([to], [type]));
  if (distance < 0 && conversion >= 0) return COST.conversion + conversion / 10;
  if (distance < 0) return outside.length > 0 && isBuiltIn(type.of) ? COST.unlikely : COST.mismatch;
  return Math.min(distance, COST.farthestAncestor) + (distance === 0 ? itemCost(value, type, evaluation) : 0);
}

/** Tells an array of one type from an array of another. Too small to outweigh anything else. */
function itemCost(value: Instance, type: Instance, evaluation: Evaluation): number {
  if (!isBuiltIn(type.of)) return 0;
  const [given = [], expected = []] = [value, type].map((side) => membersOf([side], PROTOCOL.item, evaluation));
  return expected.length === 0 || sameType(given, expected) ? 0 : 0.25;
}

function externalCost(value: Value, type: External, evaluation: Evaluation): number {
  if (value.is === "external") return value.name === type.name ? COST.exact : COST.plausible;
  if (value.is !== "instance") return COST.unlikely;
  const { outside } = lineageOf(value.of, evaluation);
  if (outside.length > 0) return outside.some(({ name }) => name === type.name) ? 1 : COST.plausible;
  return isBuiltIn(value.of) && !value.of.declaration.isSealed ? COST.unlikely : COST.mismatch;
}
