import type { Expression } from "./expression.ts";

/**
 * How a value is computed, where an `Expression` says only what type it has. Formulas are kept for the few calls that
 * may serve or request an endpoint, and for the strings that those may use. Each name also has its `Expression`, which
 * leads to other files and to declared types.
 */
export type Formula =
  | readonly [form: "text", text: string]
  | readonly [form: "join", parts: readonly Formula[]]
  /** Choices on the same condition go together. */
  | readonly [form: "either", options: readonly Formula[], condition?: string, test?: ArgumentTest]
  /** The first that has a value. */
  | readonly [form: "fallback", preferred: Formula, otherwise: Formula]
  | readonly [form: "record", entries: readonly FormulaEntry[]]
  | readonly [form: "list", items: readonly Formula[]]
  | readonly [form: "spread", list: Formula]
  | readonly [form: "each", list: Formula]
  /** `local` is what a function around it binds the name to. */
  | readonly [form: "name", name: string, expression: Expression, local?: Formula]
  | readonly [form: "member", owner: Formula, name: string, expression: Expression]
  | readonly [form: "item", owner: Formula, index: Formula]
  /** A value after one of its members is assigned. */
  | readonly [form: "with", owner: Formula, name: string, value: Formula]
  | readonly [form: "parameter", functionId: string, index: number, name: string, gathers?: "list" | "record"]
  | readonly [form: "this", functionId: string]
  /** What a call gives to the function that it is passed. */
  | readonly [form: "given", call: Formula, otherwise: Formula]
  | readonly [form: "call", call: CallFormula]
  | readonly [form: "function", definition: FunctionFormula]
  | readonly [form: "nothing"]
  | readonly [form: "unknown"];

/** A condition that asks whether a parameter has a value. The first option is for when it has. */
export interface ArgumentTest {
  functionId: string;
  value: Formula;
  /** Whether it is put into a string, and so is no flag that may be false. */
  isPart: boolean;
  /** Given if only this value counts. */
  equals?: string;
}

export type FormulaEntry = readonly [name: string, value: Formula];

/** As the name of an entry: all the entries of its value. */
export const SPREAD = "...";

export interface CallFormula {
  /** Unique in its file, and free of positions. */
  id: string;
  /** A `name` or a `member`, unless a result is called. */
  callee: Formula;
  values: readonly Formula[];
  named?: readonly FormulaEntry[];
  typeArguments?: readonly Formula[];
  result: Expression;
  /** The call to which the function around this one is passed, or else the id of that function. */
  within?: Formula | string;
  /** Present if some rule has its name. */
  isDescribed?: true;
  /** Present if its receiver or an argument may be a router. */
  mayPassRouter?: true;
  /** For a decorator or an annotation: the key of its object. */
  decorates?: string;
}

export interface FunctionFormula {
  id: string;
  /** The key of its own object, or of the one around it. */
  key: string;
  returns?: Formula;
  /** Its calls that depend on what it is given, which makes it a wrapper. */
  calls?: readonly Formula[];
  /** Present if one of those calls takes an address from a field, so that a receiver alone may settle it. */
  readsFields?: true;
  /** For a constructor: its call of its base's. */
  passes?: CallFormula;
}

/** Where endpoints may be served or requested: a call, a member that is read, or the `name` of a declaration. */
export type Site = readonly [from: string, line: number, formula: Formula];

/** The key under which a surface has the list of an object's decorators. */
export const decoratorsKey = (key: string): string => `@${key}`;

/** The key under which a surface has a field's formula. A field need not be an object. */
export const fieldKey = (typeKey: string, name: string): string => `${typeKey}.${name}`;
