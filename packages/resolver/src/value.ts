import type { Entry, Module, ModuleRules, Signature } from "@vital/model";
import type { Declared, SurfaceIndex } from "./catalog.ts";

/** One thing that an expression may be. An expression of which nothing is known has no values. */
export type Value =
  | ObjectValue
  | Instance
  | ModuleValue
  | FunctionValue
  | External
  | { is: "super"; of: Declared; bindings: Bindings }
  | { is: "record"; file: SurfaceIndex; entries: readonly Entry[]; bindings: Bindings }
  | { is: "overloads"; options: Value[] }
  | { is: "variable"; name: string; constraint: LazyValues };

/** What each type variable stands for. Nothing, if it is bound to something unknown; undefined, if it is not bound. */
export type Bindings = (name: string) => Value[] | undefined;

/** Most type arguments are never asked for, and working them out would read more files. */
export type LazyValues = () => Value[];

/** A declared object itself: the class, and not an instance of it. */
export interface ObjectValue {
  is: "object";
  of: Declared;
  bindings: Bindings;
}

export interface Instance {
  is: "instance";
  of: Declared;
  bindings: Bindings;
}

export interface ModuleValue {
  is: "module";
  module: Module;
  rules: ModuleRules;
}

export interface FunctionValue {
  is: "function";
  file: SurfaceIndex;
  signature: Signature;
  /** The object whose body it is. It stays known when the function is passed through a wrapper. */
  of?: Declared;
  bindings: Bindings;
}

/** Something outside the index. With type arguments, even none, it is an instance of what has that name. */
export interface External {
  is: "external";
  name: string;
  rules?: ModuleRules;
  /** The library that it was imported from, or else the first name of the chain that led to it. */
  library?: string;
  typeArguments?: LazyValues[];
  /** Whether it came through an import that is neither found nor a library's, and so may be in the index after all. */
  isMissing?: boolean;
}

/** How many things one expression may be. */
export const MAX_VALUES = 64;

/** A member of something outside the index. */
const OUTSIDE: Value[] = [{ is: "external", name: "", typeArguments: [] }];

const MISSING: Value[] = [{ is: "external", name: "", typeArguments: [], isMissing: true }];

/** What a library's value holds may be the workspace's own, as a request's user is. */
export const isHeldOutside = (value: Value): boolean => value === OUTSIDE[0];

export const memberOfOutside = (isMissing = false): Value[] => (isMissing ? MISSING : OUTSIDE);

/** Most expressions have one value, and for one `flatMap` costs more than the work that it does. */
export function flatMapped(values: Value[], map: (value: Value) => Value | Value[]): Value[] {
  if (values.length !== 1) return values.flatMap(map);
  const mapped = map(values[0] as Value);
  return Array.isArray(mapped) ? mapped : [mapped];
}

export const isObject = (value: Value): value is ObjectValue => value.is === "object";

export const isInternal = (value: Value): boolean => value.is !== "external";

export const isGeneratedAccessor = (value: Value): boolean =>
  value.is === "function" && value.signature.accesses !== undefined;

export const optionsOf = (value: Value): Value[] => (value.is === "overloads" ? value.options : [value]);

/** The overloads of one name, from however many files, are one choice. */
export const asOneChoice = (values: Value[]): Value[] =>
  values.length > 1 && values.some(({ is }) => is === "overloads")
    ? [{ is: "overloads", options: values.flatMap(optionsOf) }]
    : values;

/** The values of the first option that is not external, or else of the last external one. */
export function firstInternal<T>(options: readonly T[], valuesOf: (option: T) => Value[]): Value[] {
  let outside: Value[] = [];
  for (const option of options) {
    const values = valuesOf(option);
    if (values.some(isInternal)) return values;
    if (values.length > 0) outside = values;
  }
  return outside;
}

/** A type variable has the members of its constraint. */
export const concrete = (values: Value[]): Value[] =>
  values.some(({ is }) => is === "variable")
    ? values.flatMap((value) => (value.is === "variable" ? value.constraint() : value))
    : values;

const hasKind = (value: Value, ...kinds: string[]): boolean =>
  isObject(value) && kinds.includes(value.of.declaration.kind);

/** Where a type and a value share a name, keeps the one that is meant. */
export function usedAs<T extends Value>(values: T[], as: "type" | "value"): T[] {
  if (values.length < 2) return values;
  const kept = values.filter((value) =>
    as === "type" ? !hasKind(value, "constant", "function") : !hasKind(value, "interface", "type"),
  );
  return kept.length > 0 ? kept : values;
}
