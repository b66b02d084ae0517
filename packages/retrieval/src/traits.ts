// Signals that need nothing but the object.
import { type ObjectKind, type SearchableObject, shortName } from "@vital/model";

interface Trait {
  measure(object: SearchableObject): number;
}

const ofKind = (...kinds: ObjectKind[]): Trait => ({ measure: ({ kind }) => Number(kinds.includes(kind)) });

export const TRAITS = {
  isMethod: ofKind("method"),
  isConstructor: ofKind("constructor"),
  isClass: ofKind("class"),
  isTypeOnly: ofKind("interface", "type"),
  isConstant: ofKind("constant"),
  isField: ofKind("field"),
  isNested: { measure: ({ kind, name }) => Number(kind === "function" && name.includes(".")) },
  isInCapitals: { measure: ({ name }) => Number(/^\P{Ll}{2,}$/u.test(shortName(name))) },
} satisfies Record<string, Trait>;
