// The module rules of scripts, with the registries through which frameworks let code be used without an import.
import type { FileRef, Module, ModuleRules, SharedName, Surface, Workspace } from "@vital/model";
import { describeBuiltIns } from "../../facts/built-ins.ts";
import { nearestFiles } from "../../projects/nearest.ts";
import { nodeModules } from "../modules.ts";
import { svelte, vueComponents } from "./built-ins.ts";
import { hasComponentFile } from "./component-names.ts";
import { LIBRARY_OF_NAME, STANDARD_PROPERTIES } from "./globals.ts";
import { findAutoImport, findScannedComponent, nuxtRootOf } from "./nuxt.ts";
import { REGISTRIES, TEMPLATE_FILE } from "./registries.ts";

const REGISTRY_NAMES: ReadonlySet<string> = new Set(Object.values(REGISTRIES));

/** The modules through which Nuxt lets the same names be imported. */
const NUXT_MODULES: ReadonlyMap<string, string> = new Map([
  ["#imports", REGISTRIES.autoImports],
  ["#components", REGISTRIES.components],
]);

export const scriptModules: ModuleRules = {
  ...nodeModules,
  builtIns(): Surface {
    const parts = [
      nodeModules.builtIns(),
      ...[vueComponents, svelte].map(({ types = {}, values }) => describeBuiltIns(types, values)),
    ];
    return {
      declarations: parts.flatMap((part) => part.declarations),
      exports: parts.flatMap((part) => part.exports),
      wildcards: [],
    };
  },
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
  findMember(registry, name, workspace): SharedName[] {
    const { namespace } = registry;
    if (namespace === REGISTRIES.autoImports) return findAutoImport(name, registry, workspace);
    const key = namespace + name;
    const paths = nearestSharers(key, registry, workspace);
    // A template may serve several classes. Of two other things with one name, nothing says which is meant.
    const meant = paths.length === 1 || namespace === REGISTRIES.templateUsers ? paths : [];
    if (meant.length > 0) return meant.map((path) => ({ repo: registry.repo, path, name: key }));
    return namespace === REGISTRIES.components ? findScannedComponent(name, registry, workspace) : [];
  },
  isOwnName(name, from, workspace): boolean {
    switch (from.namespace) {
      case undefined:
        return nodeModules.isOwnName?.(name, from, workspace) ?? false;
      case REGISTRIES.autoImports:
        return nuxtRootOf(from, workspace) !== undefined && !LIBRARY_OF_NAME.has(name);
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

/** What a test registers is a stand-in for other tests at most. */
function nearestSharers(key: string, { repo, path }: FileRef, workspace: Workspace): readonly string[] {
  const all = workspace.sharers(repo, key);
  const isForTests = key.startsWith(REGISTRIES.templateUsers) || workspace.isTestPath(`${path}/`);
  return nearestFiles(isForTests ? all : all.filter((sharer) => !workspace.isTestPath(sharer)), path);
}
