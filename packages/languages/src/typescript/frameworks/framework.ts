// What a framework's description is made of.
import { builtIn, type Expression, functionOf, PROTOCOL, record, typeVariable, union } from "@vital/model";
import { type describeBuiltIns, generic, gives, K, T, U, V } from "../../facts/built-ins.ts";

type Tables = Required<Parameters<typeof describeBuiltIns>>;

export interface Framework {
  types?: Tables[0];
  values?: Tables[1];
}

/** The member of an object literal's expected type that says what else `this` has in its methods. */
export const THIS_TYPE = "<this>";

/** The receiver, or for a static member an instance of it. */
export const SELF: Expression = typeVariable("<self>");

/** The keys of these names, in each of these libraries. Both lists have spaces between their items. */
export const from = (libraries: string, names: string): string =>
  libraries
    .split(" ")
    .flatMap((library) => names.split(" ").map((name) => `${library}:${name}`))
    .join(" ");

export const promiseOf = (type: Expression): Expression => builtIn("Promise", type);

export const eventually = (type: Expression): Expression => union([promiseOf(type), type]);

export const shape = (members: Readonly<Record<string, Expression>>): Expression =>
  record(Object.entries(members).flatMap(([names, value]) => names.split(" ").map((name) => [name, value] as const)));

/** A function with type parameters of its own, in the order in which a call writes them. */
export const genericIn = (typeParameters: Expression[], parameters: Expression[], returns: Expression): Expression =>
  functionOf({ typeParameters, parameters, optional: parameters.length, returns });

/** Like `generic`, for a function that infers all of `T`, `U`, `K` and `V`. */
export const infers = (parameters: Expression[], returns: Expression): Expression =>
  genericIn([T, U, K, V], parameters, returns);

export const identity: Expression = generic([U], U);

/** A function that takes a class, and gives something made of its instances, which are `U`. */
export const byClass = (returns: Expression = U): Expression => generic([gives(U)], returns);

/** A type that has all the members of its first argument. */
export const likeArgument = { typeParameters: [T], members: { [PROTOCOL.rest]: T } };

/** A container's key for values of its argument. It is described as their class is: by what calling it gives. */
export const token = { typeParameters: [T], members: { [PROTOCOL.call]: gives(T) } };
