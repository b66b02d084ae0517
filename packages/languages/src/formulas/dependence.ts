// Whether a function's caller may decide where one of its calls goes.
import type { Formula } from "@vital/model";
import { ADDRESS_PART, isVerb } from "./words.ts";

const known = new WeakMap<Formula, boolean>();

export function dependsOnCaller(formula: Formula): boolean {
  if (formula[0] !== "call") return false;
  const { callee, values, named = [] } = formula[1];
  const isChained = callee[0] === "member" && dependsOnCaller(withoutName(callee[1]));
  // A method that is told only the verb has the rest of the address in its receiver.
  const [only] = values.length === 1 && callee[0] === "member" && withoutName(callee[1])[0] === "this" ? values : [];
  if (only?.[0] === "text" && isVerb(only[1])) return true;
  return isChained || values.some(isGiven) || named.some(([, value]) => isGiven(value));
}

/** Whether a parameter of this very function takes part in a value. */
export function dependsOnParameter(formula: Formula, functionId: string, seen = new Set<Formula>()): boolean {
  if (formula[0] === "parameter") return formula[1] === functionId;
  if (seen.has(formula) || !isGiven(formula)) return false;
  seen.add(formula);
  return partsOf(formula).some((part) => part !== true && dependsOnParameter(part, functionId, seen));
}

export function dependsOnField(formula: Formula, seen = new Set<Formula>()): boolean {
  if (formula[0] === "parameter" || seen.has(formula) || !isGiven(formula)) return false;
  seen.add(formula);
  return partsOf(formula).some((part) => part === true || dependsOnField(part, seen));
}

const withoutName = (formula: Formula): Formula => (formula[0] === "name" && formula[3]) || formula;

function isGiven(formula: Formula): boolean {
  const answer = known.get(formula) ?? partsOf(formula).some((part) => part === true || isGiven(part));
  known.set(formula, answer);
  return answer;
}

/** `true` stands for a part that the caller gives. Of the receiver's members, only those named like an address count. */
function partsOf(formula: Formula): readonly (Formula | true)[] {
  switch (formula[0]) {
    case "parameter":
      return [true];
    case "name":
      return formula[3] ? [formula[3]] : isOwnMember(formula) ? [true] : [];
    case "member":
      return withoutName(formula[1])[0] === "this" && ADDRESS_PART.test(formula[2]) ? [true] : [formula[1]];
    case "join":
    case "either":
    case "list":
      return formula[1];
    case "fallback":
    case "item":
      return [formula[1], formula[2]];
    case "with":
      return [formula[1], formula[3]];
    case "spread":
    case "each":
      return [formula[1]];
    case "record":
      return formula[1].map(([, value]) => value);
    case "call":
      return [formula[1].callee, ...formula[1].values, ...(formula[1].named ?? []).map(([, value]) => value)];
    default:
      return [];
  }
}

/** A field that is named without `this`. Constants are written in capitals. */
const isOwnMember = ([, name, [form]]: Formula & readonly ["name", ...unknown[]]): boolean =>
  ADDRESS_PART.test(name) && name !== name.toUpperCase() && (form === "declared" || form === "first");
