import { type Expression, typeVariable } from "@vital/model";
import { methods } from "../../facts/built-ins.ts";

/** The receiver of a described method. */
export const SELF: Expression = typeVariable("<self>");

/** The keys of methods, from their names as they are written. */
export const named = (names: string): string => methods(names.trim().toLowerCase().replace(/\s+/g, " "));

/** The qualified names of some classes of a namespace. */
export const within = (namespace: string, names: string): string =>
  names
    .split(/\s+/)
    .map((name) => `${namespace}\\${name}`.toLowerCase())
    .join(" ");
