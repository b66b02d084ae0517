import { getOrCreate } from "@vital/model";

/** Computes one value for each object, and keeps it for as long as the object lives. */
export function cachedPer<Holder extends object, T>(compute: (holder: Holder) => T): (holder: Holder) => T {
  const values = new WeakMap<Holder, T>();
  return (holder) => {
    if (!values.has(holder)) values.set(holder, compute(holder));
    return values.get(holder) as T;
  };
}

/** Gives each scope or file a map of its own, for state that only one language needs. */
export const mapPer = <Holder extends object, T>(): ((holder: Holder) => Map<string, T>) => cachedPer(() => new Map());

/** Caches by holder and key. Expressions that are the same object are then stored and resolved once. */
export function cachedPerKey<Holder extends object, T>(
  compute: (holder: Holder, key: string) => T,
): (holder: Holder, key: string) => T {
  const valuesOf = mapPer<Holder, T>();
  return (holder, key) => getOrCreate(valuesOf(holder), key, () => compute(holder, key));
}
