// What modules export.
import { fileId, folderOf, type Module, type ModuleRules, PROTOCOL, type SharedName, UNSEEN } from "@vital/model";
import type { SurfaceIndex } from "./catalog.ts";
import type { Evaluation } from "./evaluation.ts";
import { asOneChoice, type ModuleValue, type Value } from "./value.ts";
import { withVariants } from "./world.ts";

const moduleValue = (module: Module, rules: ModuleRules): Value[] => [{ is: "module", module, rules }];

/** A package that several repos offer is unknown, and not external: what it declares is in the index. */
export function importedModule(specifier: string, file: SurfaceIndex, { world }: Evaluation): Value[] {
  const { result, isUndecided } = world.findModule(specifier, file);
  if (result) return withVariants(result).flatMap((module) => moduleValue(module, file.rules));
  if (isUndecided) return [];
  const { rules } = file;
  const library = rules.libraryOf?.(specifier) ?? specifier;
  return [{ is: "external", name: "", rules, library, isMissing: world.isMissing(specifier, file) }];
}

/** A name that neither a file nor its wildcards export. It may come from a wildcard whose module is missing. */
export function unexportedName(name: string, file: SurfaceIndex, { world }: Evaluation): Value[] {
  const isMissing = file.wildcards.some((specifier) => world.isMissing(specifier, file));
  return [{ is: "external", name, rules: file.rules, isMissing }];
}

export function outsideName(name: string, { repo, path, rules }: SurfaceIndex, { world }: Evaluation): Value[] {
  const isMissing =
    name === UNSEEN[1] || rules.isOwnName?.(name, { repo, path: folderOf(path), isFolder: true }, world);
  return [{ is: "external", name, rules, isMissing }];
}

export function moduleMember({ module, rules }: ModuleValue, name: string, evaluation: Evaluation): Value[] {
  const { world } = evaluation;
  if (rules.findMember && module.isFolder) {
    const { result, isUndecided } = world.findMember(module, name, rules);
    if (result.length > 0) return asOneChoice(sharedValues(result, evaluation));
    if (isUndecided) return [{ is: "external", name, rules, isMissing: true }];
    if (!rules.findSubmodule)
      return [{ is: "external", name, rules, isMissing: rules.isOwnName?.(name, module, world) }];
  }
  const file = module.isFolder ? undefined : world.surface(module);
  const prefix = module.namespace ?? "";
  if (file?.exports.has(prefix + PROTOCOL.rest)) return amongRest(module, name, evaluation);
  const values = file ? exported(file, prefix + name, evaluation) : [];
  const submodule =
    values.length > 0 || !rules.findSubmodule ? undefined : world.findSubmodule(module, name, rules).result;
  return submodule ? moduleValue(submodule, rules) : values;
}

export function sharedValues(names: SharedName[], evaluation: Evaluation): Value[] {
  return names.flatMap((shared) => {
    const file = evaluation.world.surface(shared);
    return file ? evaluation.evaluate(file.exports.get(shared.name), file) : [];
  });
}

/** The export that a whole module stands for. */
export function mainExport({ module, rules }: ModuleValue, evaluation: Evaluation): Value[] {
  const file = rules.mainExport && !module.isFolder ? evaluation.world.surface(module) : undefined;
  return file && rules.mainExport ? exported(file, rules.mainExport, evaluation) : [];
}

/** Follows wildcards breadth first, and never through a file twice: barrels may re-export each other. */
export function exported(start: SurfaceIndex, name: string, evaluation: Evaluation): Value[] {
  if (start.rules.pastesWildcards) return pasted(start, name, evaluation);
  const own = start.exports.get(name);
  if (own || start.rules.passesWildcard?.(name) === false) return evaluation.evaluate(own, start);
  const reached = new Set([start]);
  for (const file of reached) {
    const passed = evaluation.world.wildcardsOf(file);
    const holder = passed.find((next) => carries(next, name));
    const holders = holder && evaluation.world.wildcardVariants(file, holder);
    if (holders) return holders.flatMap((each) => evaluation.evaluate(each.exports.get(name), each));
    for (const next of passed) reached.add(next);
  }
  return [];
}

function carries({ exports }: SurfaceIndex, name: string): boolean {
  if (!exports.has(name)) return false;
  const listed = exports.get(PROTOCOL.listed);
  return listed?.[0] !== "record" || listed[1].some(([key]) => key === name);
}

/** For wildcards that only evaluation can follow, as they may go through aliases, or end at a type. */
function amongRest(start: Module, name: string, evaluation: Evaluation): Value[] {
  const keyOf = (module: Module): string => `${fileId(module)}#${module.namespace ?? ""}`;
  const reached = new Map([[keyOf(start), start]]);
  for (const module of reached.values()) {
    const file = evaluation.world.surface(module);
    const entry = (key: string): Value[] =>
      file ? evaluation.evaluate(file.exports.get((module.namespace ?? "") + key), file) : [];
    const own = entry(name);
    if (own.length > 0) return own;
    for (const holder of entry(PROTOCOL.rest)) {
      if (holder.is === "module") reached.set(keyOf(holder.module), holder.module);
      const found = holder.is === "object" ? evaluation.evaluate(holder.of.members?.get(name), holder.of.file) : [];
      if (found.length > 0) return found;
    }
  }
  return [];
}

/** Overloads add up. Of anything else, such as one type for each platform, the nearest is meant. */
function pasted(start: SurfaceIndex, name: string, evaluation: Evaluation): Value[] {
  const files = evaluation.units.declaring(name, start);
  const isOverloaded = files.some(({ exports }) => exports.get(name)?.[0] === "overloads");
  const meant = isOverloaded ? files : files.slice(0, 1);
  return asOneChoice(meant.flatMap((file) => evaluation.evaluate(file.exports.get(name), file)));
}
