// A short way to describe a language's library: only as much as it takes to follow a value through it.
import {
  type Declaration,
  declared,
  type Entry,
  type Expression,
  functionOf,
  PROTOCOL,
  record,
  type Signature,
  type Surface,
  typeVariable,
  UNKNOWN,
} from "@vital/model";
import { methodKey } from "./names.ts";

/** Each key lists, with spaces between them, the names that share its value. */
type Table<T> = Readonly<Record<string, T>>;

interface BuiltInType extends Pick<Declaration, "typeParameters" | "extends" | "isSealed"> {
  members?: Table<Expression>;
}

export const [K, V, T, U] = [typeVariable("K"), typeVariable("V"), typeVariable("T"), typeVariable("U")];

const signature = (parameters: Expression[], returns: Expression): Signature => ({
  parameters,
  optional: parameters.length,
  returns,
});

export const gives = (returns: Expression): Expression => functionOf(signature([], returns));

export const takes = (parameters: Expression[], returns: Expression = UNKNOWN): Expression =>
  functionOf(signature(parameters, returns));

/** A function that fits a call with any arguments. */
export const takesAnything = (returns: Expression): Expression =>
  functionOf({ ...signature([UNKNOWN], returns), isVariadic: true });

/** A function whose `U` is whatever its arguments make it. */
export const generic = (parameters: Expression[], returns: Expression): Expression =>
  functionOf({ ...signature(parameters, returns), typeParameters: [U] });

/** Like `generic`, with any number of arguments of one type. */
export const gathers = (parameter: Expression, returns: Expression): Expression =>
  functionOf({ ...signature([parameter], returns), typeParameters: [U], isVariadic: true });

/** The keys of these methods, in a language that keeps methods apart from other members. */
export const methods = (names: string): string => names.split(" ").map(methodKey).join(" ");

/** Anything that a loop can go over. */
export const iterableOf = (type: Expression): Expression => record([[PROTOCOL.element, type]]);

const entriesOf = (table: Table<Expression>): Entry[] =>
  Object.entries(table).flatMap(([names, value]) => names.split(" ").map((name): Entry => [name, value]));

export function describeBuiltIns(types: Table<BuiltInType>, values: Table<Expression> = {}): Surface {
  const keyOf = (names: string): string => names.split(" ")[0] ?? names;
  const typeNames = Object.fromEntries(Object.keys(types).map((names) => [names, declared(keyOf(names))]));
  return {
    declarations: Object.entries(types).map(([names, { members = {}, ...type }]) => ({
      ...type,
      key: keyOf(names),
      kind: "class",
      members: entriesOf(members),
    })),
    exports: entriesOf({ ...typeNames, ...values }),
    wildcards: [],
  };
}
