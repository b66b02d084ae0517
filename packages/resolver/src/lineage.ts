// What a type inherits from.
import type { Expression } from "@vital/model";
import { compose, NO_BINDINGS } from "./bindings.ts";
import type { Declared } from "./catalog.ts";
import type { Evaluation, Lineage } from "./evaluation.ts";
import { type Instance, usedAs, type Value } from "./value.ts";

/** Each base copies the lineage above it, so a base counts as several levels of nesting. */
const LEVELS_PER_BASE = 5;

/** An instance as its own methods see it, with its type variables open. */
export const openInstance = (of: Declared): Instance => ({ is: "instance", of, bindings: NO_BINDINGS });

/** The types that an `extends` or `implements` list names, through any aliases. */
export function basesOf(
  { file, declaration }: Declared,
  list: "extends" | "implements",
  evaluation: Evaluation,
): Value[] {
  const as = list === "extends" && declaration.kind === "class" ? "value" : "type";
  const instancesOf = (type: Expression, typeArguments: readonly Expression[]): Value[] =>
    evaluation.instancesOf(usedAs(evaluation.evaluate(type, file), as), typeArguments, file);
  return (declaration[list] ?? []).flatMap((base) =>
    base[0] === "instance" ? instancesOf(base[1], base[2]) : instancesOf(base, []),
  );
}

export const directBasesOf = (type: Declared, evaluation: Evaluation): Value[] => [
  ...basesOf(type, "extends", evaluation),
  ...basesOf(type, "implements", evaluation),
];

/** Left to right, with a shared base after all that derive from it. */
export function lineageOf(type: Declared, evaluation: Evaluation): Lineage {
  const known = evaluation.lineages.get(type);
  if (known) return known;
  const alone: Lineage = { types: [openInstance(type)], outside: [] };
  evaluation.lineages.set(type, alone);
  const lineage = evaluation.nested(() => withAncestors(type, evaluation), alone, LEVELS_PER_BASE);
  evaluation.lineages.set(type, lineage);
  return lineage;
}

function withAncestors(type: Declared, evaluation: Evaluation): Lineage {
  const ancestors = new Map<Declared, Instance>();
  const outside = new Set<Lineage["outside"][number]>();
  for (const base of directBasesOf(type, evaluation)) {
    if (base.is === "external") outside.add(base);
    if (base.is !== "instance") continue;
    const lineage = lineageOf(base.of, evaluation);
    for (const other of lineage.outside) outside.add(other);
    for (const ancestor of lineage.types) {
      ancestors.delete(ancestor.of);
      ancestors.set(ancestor.of, { ...ancestor, bindings: compose(ancestor.bindings, base.bindings) });
    }
  }
  ancestors.delete(type);
  return { types: [openInstance(type), ...ancestors.values()], outside: [...outside] };
}

/** An instance, seen as one of its ancestors. */
export function viewAs(instance: Instance, ancestor: Declared, evaluation: Evaluation): Instance | undefined {
  const view = lineageOf(instance.of, evaluation).types.find(({ of }) => of === ancestor);
  return view && { ...view, bindings: compose(view.bindings, instance.bindings) };
}
