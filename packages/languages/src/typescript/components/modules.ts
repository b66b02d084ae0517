// The module rules of scripts, with the registries through which frameworks let code be used without an import.
import type { FileRef, Module, ModuleRules, SharedName, Workspace } from "@vital/model";
import { nearestFiles } from "../../projects/nearest.ts";
import { nodeModules } from "../modules.ts";
import { packagesAround } from "../packages.ts";
import { frameworks } from "../services/all.ts";
import { hasComponentFile } from "./component-names.ts";
import { LIBRARY_OF_NAME, STANDARD_PROPERTIES } from "./globals.ts";
import { findAutoImport, findScannedComponent, nuxtRootOf } from "./nuxt.ts";
import { DECLARED, REGISTRIES, TEMPLATE_FILE } from "./registries.ts";

const REGISTRY_NAMES: ReadonlySet<string> = new Set(Object.values(REGISTRIES));

const AUTO_IMPORTERS: ReadonlySet<string> = new Set(["unplugin-auto-import", "unimport"]);

/** The modules through which Nuxt lets the same names be imported. */
const NUXT_MODULES: ReadonlyMap<string, string> = new Map([
  ["#imports", REGISTRIES.autoImports],
  ["#components", REGISTRIES.components],
]);

export const scriptModules: ModuleRules = {
  ...nodeModules,
  frameworks,
  findModule(specifier, folder, workspace): Module | undefined {
    if (specifier.startsWith(TEMPLATE_FILE)) {
      const file = { repo: folder.repo, path: specifier.slice(TEMPLATE_FILE.length) };
      return workspace.hasFile(file.repo, file.path) ? { ...file, isFolder: false } : undefined;
    }
    const isOfNuxt = NUXT_MODULES.has(specifier) && nuxtRootOf(folder, workspace) !== undefined;
    const namespace = isOfNuxt ? NUXT_MODULES.get(specifier) : REGISTRY_NAMES.has(specifier) ? specifier : undefined;
    return namespace ? { ...folder, isFolder: true, namespace } : nodeModules.findModule(specifier, folder, workspace);
  },
  libraryOf: (specifier) =>
    specifier === "@nuxtjs/composition-api" ? "vue" : (nodeModules.libraryOf?.(specifier) ?? specifier),
  findMember,
  isOwnName(name, from, workspace): boolean {
    switch (from.namespace) {
      case undefined:
        return nodeModules.isOwnName?.(name, from, workspace) ?? false;
      case REGISTRIES.autoImports:
        return hasAutoImports(from, workspace) && !LIBRARY_OF_NAME.has(name);
      case REGISTRIES.properties:
        return !STANDARD_PROPERTIES.has(name);
      case REGISTRIES.templateUsers:
      case REGISTRIES.filters:
        return true;
      default: {
        const mayBeFile = from.namespace === REGISTRIES.components && hasComponentFile(name, from.repo, workspace);
        return mayBeFile || workspace.sharers(from.repo, from.namespace + name).length > 0;
      }
    }
  },
};

const hasAutoImports = (folder: FileRef, workspace: Workspace): boolean =>
  nuxtRootOf(folder, workspace) !== undefined ||
  packagesAround(folder, workspace).some(({ published }) => published?.some((name) => AUTO_IMPORTERS.has(name)));

function findMember(registry: Module, name: string, workspace: Workspace): SharedName[] {
  const key = registry.namespace + name;
  const orDeclared = (found: SharedName[]): SharedName[] =>
    found.length > 0 ? found : nearestSharers(DECLARED + key, registry, workspace);
  if (registry.namespace === REGISTRIES.autoImports) {
    return hasAutoImports(registry, workspace) ? orDeclared(findAutoImport(name, registry, workspace)) : [];
  }
  const found = nearestSharers(key, registry, workspace);
  switch (registry.namespace) {
    case REGISTRIES.components:
      return orDeclared(found.length > 0 ? found : findScannedComponent(name, registry, workspace));
    case REGISTRIES.selectors:
    case REGISTRIES.pipes:
      // A template gets only one of them, and nothing here says which. Each entry point of a Vue application registers anew.
      return found.length === 1 ? found : [];
    default:
      return found;
  }
}

/** What a test registers is a stand-in for other tests at most. */
function nearestSharers(name: string, { repo, path }: FileRef, workspace: Workspace): SharedName[] {
  const all = workspace.sharers(repo, name);
  const isForTests = name.startsWith(REGISTRIES.templateUsers) || workspace.isTestPath(`${path}/`);
  const candidates = isForTests ? all : all.filter((sharer) => !workspace.isTestPath(sharer));
  return nearestFiles(candidates, path).map((sharer) => ({ repo, path: sharer, name }));
}
