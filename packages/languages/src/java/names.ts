import { type Expression, firstOf, imported, member } from "@vital/model";
import { isCapitalised } from "../facts/names.ts";

/** A type with its package: `java.util.Map.Entry`. The package ends before the first capital, or else the last dot. */
export function qualifiedType(parts: string[]): Expression {
  const splits = parts.flatMap((part, index) => (isCapitalised(part) || index === parts.length - 1 ? index : []));
  return firstOf(
    splits.map((split) => parts.slice(split).reduce(member, imported(parts.slice(0, split).join(".")))).reverse(),
  );
}
