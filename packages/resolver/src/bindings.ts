// Generics. A declaration is evaluated once, with its type variables left open; each use then substitutes its own.
import { MODULE_NAME } from "@vital/model";
import type { Declared } from "./catalog.ts";
import { type Bindings, flatMapped, type LazyValues, type Value } from "./value.ts";

/** The type variable that stands for a method's receiver. */
export const SELF = "<self>";

/** Not a type variable: the value that an extension was reached through. */
export const RECEIVER = "<receiver>";

export const NO_BINDINGS: Bindings = () => undefined;

const MAX_DEPTH = 200;
let depth = 0;

/** Computes each binding once. One that is part of a cycle, or too deep for the stack, is unknown. */
export function memoized(bind: Bindings): Bindings {
  let known: Map<string, Value[] | undefined> | undefined;
  return (name) => {
    known ??= new Map();
    if (known.has(name)) return known.get(name);
    if (depth > MAX_DEPTH) return [];
    known.set(name, []);
    depth++;
    try {
      known.set(name, bind(name));
    } finally {
      depth--;
    }
    return known.get(name);
  };
}

export function lazily(compute: LazyValues): LazyValues {
  const once = memoized(compute);
  return () => once("") ?? [];
}

/** Binds type parameters to arguments, by position. */
export function bind(names: readonly string[], typeArguments: readonly LazyValues[], outer: Bindings): Bindings {
  if (names.length === 0) return outer;
  return (name) => (names.includes(name) ? (typeArguments[names.indexOf(name)]?.() ?? []) : outer(name));
}

/** The bindings of something that was reached through something else. */
export function compose(inner: Bindings, outer: Bindings): Bindings {
  if (inner === NO_BINDINGS || outer === NO_BINDINGS) return inner === NO_BINDINGS ? outer : inner;
  return memoized((name) => {
    const bound = inner(name);
    return bound ? substitute(bound, outer) : outer(name);
  });
}

export function substitute(values: Value[], bindings: Bindings): Value[] {
  if (bindings === NO_BINDINGS || values.length === 0) return values;
  return flatMapped(values, (value) => substituteIn(value, bindings));
}

function substituteIn(value: Value, bindings: Bindings): Value | Value[] {
  const later = (values: LazyValues): LazyValues => lazily(() => substitute(values(), bindings));
  switch (value.is) {
    case "variable": {
      const bound = bindings(value.name);
      if (!bound) return { ...value, constraint: later(value.constraint) };
      return bound.length > 0 ? bound : substitute(value.constraint(), bindings);
    }
    case "module":
      return value;
    case "external":
      return value.typeArguments?.length ? { ...value, typeArguments: value.typeArguments.map(later) } : value;
    case "overloads":
      return { ...value, options: substitute(value.options, bindings) };
    case "object":
      if (isTopLevel(value.of)) return value;
      break;
    case "instance":
      if (isTopLevel(value.of) && !value.of.declaration.typeParameters) return value;
  }
  return { ...value, bindings: compose(value.bindings, bindings) };
}

/** No type variable is in scope there. */
const isTopLevel = ({ declaration }: Declared): boolean =>
  declaration.parent === MODULE_NAME && declaration.kind !== "method";
