import { type Expression, firstOf, imported, member } from "@vital/model";
import { capitalised, isCapitalised, methodKey } from "../facts/names.ts";

/** Where a written accessor is kept again if its field is private, so that Kotlin's `user.name` finds it before the field. */
export const beforeField = (accessorKey: string): string => `<${accessorKey}>`;

export const getterOf = (name: string): string => methodKey(/^is\p{Lu}/u.test(name) ? name : `get${capitalised(name)}`);

export const setterOf = (name: string): string => methodKey(`set${capitalised(name.replace(/^is(?=\p{Lu})/u, ""))}`);

/** A type with its package: `java.util.Map.Entry`. The package ends before the first capital, or else the last dot. */
export function qualifiedType(parts: string[]): Expression {
  const splits = parts.flatMap((part, index) => (isCapitalised(part) || index === parts.length - 1 ? index : []));
  return firstOf(
    splits.map((split) => parts.slice(split).reduce(member, imported(parts.slice(0, split).join(".")))).reverse(),
  );
}
