// A type's region is named after its module, so that an `impl` in another file can work it out from a `use` line.
import { childPath, folderOf, foldersUp, type SharedRegion } from "@vital/model";
import type { Scope } from "../facts/scope.ts";
import { importedPathsIn } from "./imports.ts";
import { modulePathOf } from "./modules.ts";

function folderOfModule(scope: Scope): string {
  const ofFile = modulePathOf(scope.file.path.replace(/(^|\/)(lib|main)\.rs$/, "$1mod.rs"));
  return (scope.namespace.qualifiedName ?? "").split("::").reduce(childPath, ofFile);
}

export const regionHere = (type: string, scope: Scope): SharedRegion => ({ type, folder: folderOfModule(scope) });

/** Takes the type's path as written. One that goes through a re-export gives a region of the methods alone. */
export function regionOf([first = "", ...rest]: string[], scope: Scope): SharedRegion {
  const paths = importedPathsIn(scope.namespace);
  const isRelative = /^(crate|self|super)$/.test(first);
  const start = paths.get(first) ?? (isRelative ? [first] : [...(paths.get("*") ?? []), first]);
  const path = [...start, ...rest];
  const folder = path.slice(0, -1).reduce((outer, name) => {
    if (name === "crate") return foldersUp(outer).find((above) => /(^|\/)src$/.test(above)) ?? folderOf(outer);
    return name === "self" ? outer : name === "super" ? folderOf(outer) : childPath(outer, name);
  }, folderOfModule(scope));
  return { type: path.at(-1) ?? first, folder };
}
