// The ways in which a value can be called.
import { type Expression, isCallable, PROTOCOL, type Signature, UNKNOWN } from "@vital/model";
import { NO_BINDINGS, RECEIVER, substitute } from "./bindings.ts";
import type { Declared } from "./catalog.ts";
import type { Evaluation } from "./evaluation.ts";
import { openInstance } from "./lineage.ts";
import { memberOf } from "./members.ts";
import { type Bindings, concrete, type FunctionValue, type ObjectValue, optionsOf, type Value } from "./value.ts";

/** One signature. Its types have their variables open; `bindings` has those that its receiver settles. */
export interface Callable {
  /** The overload that it is, if that is an object. */
  object: Declared | undefined;
  signature: Signature;
  typeParameters: string[];
  bindings: Bindings;
  parameter(index: number | "this"): Value[];
  result(): Value[];
  /** The field that `signature.accesses` or `signature.stores` names. */
  field(named: Expression | undefined): Value[];
}

/** The overloads of one thing. */
export type Overloads = Callable[];

const ANY_ARGUMENTS: Signature = { parameters: [UNKNOWN], optional: 1, isVariadic: true, returns: UNKNOWN };

/** Takes values that are open. */
export function callablesOf(values: Value[], evaluation: Evaluation): Overloads[] {
  return concrete(values).flatMap((value): Overloads[] => {
    switch (value.is) {
      case "function":
      case "overloads":
        return [optionsOf(value).flatMap((option) => signaturesOf(option, evaluation))];
      case "object":
        return value.of.declaration.kind === "class" ? [constructorsOf(value, evaluation)] : [];
      case "instance":
      case "record": {
        const operators = evaluation.open(memberOf(value, PROTOCOL.call, evaluation));
        return operators.length > 0 ? evaluation.nested(() => callablesOf(operators, evaluation), []) : [];
      }
      default:
        return [];
    }
  });
}

/** Those that can be called, with the variables and fields that hold them. */
export function functionsAmong(values: Value[], evaluation: Evaluation): Value[] {
  const isFunction = ({ is }: Value): boolean => is === "function" || is === "overloads";
  return evaluation.open(values).filter((value) => {
    if (value.is !== "object") return isFunction(value);
    const { declaration } = value.of;
    return isCallable(declaration) || declaration.kind === "class" || evaluation.open([value]).some(isFunction);
  });
}

export function signaturesOf(option: Value, evaluation: Evaluation): Callable[] {
  const object = option.is === "object" ? option.of : undefined;
  if (option.is === "object" && option.of.declaration.kind === "class") {
    // A class may share its name with functions that make it.
    return constructorsOf(option, evaluation).map((constructs) => ({ ...constructs, object }));
  }
  return evaluation
    .open([option])
    .flatMap((value) => (value.is === "function" ? toCallable(value, object, evaluation) : []));
}

function toCallable(value: FunctionValue, object: Declared | undefined, evaluation: Evaluation): Callable {
  const { file, bindings } = value;
  const signature = value.signature.extendsFirst && bindings(RECEIVER) ? asMember(value.signature) : value.signature;
  const { parameters, isVariadic, receiver, returns } = signature;
  return {
    object,
    signature,
    bindings,
    typeParameters: evaluation.variableNames(signature.typeParameters, file),
    parameter: (index) =>
      evaluation.evaluate(
        index === "this" ? receiver : parameters[isVariadic ? Math.min(index, parameters.length - 1) : index],
        file,
      ),
    result: () => evaluation.evaluate(returns, file),
    field: (named) => evaluation.evaluate(named, file),
  };
}

const asMember = ({ parameters: [receiver, ...parameters], names, ...rest }: Signature): Signature => ({
  ...rest,
  names: names?.slice(1),
  receiver,
  parameters,
});

/** A constructor is a function of its class's type parameters. */
function constructorsOf({ of, bindings }: ObjectValue, evaluation: Evaluation): Overloads {
  const instance = openInstance(of);
  const typeParameters = evaluation.variableNames(of.declaration.typeParameters, of.file);
  const written = evaluation
    .open(memberOf(instance, PROTOCOL.construct, evaluation))
    .flatMap((value) => (value.is === "object" ? [] : optionsOf(value)))
    .flatMap((option) => signaturesOf(option, evaluation));
  const none = (): Value[] => [];
  const implied = { object: undefined, signature: ANY_ARGUMENTS, bindings: NO_BINDINGS, parameter: none, field: none };
  return (written.length > 0 ? written : [implied]).map((constructs) => ({
    object: constructs.object,
    signature: constructs.signature,
    typeParameters,
    bindings,
    parameter: (index) => substitute(constructs.parameter(index), constructs.bindings),
    result: () => [instance],
    field: constructs.field,
  }));
}

/** For an extension: the value that it was reached through. */
export const receiverOf = ({ signature, bindings }: Callable): Value[] | undefined =>
  signature.receiver && bindings(RECEIVER);

/** The parameter that takes one of the arguments; -1, if it names one that there is not. */
export function positionOf(index: number, values: readonly Expression[], { signature }: Callable): number {
  const value = values[index];
  if (value?.[0] === "named" && signature.names) return signature.names.indexOf(value[1]);
  return signature.endsWithCallback && index === values.length - 1 ? signature.parameters.length - 1 : index;
}

/** A parameter's type, as far as the receiver settles it. The callable's own type variables stay open. */
export function parameterOf(callable: Callable, index: number | "this"): Value[] {
  return substitute(callable.parameter(index), receiverBindings(callable));
}

export const returnedBy = (callable: Callable): Value[] => substitute(callable.result(), receiverBindings(callable));

function receiverBindings({ typeParameters, bindings }: Callable): Bindings {
  return typeParameters.length === 0
    ? bindings
    : (name) => (typeParameters.includes(name) ? undefined : bindings(name));
}
