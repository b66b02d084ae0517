import type { Entry, Module, ModuleRules } from "@vital/model";
import type { Declared, SurfaceIndex } from "./catalog.ts";

/** One thing that an expression may be. An expression of which nothing is known has no values. */
export type Value =
  | Declared
  | ModuleValue
  | { is: "instance"; of: Declared; typeArguments: Value[][] }
  | { is: "super"; of: Declared }
  | { is: "record"; file: SurfaceIndex; entries: readonly Entry[] }
  | { is: "external"; typeArguments: Value[][] };

export interface ModuleValue {
  is: "module";
  module: Module;
  rules: ModuleRules;
}

export const isDeclared = (value: Value): value is Declared => value.is === "declared";

const isTypeOnly = (value: Value): boolean =>
  isDeclared(value) && (value.declaration.kind === "interface" || value.declaration.kind === "type");

const isValueOnly = (value: Value): boolean =>
  isDeclared(value) && (value.declaration.kind === "constant" || value.declaration.kind === "function");

/** Where a type and a value share a name, keeps the one that is meant. */
export function meant<T extends Value>(values: T[], as: "type" | "value"): T[] {
  if (values.length < 2) return values;
  const kept = values.filter((value) => !(as === "type" ? isValueOnly(value) : isTypeOnly(value)));
  return kept.length > 0 ? kept : values;
}
