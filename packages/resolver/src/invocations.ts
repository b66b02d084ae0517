// What a call gives, and what it expects.
import { type Expression, type Invocation, isType } from "@vital/model";
import { lazily, memoized, RECEIVER, substitute } from "./bindings.ts";
import { type Callable, callablesOf, positionOf, receiverOf } from "./callables.ts";
import type { SurfaceIndex } from "./catalog.ts";
import type { Evaluation } from "./evaluation.ts";
import { Inference } from "./inference.ts";
import { chooseOverload } from "./overloads.ts";
import { type Bindings, isObject, type LazyValues, usedAs, type Value } from "./value.ts";

/** How many overloads are followed when they cannot be told apart. */
const MAX_CHOSEN = 3;

export function resultOf(invocation: Invocation, file: SurfaceIndex, evaluation: Evaluation): Value[] {
  const [form, callee, , typeArguments] = invocation;
  const callees = evaluation.open(usedAs(evaluation.evaluate(callee, file), "value"));
  const isMadeAsNamed = (value: Value): boolean => {
    if (value.is === "external") return form === "new" && !value.typeArguments;
    if (!isObject(value)) return false;
    // With nothing to infer, there is no need to find the constructor.
    const { kind, typeParameters } = value.of.declaration;
    if (kind === "class") return !typeParameters || typeArguments.length > 0;
    return form === "new" ? kind === "function" : Boolean(file.rules.convertsByCall) && isType({ kind });
  };
  const named = callees.filter(isMadeAsNamed);
  if (named.length > 0 && form === "new") return evaluation.instancesOf(named, typeArguments, file);
  const called = callees.filter((value) => !named.includes(value));
  return [
    ...evaluation.instancesOf(named, typeArguments, file),
    ...choose(called, invocation, file, evaluation).flatMap((callable) =>
      substitute(callable.result(), bindingsAt(callable, invocation, undefined, file, evaluation)),
    ),
  ];
}

export function expectedArgument(
  [, invocation, index, expectedResult]: Expression & readonly ["argument", ...unknown[]],
  file: SurfaceIndex,
  evaluation: Evaluation,
): Value[] {
  const callees = evaluation.open(usedAs(evaluation.evaluate(invocation[1], file), "value"));
  return choose(callees, invocation, file, evaluation).flatMap((callable) =>
    substitute(
      callable.parameter(positionOf(index, invocation[2], callable)),
      bindingsAt(callable, invocation, expectedResult, file, evaluation),
    ),
  );
}

/** Declines unless one overload fits best. */
export function storedField(
  invocation: Invocation,
  index: number,
  file: SurfaceIndex,
  evaluation: Evaluation,
): Value[] {
  const callees = evaluation.open(usedAs(evaluation.evaluate(invocation[1], file), "value"));
  return callablesOf(callees, evaluation).flatMap((options) => {
    if (!options.some(({ signature }) => signature.stores)) return [];
    const [only, other] = chooseOverload(options, invocation[2], file, evaluation).chosen;
    return only && !other ? only.field(only.signature.stores?.[positionOf(index, invocation[2], only)]) : [];
  });
}

export const lazyValues = (values: readonly Expression[], file: SurfaceIndex, evaluation: Evaluation): LazyValues[] =>
  values.map((value) => () => evaluation.evaluate(value, file));

function choose(callees: Value[], [, , values]: Invocation, file: SurfaceIndex, evaluation: Evaluation): Callable[] {
  return callablesOf(callees, evaluation).flatMap((options) => {
    if (options.length < 2) return options;
    // A spread hides how many arguments there are.
    const { chosen } = chooseOverload(options, values, file, evaluation);
    return (chosen.length > 0 ? chosen : options).slice(0, MAX_CHOSEN);
  });
}

/** A type variable is what the call says it is; or what the receiver says; or what the arguments or the result need. */
function bindingsAt(
  callable: Callable,
  [, , values, typeArguments]: Invocation,
  expectedResult: Expression | undefined,
  file: SurfaceIndex,
  evaluation: Evaluation,
): Bindings {
  const inference = new Inference(evaluation);
  const infer = lazily(() => {
    const receiver = receiverOf(callable);
    if (receiver) inference.match(callable.parameter("this"), () => receiver);
    for (const [index, value] of lazyValues(values, file, evaluation).entries()) {
      inference.match(callable.parameter(positionOf(index, values, callable)), () => usedAs(value(), "value"));
    }
    if (expectedResult) inference.match(callable.result(), () => evaluation.evaluate(expectedResult, file));
    return [];
  });
  const inferred = (name: string): Value[] | undefined => {
    infer();
    return inference.get(name);
  };
  return memoized((name) => {
    if (name === RECEIVER) return undefined;
    const position = callable.typeParameters.indexOf(name);
    if (position < 0) return callable.bindings(name) ?? inferred(name);
    return typeArguments[position] ? evaluation.evaluate(typeArguments[position], file) : (inferred(name) ?? []);
  });
}
