// Members that are declared away from their type.
import { distinct, PROTOCOL } from "@vital/model";
import { RECEIVER } from "./bindings.ts";
import { signaturesOf } from "./callables.ts";
import { COST, receiverCost } from "./costs.ts";
import type { Evaluation } from "./evaluation.ts";
import { heldBy, memberOf, membersOf } from "./members.ts";
import { isInternal, isObject, type LazyValues, memberOfOutside, optionsOf, type Value } from "./value.ts";

/** What `owner.name` is, with the extensions that take the owner. They are overloads, after the owner's own. */
export function withExtensions(owners: Value[], name: string, extensions: LazyValues, evaluation: Evaluation): Value[] {
  const own = membersOf(owners, name, evaluation);
  if (own.some((value) => isInternal(value) && value.is !== "overloads")) return own;
  const receiver = heldBy(owners, evaluation).filter(({ is }) => is !== "module");
  const candidates = receiver.length > 0 ? evaluation.open(extensions().filter((value) => !isObject(value))) : [];
  const options = distinct(candidates.flatMap(optionsOf)).flatMap((option) => {
    if (option.is !== "object" && option.is !== "function") return [];
    const bound = { ...option, bindings: (key: string) => (key === RECEIVER ? receiver : option.bindings(key)) };
    const [signature] = signaturesOf(bound, evaluation);
    const cost = signature ? receiverCost(signature, evaluation) : COST.mismatch;
    return cost <= COST.unlikely ? { bound, cost } : [];
  });
  const likely = options.filter(({ cost }) => cost < COST.unlikely);
  if (likely.length === 0) {
    // A library's type may have a base that its description leaves out, so the call may still be of an extension.
    const mayBeOurs = options.some(({ bound }) => isObject(bound)) && !own.some(isInternal);
    return mayBeOurs ? memberOfOutside(true) : own;
  }
  const fitting = likely.sort((a, b) => a.cost - b.cost).map(({ bound }) => bound);
  return [{ is: "overloads", options: [...own.filter(isInternal).flatMap(optionsOf), ...fitting] }];
}

export function partsAmong(records: Value[], types: Value[], evaluation: Evaluation): Value[] {
  const isMeant = (value: Value): boolean =>
    value.is === "instance" && types.some((type) => isObject(type) && type.of === value.of);
  return records.filter((part) => part.is === "record" && memberOf(part, PROTOCOL.partOf, evaluation).some(isMeant));
}
