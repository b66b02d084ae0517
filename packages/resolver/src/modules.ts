// What modules export.
import type { Module, ModuleRules, SharedName } from "@vital/model";
import type { SurfaceIndex } from "./catalog.ts";
import type { Evaluation } from "./evaluation.ts";
import { MAX_VALUES, type ModuleValue, type Value } from "./value.ts";

const moduleValue = (module: Module, rules: ModuleRules): Value[] => [{ is: "module", module, rules }];

/** A package that several repos offer is unknown, and not external: what it declares is in the index. */
export function importedModule(specifier: string, file: SurfaceIndex, { world }: Evaluation): Value[] {
  const { result, isUndecided } = world.findModule(specifier, file);
  if (result) return moduleValue(result, file.rules);
  return isUndecided ? [] : [{ is: "external", name: "", rules: file.rules }];
}

export function moduleMember({ module, rules }: ModuleValue, name: string, evaluation: Evaluation): Value[] {
  const { world } = evaluation;
  if (rules.findMember) {
    const { result, isUndecided } = world.findMember(module, name, rules);
    if (result.length === 0 && !isUndecided) return [{ is: "external", name, rules }];
    return sharedValues(result.slice(0, MAX_VALUES), evaluation);
  }
  const file = module.isFolder ? undefined : world.surface(module);
  const values = file ? exported(file, name, evaluation) : [];
  const submodule = values.length > 0 ? undefined : world.findSubmodule(module, name, rules).result;
  return submodule ? moduleValue(submodule, rules) : values;
}

export function sharedValues(names: SharedName[], evaluation: Evaluation): Value[] {
  return names.flatMap((shared) => {
    const file = evaluation.world.surface(shared);
    return file ? exported(file, shared.name, evaluation) : [];
  });
}

/** The export that a whole module stands for. */
export function mainExport({ module, rules }: ModuleValue, evaluation: Evaluation): Value[] {
  const file = rules.mainExport && !module.isFolder ? evaluation.world.surface(module) : undefined;
  return file && rules.mainExport ? exported(file, rules.mainExport, evaluation) : [];
}

/** Follows wildcards breadth first, and never through a file twice: barrels may re-export each other. */
export function exported(start: SurfaceIndex, name: string, evaluation: Evaluation): Value[] {
  const own = start.exports.get(name);
  if (own || start.rules.passesWildcard?.(name) === false) return evaluation.evaluate(own, start);
  const reached = new Set([start]);
  for (const file of reached) {
    if (file.exports.has(name)) return evaluation.evaluate(file.exports.get(name), file);
    for (const next of evaluation.world.wildcardsOf(file)) reached.add(next);
  }
  return [];
}
