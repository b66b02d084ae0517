// Libraries that a language describes besides its own, in a language that keeps methods apart from other members.
import { type Expression, firstOf, functionOf, type Surface } from "@vital/model";
import { describeBuiltIns } from "./built-ins.ts";

export type Types = Parameters<typeof describeBuiltIns>[0];

/** Each key of a table lists, with spaces between them, the names that share its value. */
export interface Library {
  types?: Types;
  values?: Readonly<Record<string, Expression>>;
  /**
   * Methods that are told what to give, as a container's are. They are known by name, because their receiver is most
   * often of a type that nothing describes.
   */
  ofAnyReceiver?: Readonly<Record<string, Expression>>;
}

export const describeLibraries = (libraries: readonly Library[]): Surface =>
  describeBuiltIns(
    Object.assign({}, ...libraries.map(({ types }) => types)),
    Object.assign({}, ...libraries.map(({ values }) => values)),
  );

/** Gives a function that adds the library's method of a name to a callee. One that the index declares comes first. */
export function methodsOfAnyReceiver(libraries: readonly Library[]): (callee: Expression, name: string) => Expression {
  const known = new Map(
    libraries
      .flatMap(({ ofAnyReceiver = {} }) => Object.entries(ofAnyReceiver))
      .flatMap(([names, method]) => names.split(" ").map((name) => [name, method] as const)),
  );
  return (callee, name) => {
    const method = known.get(name);
    return method ? firstOf([callee, method]) : callee;
  };
}

/** Gives the test of whether one of the libraries describes a value with some key. */
export function valueTest(libraries: readonly Library[]): (key: string) => boolean {
  const keys = new Set(
    libraries.flatMap(({ values = {} }) => Object.keys(values).flatMap((names) => names.split(" "))),
  );
  return (key) => keys.has(key);
}

/** An overload, which fits only a call with this many arguments. */
export const exactly = (parameters: Expression[], returns: Expression, typeParameters?: Expression[]): Expression =>
  functionOf({ typeParameters, parameters, returns });
